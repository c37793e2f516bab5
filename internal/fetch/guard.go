package fetch

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"time"
)

// dialTimeout leaves time for a host's next address when one does not answer.
const dialTimeout = 8 * time.Second

type resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

type dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// A guard opens only the connections that its policy allows.
type guard struct {
	policy   Policy
	resolver resolver
	dialer   dialer
}

// dial resolves the host once and connects to the very address that it
// checked, so a name that changes its answer gains nothing.
func (g guard) dial(ctx context.Context, network, hostPort string) (net.Conn, error) {
	// net/http lets a dial outlive the request that began it.
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	if err := g.policy.checkHost(host); err != nil {
		return nil, err
	}
	addresses, err := g.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	var refusal, failure error
	for _, address := range addresses {
		if err := g.policy.checkAddress(address); err != nil {
			refusal = cmp.Or(refusal, err)
			continue
		}
		conn, err := g.dialer.DialContext(ctx, network, net.JoinHostPort(address.String(), port))
		if err == nil {
			return conn, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, cmp.Or(failure, refusal, fmt.Errorf("%s has no address", host))
}

func (g guard) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if literal, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{literal}, nil
	}
	addresses, err := g.resolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		// The resolver's message would disclose the cluster's DNS server.
		return nil, fmt.Errorf("the name %s could not be resolved", host)
	}
	// Go's resolver may give an ordinary IPv4 answer in its mapped form.
	for i, address := range addresses {
		addresses[i] = address.Unmap()
	}
	return addresses, nil
}
