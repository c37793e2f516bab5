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

func (a *agent) joined() string {
	return each(a.sections(), "\n\n", func(part protocol.Part) string { return part.Work.Text })
}

// canJoin reports whether the accepted sections leave no hole in their outline
// and, as they stand, would pass the contract's checks.
func (a *agent) canJoin() bool {
	sections := a.sections()
	for _, section := range sections {
		for _, planned := range section.Terms.Outline {
			if !slices.ContainsFunc(sections, func(part protocol.Part) bool { return part.Child == planned }) {
				return false
			}
		}
	}
	text := a.joined()
	return len(sections) > 0 && (a.input.Draft == nil || a.input.Draft.Text != text) && len(validate.Text(text, a.input.Terms)) == 0
}

// wordsAtHand is how much of the node's text exists, in its draft or in sections.
func (a *agent) wordsAtHand() int32 {
	words := validate.Words(a.joined())
	if a.input.Draft != nil {
		return max(words, a.input.Draft.Words)
	}
	return words
}
