// Package passage cuts text into pieces that can be selected for a model's window, and ranks them.
package passage

import (
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Size is the most tokens in a passage that is selected or searched for.
const Size = 250

// Tokens estimates from above what most tokenizers make of text: a token for
// three ASCII characters, and three for two of any other kind.
func Tokens(text string) int {
	const asciiSixths, otherSixths = 2, 9
	sixths := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			sixths += asciiSixths
		} else {
			sixths += otherSixths
		}
	}
	return (sixths + 5) / 6
}

var (
	sentenceEnd = regexp.MustCompile(`[.!?]["'”’)]*(\s+|$)|[。！？…]+["”’」）]*\s*`)
	// The places to cut at, best first. The last cuts anywhere.
	breaks = []*regexp.Regexp{regexp.MustCompile(`\n\s*\n`), regexp.MustCompile(`\n`), sentenceEnd, regexp.MustCompile(`(?s).{1,20}\s?`)}
)

// Split cuts text into passages of at most size tokens, which add up to it exactly.
func Split(text string, size int) []string { return split(text, size, breaks) }

func split(text string, size int, at []*regexp.Regexp) (passages []string) {
	if len(at) == 0 || Tokens(text) <= size {
		return []string{text}
	}
	start, end, tokens := 0, 0, 0
	for _, found := range append(at[0].FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		next := Tokens(text[end:found[1]])
		if tokens+next > size && end > start {
			passages, start, tokens = append(passages, split(text[start:end], size, at[1:])...), end, 0
		}
		end, tokens = found[1], tokens+next
	}
	if start < len(text) {
		passages = append(passages, split(text[start:], size, at[1:])...)
	}
	return passages
}

var abbreviation = regexp.MustCompile(`(?:^|[\s(.])(?:[A-Z]|Dr|Mr|Mrs|Ms|Prof|St|Jr|Sr|Mt|No|Fig|vs|al|cf|approx|e\.g|i\.e|Inc|Ltd|Mio|Mrd|Mme|Nr|ca|bzw|(?:am|im|vom|zum|bis|de[mnrs]|das|die) \d\d?)$`)

// sentenceEnds lists where each finished sentence stops.
func sentenceEnds(text string) (ends []int) {
	const longestAbbreviation = 8
	for _, end := range sentenceEnd.FindAllStringIndex(text, -1) {
		next, _ := utf8.DecodeRuneInString(text[end[1]:])
		if text[end[0]] != '.' || end[1] == len(text) || !unicode.IsLower(next) && !abbreviation.MatchString(text[max(end[0]-longestAbbreviation, 0):end[0]]) {
			ends = append(ends, end[1])
		}
	}
	return ends
}

// Sentences cuts text after each finished sentence. They add up to it exactly.
func Sentences(text string) (sentences []string) {
	start := 0
	for _, end := range append(sentenceEnds(text), len(text)) {
		if end > start {
			sentences, start = append(sentences, text[start:end]), end
		}
	}
	return sentences
}

// WholeSentences is text up to the end of its last finished sentence.
func WholeSentences(text string) string { return text[:slices.Max(append(sentenceEnds(text), 0))] }
