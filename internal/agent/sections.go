package agent

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

func (a *agent) sections() []protocol.Part {
	return slices.DeleteFunc(slices.Clone(a.accepted), func(part protocol.Part) bool { return part.Terms.Deliverable != v1alpha1.Section })
}

// joined is the accepted sections in order, or empty unless they are just those of one outline.
func (a *agent) joined() string {
	sections := a.sections()
	if len(sections) == 0 {
		return ""
	}
	outline := sections[0].Terms.Outline
	if len(outline) != len(sections) || slices.ContainsFunc(sections, func(part protocol.Part) bool { return !slices.Equal(part.Terms.Outline, outline) }) {
		return ""
	}
	slices.SortFunc(sections, func(x, y protocol.Part) int { return slices.Index(outline, x.Child) - slices.Index(outline, y.Child) })
	return each(sections, "\n\n", func(part protocol.Part) string { return part.Work.Text })
}

// canJoin reports whether the sections, as they stand, would pass the contract's checks.
func (a *agent) canJoin() bool {
	text := a.joined()
	return (a.input.Draft == nil || a.input.Draft.Text != text) && len(validate.Text(text, a.input.Terms)) == 0
}

// wordsAtHand is how much of the node's text exists, in its draft or in sections.
func (a *agent) wordsAtHand() (words int32) {
	for _, section := range a.sections() {
		words += section.Work.Words
	}
	if a.input.Draft != nil {
		return max(words, a.input.Draft.Words)
	}
	return words
}
