package evidence

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/validate"
)

// stemLength is how much of a word has to match, so that most endings do not count.
const stemLength = 5

// terms is what a text is about: the stems of its words, and its pairs of CJK characters.
type terms map[string]bool

func termsOf(text string) terms {
	found, words := terms{}, validate.Wording(text)
	for i, word := range words {
		switch letters := []rune(word); {
		case validate.MostlyCJK(word):
			if i > 0 && validate.MostlyCJK(words[i-1]) {
				found[words[i-1]+word] = true
			}
		case !passage.IsFiller(word) && !unicode.IsDigit(letters[0]):
			found[strings.TrimRight(string(letters[:min(len(letters), stemLength)]), "se")] = true
		}
	}
	return found
}

// shareIn is how many in a hundred of the terms are also among others.
func (t terms) shareIn(others terms) int {
	shared := 0
	for term := range t {
		if others[term] {
			shared++
		}
	}
	return 100 * shared / max(len(t), 1)
}

func (t terms) without(others terms) terms {
	rest := maps.Clone(t)
	maps.DeleteFunc(rest, func(term string, _ bool) bool { return others[term] })
	return rest
}

// Overlap is how many in a hundred of a text's terms are also in another.
func Overlap(text, other string) int { return termsOf(text).shareIn(termsOf(other)) }

// IsRepeat reports whether two texts are about the very same things.
func IsRepeat(a, b string) bool {
	const nearlyAll = 80
	return wording(a) == wording(b) || min(Overlap(a, b), Overlap(b, a)) >= nearlyAll && slices.Equal(figuresIn(a), figuresIn(b))
}

// exactly is a text without case, spacing or its full stop. Signs and symbols stay, since they may be the point.
func exactly(text string) string {
	return strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(text), " ")), ".。")
}

// wording is a text without case, spacing or punctuation. One that holds another's holds it as whole words.
func wording(text string) string { return " " + strings.Join(validate.Wording(text), " ") + " " }
