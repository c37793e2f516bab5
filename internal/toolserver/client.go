// Package toolserver lists and calls the tools of MCP servers over Streamable HTTP.
package toolserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// defaultTimeout applies when the caller's context has no deadline.
	defaultTimeout = 2 * time.Minute
	maxTools       = 1000
	maxToolPages   = 100

	// From this version on, a tool's schema may ask for arguments to be repeated in headers.
	argumentHeadersVersion = "2026-07-28"
	// The SDK reports a failed HTTP exchange as a JSON-RPC error with this code.
	codeRejectedByTransport = -32005
)

// ErrNotSent marks the errors of Call after which the tool certainly did not run.
var ErrNotSent = errors.New("the tool call was not sent")

// A Tool is what a server says about one of its tools.
type Tool struct {
	Name, Description string
	InputSchema       json.RawMessage
}

// A Client opens a session for each operation. It is safe for concurrent use.
type Client struct {
	mcp       *mcp.Client
	transport http.RoundTripper
}

// New returns a client that offers servers nothing: no roots, sampling or elicitation.
func New() *Client {
	return &Client{
		mcp: mcp.NewClient(&mcp.Implementation{Name: "ramify", Version: "1"}, &mcp.ClientOptions{
			Capabilities: &mcp.ClientCapabilities{},
			// The SDK would repeat a call that asks for more input.
			MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true},
		}),
		transport: newTransport(),
	}
}

// Tools returns all of a server's tools, or an error if there are too many.
func (c *Client) Tools(ctx context.Context, endpoint Endpoint) ([]Tool, error) {
	ctx, cancel := withDeadline(ctx)
	defer cancel()
	session, err := c.connect(ctx, endpoint)
	if err != nil {
		return nil, endpoint.redactError(err)
	}
	defer hangUp(session)

	tools, err := listTools(ctx, session)
	if err != nil {
		return nil, endpoint.redactError(err)
	}
	return tools, nil
}

// Call sends one tools/call request and never repeats it. After an error other
// than ErrNotSent, the tool may or may not have run.
func (c *Client) Call(ctx context.Context, endpoint Endpoint, tool string, arguments json.RawMessage) (Result, error) {
	ctx, cancel := withDeadline(ctx)
	defer cancel()
	notSent := func(err error) error { return fmt.Errorf("%w: %w", ErrNotSent, endpoint.redactError(err)) }

	session, err := c.connect(ctx, endpoint)
	if err != nil {
		return Result{}, notSent(err)
	}
	defer hangUp(session)
	if session.InitializeResult().ProtocolVersion >= argumentHeadersVersion {
		// The SDK sets those headers only for tools that the session has listed.
		if _, err := listTools(ctx, session); err != nil {
			return Result{}, notSent(err)
		}
	}

	params := &mcp.CallToolParams{Name: tool}
	if len(arguments) > 0 {
		params.Arguments = arguments
	}
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	reply, err := session.CallTool(httptrace.WithClientTrace(ctx, trace), params)
	if err == nil {
		return resultOf(reply, endpoint), nil
	}
	if !connected.Load() {
		return Result{}, notSent(err)
	}
	if answer, ok := errors.AsType[*jsonrpc.Error](err); ok && answer.Code != codeRejectedByTransport {
		return failure(fmt.Sprintf("The server answered with error %d: %s", answer.Code, answer.Message), endpoint), nil
	}
	return Result{}, fmt.Errorf("the outcome of the tool call is unknown: %w", endpoint.redactError(err))
}

func (c *Client) connect(ctx context.Context, endpoint Endpoint) (*mcp.ClientSession, error) {
	session, err := c.mcp.Connect(ctx, &mcp.StreamableClientTransport{
		Endpoint:             endpoint.URL,
		HTTPClient:           newHTTPClient(c.transport, endpoint.key()),
		MaxRetries:           -1, // zero would mean five
		DisableStandaloneSSE: true,
	}, nil)
	if err != nil {
		return nil, fmt.Errorf("connecting to the tool server: %w", err)
	}
	return session, nil
}

// hangUp ignores errors, because the answer stands even if the goodbye is lost.
func hangUp(session *mcp.ClientSession) { _ = session.Close() }

// listTools turns the pages itself, because the SDK's iterator would follow empty ones for ever.
func listTools(ctx context.Context, session *mcp.ClientSession) ([]Tool, error) {
	var tools []Tool
	var cursor string
	for range maxToolPages {
		page, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, fmt.Errorf("listing tools: %w", err)
		}
		for _, tool := range page.Tools {
			schema, err := json.Marshal(tool.InputSchema)
			if err != nil {
				return nil, fmt.Errorf("encoding the schema of tool %q: %w", tool.Name, err)
			}
			tools = append(tools, Tool{Name: tool.Name, Description: tool.Description, InputSchema: schema})
		}
		if len(tools) > maxTools {
			return nil, fmt.Errorf("the server lists more than %d tools", maxTools)
		}
		if cursor = page.NextCursor; cursor == "" {
			return tools, nil
		}
	}
	return nil, fmt.Errorf("the server lists more than %d pages of tools", maxToolPages)
}

func withDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, ok := ctx.Deadline(); ok {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, defaultTimeout)
}
