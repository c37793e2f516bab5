package toolserver

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	maxLinks    = 100
	maxURLBytes = 2 << 10
	// Some search tools put a whole page where the snippet goes.
	maxLabelBytes = 1 << 10
	maxJSONDepth  = 16
)

// Chinese prose puts no space between a URL and the punctuation after it.
var urlInText = regexp.MustCompile("(?i)https?://[^\\s\\p{Z}<>\"`\\\\，。；：！？、（）【】《》「」“”]+")

// A Link is one result of a search. Only URL is always set.
type Link struct{ URL, Title, Snippet string }

// links takes the most explicit form in which the answer gives any.
func (a *answer) links() []Link {
	if links := webLinks(a.resourceLinks); links != nil {
		return links
	}
	for _, find := range []func(string) []Link{describedLinks, bareLinks} {
		for _, texts := range [][]string{{a.structured}, a.texts} {
			var candidates []Link
			for _, text := range texts {
				candidates = append(candidates, find(text)...)
			}
			if links := webLinks(candidates); links != nil {
				return links
			}
		}
	}
	return nil
}

// describedLinks finds the JSON objects that have a URL and a title or snippet.
func describedLinks(text string) []Link {
	if !json.Valid([]byte(text)) {
		return nil
	}
	var links []Link
	walkJSON(gjson.Parse(text), maxJSONDepth, func(value gjson.Result) {
		if !value.IsObject() {
			return
		}
		link := Link{
			URL:     firstString(value, "url", "link"),
			Title:   firstString(value, "title"),
			Snippet: firstString(value, "snippet", "description", "content"),
		}
		if link.URL != "" && (link.Title != "" || link.Snippet != "") {
			links = append(links, link)
		}
	})
	return links
}

// bareLinks finds the URLs in prose, or in the strings of JSON once they are unescaped.
func bareLinks(text string) []Link {
	var links []Link
	scan := func(prose string) {
		// A Markdown link may be labelled with a URL: [https://a](https://a).
		for _, match := range urlInText.FindAllString(strings.ReplaceAll(prose, "](", "] ("), -1) {
			links = append(links, Link{URL: trimProse(match)})
		}
	}
	if json.Valid([]byte(text)) {
		walkJSON(gjson.Parse(text), maxJSONDepth, func(value gjson.Result) { scan(value.Str) })
	} else {
		scan(text)
	}
	return links
}

// walkJSON visits values in the order written, which decoding into maps would lose.
func walkJSON(value gjson.Result, depth int, visit func(gjson.Result)) {
	visit(value)
	if value.Type == gjson.JSON && depth > 0 {
		value.ForEach(func(_, child gjson.Result) bool {
			walkJSON(child, depth-1, visit)
			return true
		})
	}
}

func firstString(object gjson.Result, keys ...string) string {
	for _, key := range keys {
		if text := strings.TrimSpace(object.Get(key).Str); text != "" {
			return text
		}
	}
	return ""
}

// trimProse ends a URL at a bracket that it did not open, and before closing punctuation.
func trimProse(match string) string {
	depth := 0
	end := strings.IndexFunc(match, func(r rune) bool {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		return depth < 0
	})
	if end >= 0 {
		match = match[:end]
	}
	return strings.TrimRight(match, ".,;:!?'*")
}

// webLinks keeps the first mention of each http(s) URL.
func webLinks(candidates []Link) []Link {
	var links []Link
	seen := map[string]bool{}
	for _, link := range candidates {
		if seen[link.URL] || !isWebURL(link.URL) {
			continue
		}
		seen[link.URL] = true
		links = append(links, Link{URL: link.URL, Title: prefix(link.Title, maxLabelBytes), Snippet: prefix(link.Snippet, maxLabelBytes)})
		if len(links) == maxLinks {
			break
		}
	}
	return links
}

func isWebURL(rawURL string) bool {
	parsed, err := url.Parse(rawURL)
	return err == nil && len(rawURL) <= maxURLBytes && parsed.Hostname() != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}
