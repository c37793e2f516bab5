package toolserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const maxTextBytes = 256 << 10

// A Result is a server's answer to a call.
type Result struct {
	// Text is the answer's text, with a note in brackets for each part that is not text.
	Text string
	// Links are the web pages that the answer points to, in order and without duplicates.
	Links []Link
	// Cut says that Text is only the first 256 KiB.
	Cut bool
	// Failed says that Text explains a failure, and is not what the tool was asked for.
	Failed bool
}

func resultOf(reply *mcp.CallToolResult, endpoint Endpoint) Result {
	if reply.NeedsInput() || reply.InputRequests != nil {
		return failure("The tool asked for more input, which cannot be given.", endpoint)
	}
	answer := answerOf(reply)
	text := answer.text()
	if reply.IsError {
		return failure(cmp.Or(text, "The tool failed without saying why."), endpoint)
	}
	return Result{Text: prefix(text, maxTextBytes), Links: answer.links(), Cut: len(text) > maxTextBytes}
}

func failure(why string, endpoint Endpoint) Result {
	why = endpoint.redact(why)
	return Result{Text: prefix(why, maxTextBytes), Cut: len(why) > maxTextBytes, Failed: true}
}

// An answer is a reply's content, sorted by what can be done with it.
type answer struct {
	parts         []string // texts and notes, in the server's order
	texts         []string
	resourceLinks []Link
	structured    string // JSON
}

func answerOf(reply *mcp.CallToolResult) answer {
	var a answer
	for _, content := range reply.Content {
		a.add(content)
	}
	if reply.StructuredContent != nil {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false) // a quotation must match the text as the server wrote it
		if err := encoder.Encode(reply.StructuredContent); err == nil {
			a.structured = strings.TrimSpace(encoded.String())
		}
	}
	return a
}

func (a *answer) add(content mcp.Content) {
	switch content := content.(type) {
	case *mcp.TextContent:
		a.addText(content.Text)
	case *mcp.EmbeddedResource:
		switch resource := content.Resource; {
		case resource == nil:
			a.addNote("empty resource")
		case len(resource.Blob) > 0:
			a.addNote("binary resource not shown:", resource.URI, resource.MIMEType)
		default:
			a.addText(resource.Text)
		}
	case *mcp.ResourceLink:
		link := Link{URL: content.URI, Title: cmp.Or(content.Title, content.Name), Snippet: content.Description}
		a.resourceLinks = append(a.resourceLinks, link)
		a.addNote("link:", link.URL, link.Title, link.Snippet)
	case *mcp.ImageContent:
		a.addNote("image not shown:", content.MIMEType)
	case *mcp.AudioContent:
		a.addNote("audio not shown:", content.MIMEType)
	default:
		a.addNote("content of another kind not shown")
	}
}

func (a *answer) addText(text string) {
	if strings.TrimSpace(text) != "" {
		a.texts = append(a.texts, text)
		a.parts = append(a.parts, text)
	}
}

func (a *answer) addNote(words ...string) {
	a.parts = append(a.parts, fmt.Sprintf("[%s]", strings.TrimSpace(strings.Join(words, " "))))
}

func (a *answer) text() string {
	parts := a.parts
	if len(a.texts) == 0 && a.structured != "" {
		parts = append([]string{a.structured}, parts...)
	}
	return strings.Join(parts, "\n\n")
}

// prefix returns at most limit bytes of text, without splitting a character.
func prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
