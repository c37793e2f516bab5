package toolserver

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const testKey = "s3cret-key"

// expectError wants no error if want is empty, and otherwise one that contains it.
func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
		t.Fatalf("error = %v, want %q", err, want)
	}
	if err != nil && strings.Contains(err.Error(), testKey) {
		t.Errorf("the error repeats the key: %v", err)
	}
}

// inBothModes runs a test against a server with sessions and against one without,
// because the two speak different versions of the protocol.
func inBothModes(t *testing.T, name string, test func(*testing.T, *testServer)) {
	for mode, stateless := range map[string]bool{"sessions": false, "stateless": true} {
		t.Run(name+"/"+mode, func(t *testing.T) { test(t, newTestServer(t, stateless)) })
	}
}

// A testServer is the SDK's server behind a front that demands the key and counts requests.
type testServer struct {
	mcp      *mcp.Server
	http     *httptest.Server
	endpoint Endpoint
	// onCall, if set, answers tools/call in the SDK's place.
	onCall         http.HandlerFunc
	calls, streams atomic.Int32
}

func newTestServer(t *testing.T, stateless bool) *testServer {
	s := &testServer{mcp: mcp.NewServer(&mcp.Implementation{Name: "test"}, &mcp.ServerOptions{PageSize: 2})}
	sdk := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.mcp }, &mcp.StreamableHTTPOptions{Stateless: stateless})
	s.http = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+testKey {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if r.Method == http.MethodGet {
			s.streams.Add(1)
		}
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if bytes.Contains(body, []byte(`"tools/call"`)) {
			s.calls.Add(1)
			if s.onCall != nil {
				s.onCall(w, r)
				return
			}
		}
		sdk.ServeHTTP(w, r)
	}))
	t.Cleanup(s.http.Close)
	s.endpoint = Endpoint{URL: s.http.URL, Key: testKey + "\n"}
	return s
}

func (s *testServer) addTool(name string, reply *mcp.CallToolResult, err error) {
	s.mcp.AddTool(&mcp.Tool{Name: name, Description: "About " + name, InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return reply, err })
}

func (s *testServer) expectCalls(t *testing.T, want int32) {
	t.Helper()
	if calls, streams := s.calls.Load(), s.streams.Load(); calls != want || streams != 0 {
		t.Errorf("the server saw %d calls and %d streams, want %d and 0", calls, streams, want)
	}
}

func texts(parts ...string) []mcp.Content {
	var content []mcp.Content
	for _, part := range parts {
		content = append(content, &mcp.TextContent{Text: part})
	}
	return content
}
