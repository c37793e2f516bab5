package fetch

import (
	"fmt"
	"net/netip"
	"slices"
)

var (
	nat64         = netip.MustParsePrefix("64:ff9b::/96")
	globalUnicast = netip.MustParsePrefix("2000::/3")
)

// specialRanges are where no public web site lives. netip's predicates cover only a few of them.
var specialRanges = []struct {
	prefix netip.Prefix
	kind   string
}{
	{netip.MustParsePrefix("0.0.0.0/8"), "a this-network address"},
	{netip.MustParsePrefix("10.0.0.0/8"), "a private address"},
	{netip.MustParsePrefix("100.64.0.0/10"), "a carrier-grade NAT address"},
	{netip.MustParsePrefix("127.0.0.0/8"), "a loopback address"},
	{netip.MustParsePrefix("168.63.129.16/32"), "Azure's platform address"},
	{netip.MustParsePrefix("169.254.0.0/16"), "a link-local address"},
	{netip.MustParsePrefix("172.16.0.0/12"), "a private address"},
	{netip.MustParsePrefix("192.0.0.0/24"), "a reserved address"},
	{netip.MustParsePrefix("192.0.2.0/24"), "a documentation address"},
	{netip.MustParsePrefix("192.88.99.0/24"), "a 6to4 relay address"},
	{netip.MustParsePrefix("192.168.0.0/16"), "a private address"},
	{netip.MustParsePrefix("198.18.0.0/15"), "a benchmarking or fake-IP proxy address"},
	{netip.MustParsePrefix("198.51.100.0/24"), "a documentation address"},
	{netip.MustParsePrefix("203.0.113.0/24"), "a documentation address"},
	{netip.MustParsePrefix("224.0.0.0/4"), "a multicast address"},
	{netip.MustParsePrefix("240.0.0.0/4"), "a reserved address"},
	{netip.MustParsePrefix("::1/128"), "a loopback address"},
	{nat64, "a NAT64 address"},
	{netip.MustParsePrefix("64:ff9b:1::/48"), "a NAT64 address"},
	{netip.MustParsePrefix("2001::/32"), "a Teredo address"},
	{netip.MustParsePrefix("2001::/23"), "a reserved address"},
	{netip.MustParsePrefix("2001:db8::/32"), "a documentation address"},
	{netip.MustParsePrefix("2002::/16"), "a 6to4 address"},
	{netip.MustParsePrefix("3fff::/20"), "a documentation address"},
	{netip.MustParsePrefix("fc00::/7"), "a unique local address"},
	{netip.MustParsePrefix("fe80::/10"), "a link-local address"},
	{netip.MustParsePrefix("ff00::/8"), "a multicast address"},
}

func (p Policy) checkAddress(address netip.Addr) error {
	// No flag allows these two forms, because they would slip past DenyRanges.
	switch {
	case address.Zone() != "":
		return fmt.Errorf("%s has a zone, which is never allowed", address)
	case address.Is4In6():
		return fmt.Errorf("%s is an IPv4-mapped address, which is never allowed", address)
	}
	contains := func(prefix netip.Prefix) bool { return prefix.Contains(address) }
	if i := slices.IndexFunc(p.DenyRanges, contains); i >= 0 {
		return fmt.Errorf("%s is refused by --%s=%s", address, denyRangeFlag, p.DenyRanges[i])
	}
	if kind, special := specialKind(address); special && !slices.ContainsFunc(p.AllowRanges, contains) {
		return fmt.Errorf("%s is %s; --%s=%s would allow it",
			address, kind, allowRangeFlag, netip.PrefixFrom(address, address.BitLen()))
	}
	// An IPv6-only cluster must exempt NAT64, and that should not open its IPv4 neighbours.
	if nat64.Contains(address) {
		bytes := address.As16()
		return p.checkAddress(netip.AddrFrom4([4]byte(bytes[12:])))
	}
	return nil
}

func specialKind(address netip.Addr) (kind string, special bool) {
	for _, candidate := range specialRanges {
		if candidate.prefix.Contains(address) {
			return candidate.kind, true
		}
	}
	if !address.Is4() && !globalUnicast.Contains(address) {
		return "a reserved address", true
	}
	return "", false
}
