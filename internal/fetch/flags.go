package fetch

import (
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
)

const (
	allowHostFlag  = "fetch-allow-host"
	allowRangeFlag = "fetch-allow-range"
	denyRangeFlag  = "fetch-deny-range"
)

var hostName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// AddFlags defines the repeatable flags that fill in the policy.
func (p *Policy) AddFlags(flags *flag.FlagSet) {
	flags.Func(allowHostFlag,
		"A `host` that may be fetched: example.org, *.example.org, an IP address, or * for all. Repeatable. Without it, fetching is off.",
		p.addHost)
	flags.Func(allowRangeFlag,
		"A private or otherwise special address `range` that may be fetched all the same, such as 10.1.0.0/16. Repeatable.",
		rangeAdder(&p.AllowRanges))
	flags.Func(denyRangeFlag,
		"An address `range` that is never fetched, even if --"+allowRangeFlag+" covers it. Repeatable.",
		rangeAdder(&p.DenyRanges))
}

// Args returns the command-line arguments from which AddFlags rebuilds the policy.
func (p Policy) Args() []string {
	var args []string
	for _, host := range p.AllowHosts {
		args = append(args, "--"+allowHostFlag+"="+host)
	}
	for _, allowed := range p.AllowRanges {
		args = append(args, "--"+allowRangeFlag+"="+allowed.String())
	}
	for _, denied := range p.DenyRanges {
		args = append(args, "--"+denyRangeFlag+"="+denied.String())
	}
	return args
}

func (p *Policy) addHost(pattern string) error {
	address, err := netip.ParseAddr(pattern)
	isAddress := err == nil && address.Zone() == ""
	isName := hostName.MatchString(canonicalHost(strings.TrimPrefix(pattern, "*.")))
	if pattern != "*" && !isAddress && !isName {
		return errors.New("give one host, without scheme, port or path: example.org, *.example.org, an IP address or *")
	}
	p.AllowHosts = append(p.AllowHosts, pattern)
	return nil
}

func rangeAdder(ranges *[]netip.Prefix) func(string) error {
	return func(value string) error {
		prefix, err := netip.ParsePrefix(value)
		switch {
		case err != nil:
			return errors.New("give one range in CIDR notation, such as 10.1.0.0/16, or 10.1.2.3/32 for one address")
		case prefix.Addr().Is4In6():
			return errors.New("give an IPv4 range in IPv4 notation")
		case prefix != prefix.Masked():
			return fmt.Errorf("the address has bits beyond the prefix length; did you mean %s?", prefix.Masked())
		}
		*ranges = append(*ranges, prefix)
		return nil
	}
}
