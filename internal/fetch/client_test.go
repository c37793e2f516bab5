package fetch

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRedirectsCarryNothingAlong(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://b.test:3128")
	network := newFakeNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/old" {
			w.Header().Set("Set-Cookie", "visitor=1")
			http.Redirect(w, r, "/new", http.StatusFound)
			return
		}
		w.Header().Set("Content-Type", "text/plain; charset=gbk")
		fmt.Fprintf(w, "cookie=%q referer=%q", r.Header.Get("Cookie"), r.Referer())
	})
	got, err := network.client(anyHost).Get(t.Context(), "http://a.test/old")
	expectError(t, err, "")
	want := Page{URL: "http://a.test/new", ContentType: "text/plain; charset=gbk", Body: []byte(`cookie="" referer=""`)}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("page (-want +got):\n%s", diff)
	}
	network.expectDialled(t, "1.2.3.4:80 1.2.3.4:80")
}

func TestRedirectsAreChecked(t *testing.T) {
	for location, wantErr := range map[string]string{
		"http://b.test/":       "it redirects, and the host b.test is not allowed",
		"http://inner.test/":   "10.0.0.1 is a private address",
		"http://me:pw@a.test/": "user name or password",
		"ftp://a.test/":        "only URLs that start with http",
	} {
		t.Run(location, func(t *testing.T) {
			network := newFakeNetwork(t, http.RedirectHandler(location, http.StatusFound).ServeHTTP)
			_, err := network.client(Policy{AllowHosts: []string{"a.test", "inner.test"}}).Get(t.Context(), "http://a.test")
			expectError(t, err, wantErr)
			network.expectDialled(t, "1.2.3.4:80")
		})
	}
}

func serveEdgeCases(w http.ResponseWriter, r *http.Request) {
	n, _ := strconv.Atoi(r.URL.RawQuery)
	switch r.URL.Path {
	case "/redirects":
		if n > 0 {
			http.Redirect(w, r, "/redirects?"+strconv.Itoa(n-1), http.StatusFound)
		}
	case "/status":
		w.WriteHeader(n)
	case "/gzip":
		w.Header().Set("Content-Encoding", "gzip")
		compressor := gzip.NewWriter(w)
		_, _ = compressor.Write(make([]byte, n))
		_ = compressor.Close()
	case "/brotli":
		w.Header().Set("Content-Encoding", "br")
	case "/short":
		w.Header().Set("Content-Length", "100")
	}
}

func TestLimits(t *testing.T) {
	client := newFakeNetwork(t, serveEdgeCases).client(anyHost)
	for path, tc := range map[string]struct {
		wantBytes int
		wantErr   string
	}{
		"/redirects?5":   {},
		"/redirects?6":   {wantErr: "redirects more than 5 times"},
		"/status?404":    {wantErr: "status 404 Not Found"},
		"/status?206":    {wantErr: "status 206 Partial Content"},
		"/gzip?16777216": {wantBytes: 16 << 20},
		"/gzip?16777217": {wantErr: "larger than 16 MiB"},
		"/brotli":        {wantErr: `encoding "br"`},
		"/short":         {wantErr: "did not arrive whole"},
	} {
		t.Run(path, func(t *testing.T) {
			page, err := client.Get(t.Context(), "http://a.test"+path)
			expectError(t, err, tc.wantErr)
			if len(page.Body) != tc.wantBytes {
				t.Errorf("got %d bytes, want %d", len(page.Body), tc.wantBytes)
			}
		})
	}
}

func TestGetEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	network := newFakeNetwork(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := network.client(anyHost).Get(ctx, "http://a.test"); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want %v", err, context.Canceled)
	}
}
