package fetch

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

var anyHost = Policy{AllowHosts: []string{"*"}}

func serveNothing(http.ResponseWriter, *http.Request) {}

func TestSpecialAddressesAreNeverDialled(t *testing.T) {
	for kind, addresses := range map[string]string{
		"this-network":      "0.0.0.0 0.255.0.1",
		"loopback":          "127.0.0.1 127.255.0.1 ::1",
		"private":           "10.0.0.1 172.16.0.1 172.31.255.255 192.168.0.1",
		"link-local":        "169.254.0.1 fe80::1",
		"carrier-grade NAT": "100.64.0.0 100.127.255.255",
		"fake-IP":           "198.18.0.0 198.19.255.255",
		"multicast":         "224.0.0.1 239.0.0.1 ff02::1",
		"reserved":          "192.0.0.1 240.0.0.1 255.255.255.255 :: ::a00:1 100::1 2001:2::1 fec0::1",
		"documentation":     "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 3fff::1",
		"unique local":      "fc00::1 fd00::1",
		"NAT64":             "64:ff9b::102:304 64:ff9b:1::1",
		"6to4":              "2002:a00:1::1 192.88.99.1",
		"Teredo":            "2001::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			t.Run(address, func(t *testing.T) {
				network := newFakeNetwork(t, serveNothing)
				network.answers["a.test"] = []string{address}
				for _, host := range []string{"a.test", netip.AddrPortFrom(netip.MustParseAddr(address), 80).String()} {
					_, err := network.client(anyHost).Get(t.Context(), "http://"+host)
					expectError(t, err, kind)
					expectError(t, err, "--fetch-allow-range="+address+"/")
				}
				network.expectDialled(t, "")
			})
		}
	}
}

func TestGuard(t *testing.T) {
	for name, tc := range map[string]struct {
		host, answer, allow, deny string
		wantDialled, wantErr      string
	}{
		"a public address":               {answer: publicAddress, wantDialled: "1.2.3.4:80"},
		"a public IPv6 address":          {answer: "2600::1", wantDialled: "[2600::1]:80"},
		"just outside a range":           {answer: "100.128.0.0", wantDialled: "100.128.0.0:80"},
		"a mapped answer is IPv4":        {answer: "::ffff:1.2.3.4", wantDialled: "1.2.3.4:80"},
		"a mapped answer is checked":     {answer: "::ffff:10.0.0.1", wantErr: "10.0.0.1 is a private address"},
		"a mapped literal":               {host: "[::ffff:1.2.3.4]", allow: "::/0", wantErr: "IPv4-mapped"},
		"a zone":                         {host: "[2600::1%25eth0]", allow: "::/0", wantErr: "has a zone"},
		"a refused answer is skipped":    {answer: "10.0.0.1 1.2.3.4", wantDialled: "1.2.3.4:80"},
		"the next address is tried":      {answer: "1.2.3.5 1.2.3.4", wantDialled: "1.2.3.5:80 1.2.3.4:80"},
		"but not if it is refused":       {answer: "1.2.3.5 10.0.0.1", wantDialled: "1.2.3.5:80", wantErr: "no route"},
		"an empty answer":                {wantErr: "a.test has no address"},
		"an unknown name":                {host: "c.test", wantErr: "c.test could not be resolved"},
		"an exemption":                   {answer: "198.18.0.7", allow: "198.18.0.0/15", wantDialled: "198.18.0.7:80"},
		"an addition":                    {answer: publicAddress, deny: "1.2.0.0/16", wantErr: "1.2.3.4 is refused by --fetch-deny-range=1.2.0.0/16"},
		"deny wins":                      {answer: "10.0.0.1", allow: "10.0.0.1/32", deny: "10.0.0.0/8", wantErr: "--fetch-deny-range"},
		"exempt NAT64 to a public host":  {answer: "64:ff9b::102:304", allow: "64:ff9b::/96", wantDialled: "[64:ff9b::102:304]:80"},
		"exempt NAT64 to a private host": {answer: "64:ff9b::a00:1", allow: "64:ff9b::/96", wantErr: "10.0.0.1 is a private address"},
	} {
		t.Run(name, func(t *testing.T) {
			network := newFakeNetwork(t, serveNothing)
			network.answers["a.test"] = []string{tc.answer}
			policy := anyHost
			policy.AllowRanges, policy.DenyRanges = ranges(strings.Fields(tc.allow)...), ranges(strings.Fields(tc.deny)...)
			if tc.host == "" {
				tc.host = "a.test"
			}
			_, err := network.client(policy).Get(t.Context(), "http://"+tc.host)
			expectError(t, err, tc.wantErr)
			network.expectDialled(t, tc.wantDialled)
		})
	}
}

func TestANameThatChangesItsAnswerIsCheckedAgain(t *testing.T) {
	network := newFakeNetwork(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/again", http.StatusFound) })
	network.answers["a.test"] = []string{publicAddress, "10.0.0.1"}
	_, err := network.client(anyHost).Get(t.Context(), "http://a.test")
	expectError(t, err, "cannot fetch from a.test: 10.0.0.1 is a private address; --fetch-allow-range=10.0.0.1/32 would allow it")
	network.expectDialled(t, "1.2.3.4:80")
}

func TestDialChecksTheHostItself(t *testing.T) {
	network := newFakeNetwork(t, serveNothing)
	g := guard{policy: Policy{AllowHosts: []string{"a.test"}}, resolver: network, dialer: network}
	_, err := g.dial(t.Context(), "tcp", "b.test:80")
	expectError(t, err, "--fetch-allow-host=b.test")
}
