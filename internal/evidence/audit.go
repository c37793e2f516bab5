package evidence

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ramify.dev/ramify/internal/source"
)

// Statement is a sentence, or a row of a table, and what it rests on.
type Statement struct {
	// Text is the sentence. For a row it is each cell after the name of its column.
	Text  string   `json:"text"`
	Cells []string `json:"cells,omitempty"`
	Cites []ID     `json:"cites,omitempty"`
	// Inference marks the writer's own conclusion.
	Inference bool `json:"inference,omitempty"`
	// Verdict is the verifier's, and so model-labelled.
	Verdict Verdict `json:"verdict,omitempty"`
}

// Verdict says whether its quotes bear a statement out.
type Verdict string

// The verdicts. Only a script may have sentences that state no fact.
const (
	BorneOut    Verdict = "supported"
	NotBorneOut Verdict = "unsupported"
	NoFact      Verdict = "no_fact"
)

// Flaw is why a statement cannot stand.
type Flaw string

// The flaws.
const (
	Uncited        Flaw = "Uncited"
	UnknownSource  Flaw = "UnknownSource"
	StrayFigure    Flaw = "StrayFigure"
	StrayQuotation Flaw = "StrayQuotation"
	StrayName      Flaw = "StrayName"
	Reversed       Flaw = "Reversed"
	OffTopic       Flaw = "OffTopic"
	Unsupported    Flaw = "Unsupported"
	Unchecked      Flaw = "Unchecked"
)

// IsMisstatement reports whether the quotes may be the right ones, so that other words could mend the statement.
func (f Flaw) IsMisstatement() bool {
	return slices.Contains([]Flaw{StrayFigure, StrayQuotation, StrayName, Reversed, Unsupported}, f)
}

// In a hundred of a statement's terms, how many its quotes must have if the writer chose them, and if code does.
const (
	citedOverlap   = 25
	matchedOverlap = 75
)

var quotation = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|「([^」]+)」|«([^»]+)»`)

func groundsOf(quotes []Evidence) string {
	var grounds []string
	for _, quote := range quotes {
		grounds = append(grounds, quote.Source.Title, quote.Section, quote.Excerpt)
	}
	return strings.Join(grounds, "\n")
}

// CodeFlaw is what code can find wrong with a statement, without a verifier.
func (b *Board) CodeFlaw(s Statement) Flaw {
	quotes := b.Quotes(s.Cites)
	if len(quotes) < len(s.Cites) {
		return UnknownSource
	}
	if len(quotes) == 0 {
		if !s.Inference && !s.isQuestion() {
			return Uncited
		}
		return b.invention(s.Text) // An inference may work a figure out, but not bring in a source.
	}
	switch grounds := groundsOf(quotes); {
	case len(strayFigures(s.Text, grounds)) > 0:
		return StrayFigure
	case invents(s.Text, quotes, ""):
		return StrayQuotation
	case !isOtherLanguage(s.Text, grounds) && Overlap(s.Text, grounds) < citedOverlap:
		return OffTopic
	case hasStrayName(s.Text, grounds+originsOf(quotes)):
		return StrayName
	case reverses(s.Text, grounds):
		return Reversed
	}
	return ""
}

func originsOf(quotes []Evidence) (origins string) {
	for _, quote := range quotes {
		origins += fmt.Sprintf("\n%s %s", quote.Source.Publisher, quote.Source.ID)
	}
	return origins
}

// invention is the flaw of a text that cites nothing, if it has a quotation, a URL or a name from neither the evidence nor the request.
func (b *Board) invention(text string) Flaw {
	switch {
	case invents(text, b.Evidence, b.Memory.request()):
		return StrayQuotation
	case hasStrayName(text, b.Memory.request()+"\n"+groundsOf(b.Evidence)+originsOf(b.Evidence)):
		return StrayName
	}
	return ""
}

// isPlain reports whether a text that no verifier reads, such as a heading, has no figure, quotation or URL of its own.
func (b *Board) isPlain(text string) bool {
	return !invents(text, b.Evidence, b.Memory.request()) && len(strayFigures(text, b.Memory.request()+"\n"+groundsOf(b.Evidence))) == 0
}

// pruned drops those of several citations that have nothing in common with the statement.
func (b *Board) pruned(s Statement) Statement {
	const leastOverlap = 10
	related := slices.DeleteFunc(slices.Clone(s.Cites), func(id ID) bool {
		grounds := groundsOf(b.Quotes([]ID{id}))
		sharesFigure := len(strayFigures(s.Text, grounds)) < len(figuresIn(s.Text))
		return grounds == "" || !sharesFigure && !isOtherLanguage(s.Text, grounds) && Overlap(s.Text, grounds) < leastOverlap
	})
	if len(related) > 0 {
		s.Cites = related
	}
	return s
}

// invents reports whether text has a quotation or a URL that neither the quotes nor the request have.
func invents(text string, quotes []Evidence, request string) bool {
	grounds := groundsOf(quotes) + "\n" + request
	return slices.ContainsFunc(quotation.FindAllString(text, -1), func(quoted string) bool { return !strings.Contains(wording(grounds), wording(quoted)) }) ||
		slices.ContainsFunc(source.Addresses(text), func(address string) bool {
			return !strings.Contains(grounds, address) && !slices.ContainsFunc(quotes, func(e Evidence) bool { return e.Source.ID == source.Canonical(address) })
		})
}

func (s Statement) isQuestion() bool {
	return strings.TrimRight(s.Text, "?？") != s.Text && len(figuresIn(s.Text)) == 0
}

// Flaw is empty only if a statement has passed both code and the verifier.
func (b *Board) Flaw(s Statement) Flaw {
	switch flaw := b.CodeFlaw(s); {
	case len(s.Cites) == 0 && s.Verdict == NoFact && !strings.ContainsFunc(s.Text, unicode.IsDigit):
		return ""
	case flaw != "" || len(s.Cites) == 0 || s.Verdict == BorneOut || b.IsVerbatim(s):
		return flaw
	case s.Verdict == "":
		return Unchecked
	}
	return Unsupported
}

// IsVerbatim reports whether a statement is the whole of its one quote, which leaves a verifier nothing to judge.
func (b *Board) IsVerbatim(s Statement) bool {
	quotes := b.Quotes(s.Cites)
	return len(quotes) == 1 && exactly(s.Text) == exactly(quotes[0].Excerpt)
}

// CitedBy lists the evidence that statements cite, in the order of first use.
func (b *Board) CitedBy(statements []Statement) []Evidence {
	var ids []ID
	for _, statement := range statements {
		for _, id := range statement.Cites {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return b.Quotes(ids)
}
