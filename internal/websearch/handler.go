// Package websearch is an example tool server: web search through SearXNG, offered over MCP.
package websearch

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type searchInput struct {
	Query string `json:"query" jsonschema:"The words to search for."`
}

type searchOutput struct {
	Results []result `json:"results"`
}

type result struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
}

// Handler returns a stateless MCP server whose one tool, search, asks the SearXNG instance at searxngURL.
func Handler(searxngURL string) http.Handler {
	engine := newSearxng(searxngURL)
	server := mcp.NewServer(&mcp.Implementation{Name: "ramify-websearch", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{
		Name:        "search",
		Description: "Search the web. Returns the best results, each with its URL, title and a snippet.",
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, func(ctx context.Context, _ *mcp.CallToolRequest, input searchInput) (*mcp.CallToolResult, searchOutput, error) {
		if strings.TrimSpace(input.Query) == "" {
			return nil, searchOutput{}, errors.New("the query is empty")
		}
		results, err := engine.search(ctx, input.Query)
		return nil, searchOutput{Results: results}, err
	})
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, PropagateRequestCancellation: true})
}
