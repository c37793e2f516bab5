package fetch

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
)

// These addresses are only labels: a fakeNetwork never connects to the address that it is given.
const (
	publicAddress      = "1.2.3.4"
	unreachableAddress = "1.2.3.5"
)

// A fakeNetwork resolves names from a table and leads every connection to one loopback server.
type fakeNetwork struct {
	server *httptest.Server

	mu sync.Mutex
	// answers holds a name's successive answers, each a list with spaces. The last one repeats.
	answers map[string][]string
	dialled []string
}

func newFakeNetwork(t *testing.T, handler http.HandlerFunc) *fakeNetwork {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &fakeNetwork{server: server, answers: map[string][]string{
		"a.test": {publicAddress}, "b.test": {publicAddress}, "inner.test": {"10.0.0.1"},
	}}
}

func (n *fakeNetwork) client(policy Policy) *Client {
	return newClient(guard{policy: policy, resolver: n, dialer: n})
}

func (n *fakeNetwork) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	answers := n.answers[host]
	if len(answers) == 0 {
		return nil, errors.New("no such host")
	}
	if len(answers) > 1 {
		n.answers[host] = answers[1:]
	}
	var addresses []netip.Addr
	for text := range strings.FieldsSeq(answers[0]) {
		addresses = append(addresses, netip.MustParseAddr(text))
	}
	return addresses, nil
}

func (n *fakeNetwork) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.dialled = append(n.dialled, address)
	if strings.HasPrefix(address, unreachableAddress) {
		return nil, errors.New("no route to host")
	}
	return new(net.Dialer).DialContext(ctx, network, n.server.Listener.Addr().String())
}

func (n *fakeNetwork) expectDialled(t *testing.T, want string) {
	t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	if got := strings.Join(n.dialled, " "); got != want {
		t.Errorf("dialled %q, want %q", got, want)
	}
}
