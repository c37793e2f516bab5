package extract

import (
	"strings"

	"ramify.dev/ramify/internal/source"
)

// block is a paragraph or a heading.
type block struct {
	text    string
	heading bool
}

// outline is the blocks of a document in reading order.
type outline []block

func (o *outline) add(b block) {
	if b.heading {
		b.text = oneLine(b.text)
	}
	if strings.TrimSpace(b.text) != "" {
		*o = append(*o, b)
	}
}

func (o outline) text() string {
	texts := make([]string, len(o))
	for i, b := range o {
		texts[i] = b.text
	}
	return strings.Join(texts, "\n\n")
}

// sections starts a part at each run of headings. They stay in the text, since a heading can state a fact.
func (o outline) sections() (parts []source.Part) {
	start, section := 0, ""
	for i, b := range o {
		if b.heading {
			section = b.text
		}
		if i+1 == len(o) || !b.heading && o[i+1].heading {
			parts = append(parts, source.Part{Place: source.Place{Section: section}, Text: o[start : i+1].text()})
			start = i + 1
		}
	}
	return parts
}
