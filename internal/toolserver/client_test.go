package toolserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestTools(t *testing.T) {
	inBothModes(t, "all pages", func(t *testing.T, server *testServer) {
		var want []Tool
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			server.addTool(name, nil, nil)
			want = append(want, Tool{Name: name, Description: "About " + name, InputSchema: json.RawMessage(`{"type":"object"}`)})
		}
		got, err := New().Tools(t.Context(), server.endpoint)
		expectError(t, err, "")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("tools (-want +got):\n%s", diff)
		}
	})
	for wantErr, toolsPerPage := range map[string]int{"more than 100 pages": 0, "more than 1000 tools": 600} {
		inBothModes(t, wantErr, func(t *testing.T, server *testServer) {
			server.onList(func() (mcp.Result, error) {
				page := &mcp.ListToolsResult{NextCursor: "more", Tools: []*mcp.Tool{}}
				for range toolsPerPage {
					page.Tools = append(page.Tools, &mcp.Tool{Name: "a"})
				}
				return page, nil
			})
			_, err := New().Tools(t.Context(), server.endpoint)
			expectError(t, err, wantErr)
		})
	}
	inBothModes(t, "an echoed key", func(t *testing.T, server *testServer) {
		server.onList(func() (mcp.Result, error) { return nil, errors.New(testKey + " has expired") })
		_, err := New().Tools(t.Context(), server.endpoint)
		expectError(t, err, "[redacted] has expired")
	})
}

func (s *testServer) onList(answer func() (mcp.Result, error)) {
	s.mcp.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				return answer()
			}
			return next(ctx, method, request)
		}
	})
}

func TestCallPassesArguments(t *testing.T) {
	inBothModes(t, "also in headers", func(t *testing.T, server *testServer) {
		schema := json.RawMessage(`{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}`)
		server.mcp.AddTool(&mcp.Tool{Name: "echo", InputSchema: schema}, func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: texts(string(r.Params.Arguments))}, nil
		})
		const arguments = `{"region":"north","id":9007199254740993}`
		got, err := New().Call(t.Context(), server.endpoint, "echo", json.RawMessage(arguments))
		expectError(t, err, "")
		if diff := cmp.Diff(Result{Text: arguments}, got); diff != "" {
			t.Errorf("result (-want +got):\n%s", diff)
		}
		server.expectCalls(t, 1)
	})
}

func TestCallReportsFailuresAsResults(t *testing.T) {
	for name, tc := range map[string]struct {
		reply *mcp.CallToolResult
		err   error
		want  string
	}{
		"a tool error": {
			reply: &mcp.CallToolResult{IsError: true, Content: texts("renew " + testKey + " at https://a.test")},
			want:  "renew [redacted] at https://a.test",
		},
		"a silent tool error": {reply: &mcp.CallToolResult{IsError: true}, want: "The tool failed without saying why."},
		"a protocol error": {
			err:  &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "no such region"},
			want: "The server answered with error -32602: no such region",
		},
	} {
		inBothModes(t, name, func(t *testing.T, server *testServer) {
			server.addTool("work", tc.reply, tc.err)
			got, err := New().Call(t.Context(), server.endpoint, "work", nil)
			expectError(t, err, "")
			if diff := cmp.Diff(Result{Text: tc.want, Failed: true}, got); diff != "" {
				t.Errorf("result (-want +got):\n%s", diff)
			}
			server.expectCalls(t, 1)
		})
	}
}

func TestCallIsNotRepeatedForMoreInput(t *testing.T) {
	server := newTestServer(t, true)
	server.addTool("work", &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{}, RequestState: "later"}, nil)
	got, err := New().Call(t.Context(), server.endpoint, "work", nil)
	expectError(t, err, "")
	if !got.Failed || !strings.Contains(got.Text, "more input") {
		t.Errorf("result = %+v, want a failure for more input", got)
	}
	server.expectCalls(t, 1)
}

func dropAfter(contentType, start string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, start)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
}

func TestCallIsSentOnceWhenItsOutcomeIsUnknown(t *testing.T) {
	for name, onCall := range map[string]http.HandlerFunc{
		"dropped before the reply":      func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"dropped inside JSON":           dropAfter("application/json", `{"jsonrpc":`),
		"dropped inside a stream":       dropAfter("text/event-stream", ": working\n\n"),
		"dropped in a resumable stream": dropAfter("text/event-stream", "id: 1\nretry: 1\ndata:\n\n"),
		"redirected":                    http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect).ServeHTTP,
		"a failing gateway":             func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"too large a reply": func(w http.ResponseWriter, r *http.Request) {
			var call struct{ ID int }
			_ = json.NewDecoder(r.Body).Decode(&call)
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%d,"result":{"content":[]}%s}`, call.ID, strings.Repeat(" ", maxReplyBytes))
		},
	} {
		inBothModes(t, name, func(t *testing.T, server *testServer) {
			server.onCall = onCall
			_, err := New().Call(t.Context(), server.endpoint, "work", nil)
			expectError(t, err, "outcome of the tool call is unknown")
			if errors.Is(err, ErrNotSent) {
				t.Errorf("a call that arrived is reported as not sent: %v", err)
			}
			server.expectCalls(t, 1)
		})
	}
}

func TestCallEndsWithItsContext(t *testing.T) {
	inBothModes(t, "in mid-call", func(t *testing.T, server *testServer) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		server.onCall = func(_ http.ResponseWriter, r *http.Request) {
			cancel()
			<-r.Context().Done()
		}
		if _, err := New().Call(ctx, server.endpoint, "work", nil); !errors.Is(err, context.Canceled) || errors.Is(err, ErrNotSent) {
			t.Errorf("error = %v, want an unknown outcome for %v", err, context.Canceled)
		}
	})
}

type unreachable struct{}

func (unreachable) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("connection refused")
}

func TestCallKnowsWhenItWasNotSent(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil              func(*Client, *Endpoint)
		arguments, wantErr string
	}{
		"a wrong key": {spoil: func(_ *Client, e *Endpoint) { e.Key = "wrong" }, wantErr: "Unauthorized"},
		"no server, and a key in the URL": {
			spoil: func(c *Client, e *Endpoint) {
				c.transport, *e = unreachable{}, Endpoint{URL: e.URL + "?key=" + testKey}
			},
			wantErr: "connection refused",
		},
		"arguments that are not JSON": {spoil: func(*Client, *Endpoint) {}, arguments: "{", wantErr: "not sent"},
	} {
		inBothModes(t, name, func(t *testing.T, server *testServer) {
			client := New()
			tc.spoil(client, &server.endpoint)
			_, err := client.Call(t.Context(), server.endpoint, "work", json.RawMessage(tc.arguments))
			expectError(t, err, tc.wantErr)
			if !errors.Is(err, ErrNotSent) {
				t.Errorf("error = %v, want %v", err, ErrNotSent)
			}
			server.expectCalls(t, 0)
		})
	}
}
