package validate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ramify.dev/ramify/api/v1alpha1"
)

// copiedSpan is the length from which shared wording is copying: 15 words, or
// 30 CJK characters. A greeting or a catchphrase stays below it.
const copiedSpan = 30

// copied finds the first long span that a text shares with an example, whatever
// its punctuation. A phrase that the text has to include is not counted.
func copied(text phrasing, examples []v1alpha1.Example, required []v1alpha1.Phrase) []v1alpha1.Fault {
	if len(examples) == 0 {
		return nil
	}
	taken := map[string]bool{}
	for _, example := range examples {
		for _, span := range phrasingOf(example.Text).without(required).spans() {
			taken[span] = true
		}
	}
	spans := slices.DeleteFunc(text.without(required).spans(), func(span string) bool { return !taken[span] })
	if len(spans) == 0 {
		return nil
	}
	return []v1alpha1.Fault{{
		Check: v1alpha1.CheckOriginal, By: int32(len(spans)), //nolint:gosec // A request is at most 4 MiB.
		Note: v1alpha1.Notef("The text copies an example, from %q on.", spans[0]),
	}}
}

// without drops each occurrence of the phrases, so that a span runs on across them.
func (p phrasing) without(phrases []v1alpha1.Phrase) phrasing {
	for _, text := range phrases {
		phrase, rest := phrasingOf(string(text)), phrasing{}
		for i := 0; i < len(p); i++ {
			if len(phrase) > 0 && i+len(phrase) <= len(p) && slices.Equal(p[i:i+len(phrase)], phrase) {
				i += len(phrase) - 1
			} else {
				rest = append(rest, p[i])
			}
		}
		p = rest
	}
	return p
}

// spans lists every run of words that is just copiedSpan long.
func (p phrasing) spans() (spans []string) {
	words := p.words()
	for start, end, size := 0, 0, 0; end < len(words); end++ {
		for size += weight(words[end]); size >= copiedSpan; start++ {
			spans, size = append(spans, strings.Join(words[start:end+1], " ")), size-weight(words[start])
		}
	}
	return spans
}

func (p phrasing) words() []string {
	return slices.DeleteFunc(slices.Clone(p), func(token string) bool {
		first, _ := utf8.DecodeRuneInString(token)
		return !unicode.In(first, unicode.Letter, unicode.Number)
	})
}

func weight(word string) int {
	if first, _ := utf8.DecodeRuneInString(word); isCJK(first) || unicode.In(first, unspaced...) {
		return 1
	}
	return 2
}
