package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	maxRedirects   = 5
	timeout        = 30 * time.Second
	maxBodyBytes   = 16 << 20
	maxHeaderBytes = 256 << 10
)

var errTimeout = fmt.Errorf("it took longer than %s", timeout)

// A Page is what a URL served.
type Page struct {
	// URL is where the redirects, if any, ended.
	URL string
	// ContentType is the header as sent, charset included.
	ContentType string
	// Body is decompressed but still in the page's own charset.
	Body []byte
}

// A Client fetches what its policy allows. It is safe for concurrent use.
type Client struct {
	policy Policy
	http   *http.Client
}

// New returns a client that uses no proxy and keeps no cookies.
func New(policy Policy) *Client {
	return newClient(guard{policy: policy, resolver: net.DefaultResolver, dialer: &net.Dialer{Timeout: dialTimeout}})
}

func newClient(g guard) *Client {
	c := &Client{policy: g.policy}
	c.http = &http.Client{
		CheckRedirect: c.checkRedirect,
		// Without a Proxy, the address that the guard checks is the one that serves the page.
		Transport: &http.Transport{
			DialContext:            g.dial,
			DisableKeepAlives:      true,
			ForceAttemptHTTP2:      true,
			TLSHandshakeTimeout:    timeout,
			MaxResponseHeaderBytes: maxHeaderBytes,
		},
	}
	return c
}

// Get returns the whole page or an error of one sentence, never a part of the page.
func (c *Client) Get(ctx context.Context, rawURL string) (Page, error) {
	if err := c.policy.Allows(rawURL); err != nil {
		return Page{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, rawURL, nil)
	if err != nil {
		return Page{}, err
	}
	request.Header.Set("User-Agent", "Ramify")

	page, err := c.do(request)
	if err != nil {
		if wrapper, ok := errors.AsType[*url.Error](err); ok {
			err = wrapper.Err
		}
		return Page{}, fmt.Errorf("cannot fetch from %s: %w", request.URL.Host, err)
	}
	return page, nil
}

func (c *Client) do(request *http.Request) (Page, error) {
	response, err := c.http.Do(request)
	if err != nil {
		return Page{}, err
	}
	defer response.Body.Close()

	if code := response.StatusCode; code != http.StatusOK {
		return Page{}, fmt.Errorf("the server answered with status %s", strings.TrimSpace(fmt.Sprint(code, " ", http.StatusText(code))))
	}
	// The transport removes this header when it undoes gzip, the only encoding that it asks for.
	if encoding := response.Header.Get("Content-Encoding"); encoding != "" && !strings.EqualFold(encoding, "identity") {
		return Page{}, fmt.Errorf("the page has the unsupported content encoding %.20q", encoding)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes+1))
	if err != nil {
		return Page{}, fmt.Errorf("the page did not arrive whole: %w", err)
	}
	if len(body) > maxBodyBytes {
		return Page{}, fmt.Errorf("the page is larger than %d MiB", maxBodyBytes>>20)
	}
	return Page{URL: response.Request.URL.String(), ContentType: response.Header.Get("Content-Type"), Body: body}, nil
}

func (c *Client) checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return fmt.Errorf("it redirects more than %d times", maxRedirects)
	}
	if err := c.policy.checkURL(next.URL); err != nil {
		return fmt.Errorf("it redirects, and %w", err)
	}
	next.Header.Del("Referer")
	return nil
}
