package evidence

// Mend drops the citations of a statement that name nothing, or nothing like it. If it still fails by
// code, it is given the one quote that has nearly all its words, if there is one.
func (b *Board) Mend(s Statement, among Matcher) Statement {
	if s = b.pruned(s); b.CodeFlaw(s) == "" {
		return s
	}
	if closest, overlap := among.Closest(s.Text); overlap >= matchedOverlap {
		s.Cites = []ID{closest.ID}
	}
	return s
}

// KeepsClose reports whether a statement passes by code, and has nearly all its words from its quotes.
func (b *Board) KeepsClose(s Statement) bool {
	quotes := b.Quotes(s.Cites)
	return len(quotes) > 0 && b.CodeFlaw(s) == "" && (Overlap(s.Text, groundsOf(quotes)) >= matchedOverlap || isOtherLanguage(s.Text, groundsOf(quotes)))
}

// Matcher finds the quote that a sentence may have come from.
type Matcher struct {
	quotes []Evidence
	// titles are kept apart, since any sentence on the subject has their words.
	topics, titles []terms
}

// NewMatcher prefers the earlier of two quotes that match equally.
func NewMatcher(quotes []Evidence) Matcher {
	m := Matcher{quotes: quotes}
	for i := range quotes {
		m.topics, m.titles = append(m.topics, termsOf(groundsOf(quotes[i:i+1]))), append(m.titles, termsOf(quotes[i].Source.Title))
	}
	return m
}

// Closest returns the quote that has most of a sentence's terms, and every figure and quotation of it.
func (m Matcher) Closest(sentence string) (closest Evidence, overlap int) {
	topic := termsOf(sentence)
	for i, quote := range m.quotes {
		if shared, alone := topic.without(m.titles[i]).shareIn(m.topics[i]), m.quotes[i:i+1]; shared > overlap && len(strayFigures(sentence, groundsOf(alone))) == 0 && !invents(sentence, alone, "") {
			closest, overlap = quote, shared
		}
	}
	return closest, overlap
}

// Nearest returns the quote that a sentence is mostly about, whatever it gets wrong.
func (m Matcher) Nearest(sentence string) (nearest []ID) {
	topic, least := termsOf(sentence), 2*citedOverlap
	for i, quote := range m.quotes {
		if shared := topic.shareIn(m.topics[i]); shared >= least {
			nearest, least = []ID{quote.ID}, shared+1
		}
	}
	return nearest
}
