// Package fetch reads URLs that a model chose, without letting them reach
// into the cluster or the networks around it.
package fetch

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// Policy says what may be fetched. The zero Policy allows nothing.
type Policy struct {
	// AllowHosts holds names ("example.org"), the subdomains of a name at any
	// depth ("*.example.org"), IP addresses, or "*" for every host.
	AllowHosts []string
	// AllowRanges exempts addresses from the special ranges that are refused.
	AllowRanges []netip.Prefix
	// DenyRanges refuses more addresses, even those in AllowRanges.
	DenyRanges []netip.Prefix
}

// IsOn reports whether any host is allowed.
func (p Policy) IsOn() bool { return len(p.AllowHosts) > 0 }

// Allows checks a URL's scheme, credentials and host. It uses no network, so
// Get may still refuse the address that the host turns out to have.
func (p Policy) Allows(rawURL string) error {
	target, err := url.Parse(rawURL)
	if err != nil {
		// The parser's message would repeat any password in the URL.
		return errors.New("the URL is malformed")
	}
	return p.checkURL(target)
}

func (p Policy) checkURL(target *url.URL) error {
	switch {
	case target.Scheme != "http" && target.Scheme != "https":
		return errors.New("only URLs that start with http:// or https:// can be fetched")
	case target.User != nil:
		return errors.New("a URL with a user name or password cannot be fetched")
	case target.Hostname() == "":
		return errors.New("the URL names no host")
	}
	return p.checkHost(target.Hostname())
}

func (p Policy) checkHost(host string) error {
	host = canonicalHost(host)
	if !p.IsOn() {
		return fmt.Errorf("fetching is off; --%s=%s would allow this host", allowHostFlag, host)
	}
	if !slices.ContainsFunc(p.AllowHosts, func(pattern string) bool { return matches(pattern, host) }) {
		return fmt.Errorf("the host %s is not allowed; --%s=%s would allow it", host, allowHostFlag, host)
	}
	return nil
}

func matches(pattern, host string) bool {
	if parent, isWildcard := strings.CutPrefix(pattern, "*."); isWildcard {
		_, notAddress := netip.ParseAddr(host)
		return notAddress != nil && strings.HasSuffix(host, "."+canonicalHost(parent))
	}
	return pattern == "*" || canonicalHost(pattern) == host
}

// canonicalHost gives the spellings of one host one form.
func canonicalHost(host string) string {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.String()
	}
	// Like net/http, leave ASCII names alone: IDNA would reject their underscores.
	if utf8.RuneCountInString(host) != len(host) {
		if ascii, err := idna.Lookup.ToASCII(host); err == nil {
			host = ascii
		}
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}
