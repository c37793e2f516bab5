package fetch

import (
	"flag"
	"io"
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// expectError wants no error if want is empty, and otherwise one that contains it.
func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
		t.Fatalf("error = %v, want %q", err, want)
	}
}

func ranges(texts ...string) []netip.Prefix {
	var prefixes []netip.Prefix
	for _, text := range texts {
		prefixes = append(prefixes, netip.MustParsePrefix(text))
	}
	return prefixes
}

func TestAllows(t *testing.T) {
	for name, tc := range map[string]struct{ hosts, url, wantErr string }{
		"off without hosts":              {"", "https://a.test", "fetching is off; --fetch-allow-host=a.test"},
		"an exact name on any port":      {"a.test", "http://a.test:8080/x", ""},
		"case and a final dot":           {"A.test", "HTTPS://a.TEST./", ""},
		"an international name":          {"例子.test", "https://xn--fsqu00a.test", ""},
		"a name is not its subdomains":   {"a.test", "https://b.a.test", "--fetch-allow-host=b.a.test"},
		"a name is not a prefix":         {"a.test", "https://a.test.b.test", "not allowed"},
		"a wildcard at any depth":        {"*.a.test", "https://c.b.a.test", ""},
		"a wildcard is not its parent":   {"*.a.test", "https://a.test", "not allowed"},
		"a wildcard ends at a dot":       {"*.a.test", "https://ba.test", "not allowed"},
		"a wildcard is not for IPs":      {"*.2.1", "http://192.0.2.1", "not allowed"},
		"an address in another spelling": {"2001:DB8:0::1", "http://[2001:db8::1]/", ""},
		"every host":                     {"*", "https://b.test", ""},
		"another scheme":                 {"*", "ftp://a.test", "only URLs that start with http"},
		"no scheme":                      {"*", "a.test/x", "only URLs that start with http"},
		"no host":                        {"*", "http://:80/x", "no host"},
		"credentials":                    {"*", "https://me:hunter2@a.test", "user name or password"},
		"malformed":                      {"*", "https://me:hunter2@a.test:x", "malformed"},
	} {
		t.Run(name, func(t *testing.T) {
			err := Policy{AllowHosts: strings.Fields(tc.hosts)}.Allows(tc.url)
			expectError(t, err, tc.wantErr)
			if err != nil && strings.Contains(err.Error(), "hunter2") {
				t.Errorf("the error repeats the password: %v", err)
			}
		})
	}
}

func parseFlags(args ...string) (Policy, error) {
	var policy Policy
	flags := flag.NewFlagSet("test", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	policy.AddFlags(flags)
	err := flags.Parse(args)
	return policy, err
}

func TestFlagsRebuildThePolicyFromArgs(t *testing.T) {
	want := Policy{
		AllowHosts:  []string{"a.test", "*.b.test", "例子.test", "*", "192.0.2.1", "2001:db8::1"},
		AllowRanges: ranges("10.0.0.0/8", "fd00::/8"),
		DenyRanges:  ranges("10.96.0.0/12"),
	}
	got, err := parseFlags(want.Args()...)
	expectError(t, err, "")
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b netip.Prefix) bool { return a == b })); diff != "" {
		t.Errorf("policy (-want +got):\n%s", diff)
	}
}

func TestFlagsRefuseMistakes(t *testing.T) {
	for arg, wantErr := range map[string]string{
		"--fetch-allow-host=":                    "give one host",
		"--fetch-allow-host=https://a.test":      "give one host",
		"--fetch-allow-host=a.test:443":          "give one host",
		"--fetch-allow-host=a.test,b.test":       "give one host",
		"--fetch-allow-host=*a.test":             "give one host",
		"--fetch-allow-host=*.":                  "give one host",
		"--fetch-allow-host=fe80::1%eth0":        "give one host",
		"--fetch-allow-range=10.0.0.1":           "CIDR notation",
		"--fetch-allow-range=10.1.2.3/8":         "did you mean 10.0.0.0/8?",
		"--fetch-deny-range=::ffff:10.0.0.0/104": "IPv4 notation",
	} {
		t.Run(arg, func(t *testing.T) {
			_, err := parseFlags(arg)
			expectError(t, err, wantErr)
		})
	}
}
