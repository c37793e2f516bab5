package toolserver

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestText(t *testing.T) {
	structured := json.RawMessage(`{"firm":"R&D"}`)
	image := &mcp.ImageContent{MIMEType: "image/png"}
	full := strings.Repeat("a", maxTextBytes)
	for name, tc := range map[string]struct {
		reply mcp.CallToolResult
		want  Result
	}{
		"nothing":                {},
		"text before structure":  {mcp.CallToolResult{Content: texts("a", "b"), StructuredContent: structured}, Result{Text: "a\n\nb"}},
		"structure without text": {mcp.CallToolResult{Content: []mcp.Content{image}, StructuredContent: structured}, Result{Text: `{"firm":"R&D"}` + "\n\n[image not shown: image/png]"}},
		"resources": {
			mcp.CallToolResult{Content: []mcp.Content{
				&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{Text: "a"}},
				&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "demo://b", MIMEType: "application/pdf", Blob: []byte{1}}},
				&mcp.EmbeddedResource{},
				&mcp.ResourceLink{URI: "demo://c", Name: "C"},
			}},
			Result{Text: "a\n\n[binary resource not shown: demo://b application/pdf]\n\n[empty resource]\n\n[link: demo://c C]"},
		},
		"exactly the limit":      {mcp.CallToolResult{Content: texts(full)}, Result{Text: full}},
		"cut between characters": {mcp.CallToolResult{Content: texts(full[1:] + "字")}, Result{Text: full[1:], Cut: true}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, resultOf(&tc.reply, Endpoint{})); diff != "" {
				t.Errorf("result (-want +got):\n%s", diff)
			}
		})
	}
}

func TestLinks(t *testing.T) {
	const a, b = "https://a.test/", "http://b.test/?x=1&y=2"
	describedA := json.RawMessage(`{"results":[{"url":"https://a.test/","title":"A","content":"about a"}]}`)
	for name, tc := range map[string]struct {
		content    []mcp.Content
		structured json.RawMessage
		want       []Link
	}{
		"resource links first": {
			content:    []mcp.Content{&mcp.ResourceLink{URI: b, Name: "b", Title: "B", Description: "about b"}, &mcp.ResourceLink{URI: b}},
			structured: describedA,
			want:       []Link{{b, "B", "about b"}},
		},
		"then structured content": {
			content:    append(texts(b), &mcp.ResourceLink{URI: "file:///c"}),
			structured: describedA,
			want:       []Link{{a, "A", "about a"}},
		},
		"then JSON text, in the order written": {
			content: texts(`{"web":[{"link":"http://b.test/?x=1\u0026y=2","title":"B","snippet":"about b","icon":{"url":"https://c.test/"}}],
				"news":[{"url":"ftp://c.test","title":"C"},{"url":7,"title":"D"}]}`, `{"url":"https://a.test/","description":"about a"}`),
			want: []Link{{b, "B", "about b"}, {a, "", "about a"}},
		},
		"then URLs in JSON":  {content: texts(`["http:\/\/b.test\/?x=1\u0026y=2"]`), want: []Link{{URL: b}}},
		"then URLs in prose": {content: texts("See " + a + ", <" + b + "> and (" + a + ")."), want: []Link{{URL: a}, {URL: b}}},
		"Markdown":           {content: texts("[" + a + "](" + a + "), [Go](" + a + "Go_(game))."), want: []Link{{URL: a}, {URL: a + "Go_(game)"}}},
		"Chinese prose":      {content: texts("见" + a + "，另见" + b + "。"), want: []Link{{URL: a}, {URL: b}}},
		"beyond the cut":     {content: texts(strings.Repeat("a ", maxTextBytes) + a), want: []Link{{URL: a}}},
		"none":               {content: texts("URLs start with https:// or http://.")},
	} {
		t.Run(name, func(t *testing.T) {
			reply := &mcp.CallToolResult{Content: tc.content}
			if tc.structured != nil {
				reply.StructuredContent = tc.structured
			}
			if diff := cmp.Diff(tc.want, resultOf(reply, Endpoint{}).Links); diff != "" {
				t.Errorf("links (-want +got):\n%s", diff)
			}
		})
	}
}

func TestLinksAreBounded(t *testing.T) {
	var reply mcp.CallToolResult
	for i := range maxLinks + 1 {
		reply.Content = append(reply.Content, &mcp.ResourceLink{URI: fmt.Sprint("https://a.test/", i), Description: strings.Repeat("a", maxLabelBytes+1)})
	}
	if links := resultOf(&reply, Endpoint{}).Links; len(links) != maxLinks || len(links[0].Snippet) != maxLabelBytes {
		t.Errorf("got %d links with snippets of %d bytes, want %d and %d", len(links), len(links[0].Snippet), maxLinks, maxLabelBytes)
	}
}
