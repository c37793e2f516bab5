// Package piece is the content of an Artifact: paragraphs or items, with their edges.
package piece

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/evidence"
	"ramify.dev/ramify/internal/validate"
)

// Piece is prose, which has paragraphs, or material with a schema, which has items.
type Piece struct {
	// Title and Pace go with a video. The pace is in words a minute.
	Title string `json:"title,omitempty"`
	Pace  int32  `json:"pace,omitempty"`

	Paragraphs []Paragraph `json:"paragraphs,omitempty"`
	Items      []Item      `json:"items,omitempty"`
	// Uses are dependency edges of every paragraph and item.
	Uses []v1alpha1.Ref `json:"uses,omitempty"`

	// Board is the evidence that the piece is, or rests on.
	Board *evidence.Board `json:"board,omitempty"`
	// Report is set for a report, whose paragraphs follow from it.
	Report *evidence.Report `json:"report,omitempty"`
	// Sentences are those of a script that has been held against its sources.
	Sentences []evidence.Statement `json:"sentences,omitempty"`
}

// Paragraph is one paragraph of prose, or one shot of a video.
type Paragraph struct {
	Text    string `json:"text"`
	Visual  string `json:"visual,omitempty"`
	Caption string `json:"caption,omitempty"`
	// Uses are its dependency edges.
	Uses []v1alpha1.Ref `json:"uses,omitempty"`
}

// Item is a claim, a finding or the like: the least that an edge can address.
type Item struct {
	Name   v1alpha1.Identifier `json:"name"`
	Fields []Field             `json:"fields"`
	// Uses are its dependency edges, and Links its semantic ones.
	Uses  []v1alpha1.Ref `json:"uses,omitempty"`
	Links []Link         `json:"links,omitempty"`
	// RestsOn is every item that its dependency edges lead to.
	RestsOn []v1alpha1.Ref `json:"restsOn,omitempty"`
}

// Field is one value of an item.
type Field struct {
	Name  v1alpha1.Identifier `json:"name"`
	Value string              `json:"value"`
	// Fixed means that the value is one of the schema's choices, and so in no particular language.
	Fixed bool `json:"fixed,omitempty"`
}

// Link is a semantic edge.
type Link struct {
	Relation v1alpha1.Relation `json:"relation"`
	To       v1alpha1.Ref      `json:"to"`
}

// ID depends on what the item says, and not on its edges or its version.
func (i Item) ID() v1alpha1.ItemID {
	return v1alpha1.ItemID(document.NewBody(fmt.Appendf(nil, "%q %q", i.Name, i.String())).Digest.Short()[:8])
}

// String is the item on one line: its first value, and then the others by name.
func (i Item) String() string {
	var text strings.Builder
	for at, field := range i.Fields {
		if value := strings.Join(strings.Fields(field.Value), " "); at == 0 {
			text.WriteString(value)
		} else if value != "" {
			fmt.Fprintf(&text, " (%s: %s)", field.Name, value)
		}
	}
	return text.String()
}

var paragraphBreak = regexp.MustCompile(`\r?\n\s*\n`)

// Paragraphs cuts prose at its blank lines.
func Paragraphs(text string) (paragraphs []Paragraph) {
	for _, paragraph := range paragraphBreak.Split(text, -1) {
		if strings.TrimSpace(paragraph) != "" {
			paragraphs = append(paragraphs, Paragraph{Text: paragraph})
		}
	}
	return paragraphs
}

// Prose is the paragraphs as one text. In a video it is what is spoken.
func (p Piece) Prose() string {
	texts := make([]string, len(p.Paragraphs))
	for i, paragraph := range p.Paragraphs {
		texts[i] = paragraph.Text
	}
	return strings.Join(texts, "\n\n")
}

// IsVideo reports whether the piece is laid out in shots.
func (p Piece) IsVideo() bool { return p.Pace > 0 }

// Words is the piece's length.
func (p Piece) Words() int32 {
	if p.IsVideo() {
		return validate.Words(validate.Spoken(p.Prose()))
	}
	return validate.Words(p.ownWords())
}

// Faults runs the hard validators.
func (p Piece) Faults(standard validate.Standard) []v1alpha1.Fault {
	switch terms := standard.Terms; {
	case terms.Deliverable == v1alpha1.Findings: // They are the sources' words, and none at all is an answer too.
		return nil
	case p.Report != nil:
		return p.reportFaults(standard)
	}
	if faults := p.TextFaults(standard); len(faults) > 0 { // Citations are not worth paying for until the text passes.
		return faults
	}
	return p.citationFaults(standard.Terms)
}

// TextFaults leaves out those of the citations.
func (p Piece) TextFaults(standard validate.Standard) []v1alpha1.Fault {
	shown := []string{p.Title}
	for _, shot := range p.Paragraphs {
		shown = append(shown, shot.Visual, shot.Caption)
	}
	faults := standard.Text(p.ownWords(), slices.DeleteFunc(shown, func(text string) bool { return text == "" })...)
	unstaged := strings.TrimSpace(p.Title) == "" || slices.ContainsFunc(p.Paragraphs, func(shot Paragraph) bool { return strings.TrimSpace(shot.Visual) == "" })
	if standard.Terms.Format == v1alpha1.Video && unstaged && len(faults) == 0 { // Shots are not worth paying for until the text passes.
		return []v1alpha1.Fault{{Check: v1alpha1.CheckStaged, By: 1, Note: "The video lacks its title, or a visual for a shot."}}
	}
	if pace := standard.Terms.Checks.Duration.Pace; p.IsVideo() && pace > 0 && pace != p.Pace {
		faults = append(faults, v1alpha1.Fault{Check: v1alpha1.CheckStaged, By: 1, Note: v1alpha1.Notef("Its shots are timed at a pace of %d, not %d.", p.Pace, pace)})
	}
	return faults
}

// ownWords is all that the writer put in the piece's own language.
func (p Piece) ownWords() string {
	texts := []string{p.Prose()}
	for _, item := range p.Items {
		for _, field := range item.Fields {
			if !field.Fixed {
				texts = append(texts, field.Value)
			}
		}
	}
	return strings.Join(texts, "\n")
}

// Edges lists every dependency edge that starts in the piece.
func (p Piece) Edges() []v1alpha1.Ref {
	edges := slices.Clone(p.Uses)
	for _, paragraph := range p.Paragraphs {
		edges = append(edges, paragraph.Uses...)
	}
	for _, item := range p.Items {
		edges = append(edges, item.Uses...)
	}
	return edges
}
