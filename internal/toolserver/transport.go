package toolserver

import (
	"net"
	"net/http"
	"time"
)

const (
	connectTimeout = 10 * time.Second
	// maxReplyBytes bounds JSON replies too; the SDK bounds only events.
	maxReplyBytes = 16 << 20
)

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout: connectTimeout,
		// net/http resends a request only on a reused connection or over HTTP/2, so use neither.
		DisableKeepAlives: true,
		ForceAttemptHTTP2: false,
	}
}

func newHTTPClient(transport http.RoundTripper, key string) *http.Client {
	return &http.Client{
		Transport: endpointTransport{next: transport, key: key},
		// Following a redirect would send the call, and the key, a second time.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// An endpointTransport authenticates requests and bounds their replies.
type endpointTransport struct {
	next http.RoundTripper
	key  string
}

func (t endpointTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.key != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+t.key)
	}
	response, err := t.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	return response, nil
}
