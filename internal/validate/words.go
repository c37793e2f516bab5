package validate

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Words counts words as a writer does: a run of characters between spaces that
// holds a letter or a digit is one, and so is each CJK character.
func Words(text string) int32 {
	cjk, other := countWords(text)
	return cjk + other
}

// MostlyCJK reports whether CJK characters are most of the text's words.
func MostlyCJK(text string) bool {
	cjk, other := countWords(text)
	return cjk > other
}

func countWords(text string) (cjk, other int32) {
	counted := false
	for _, r := range norm.NFC.String(text) {
		switch {
		case isCJK(r):
			cjk++
			counted = false
		case unicode.IsSpace(r) || strings.ContainsRune("—，。、；：！？", r):
			counted = false
		case !counted && (unicode.IsLetter(r) || unicode.IsNumber(r)):
			other++
			counted = true
		}
	}
	return cjk, other
}

func isCJK(r rune) bool {
	const prolongedSoundMark = 'ー' // Japanese, but of no script.
	return r >= 0x1100 &&
		(r == prolongedSoundMark || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

// Scripts written without spaces have no word boundaries that code could find.
var unspaced = []*unicode.RangeTable{unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan}

var straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)

// phrasing is a text reduced to what a reader would call its wording: words
// and symbols, without case, width, spacing, hyphens or emphasis.
type phrasing []string

func phrasingOf(text string) phrasing {
	text = strings.Map(dropInvisible, text)
	text = straightQuotes.Replace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text))))
	var tokens phrasing
	start := -1
	for i, r := range text + " " {
		alone := isCJK(r) || unicode.In(r, unspaced...)
		if !alone && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			tokens, start = append(tokens, text[start:i]), -1
		}
		if !unicode.IsSpace(r) && !unicode.Is(unicode.Pd, r) && !strings.ContainsRune("*_~`", r) {
			tokens = append(tokens, string(r))
		}
	}
	return tokens
}

// closedUpPhrasingOf reads "e-mail" as "email", where phrasingOf reads "e mail".
func closedUpPhrasingOf(text string) phrasing {
	return phrasingOf(strings.Map(func(r rune) rune {
		if strings.ContainsRune("-‐‑－*_~`", r) {
			return -1
		}
		return r
	}, text))
}

func dropInvisible(r rune) rune {
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return -1
	}
	return r
}

func (p phrasing) contains(phrase phrasing) bool {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(p); i++ {
		if slices.Equal(p[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// Wording lists a text's words without case or width. Each CJK character is one.
func Wording(text string) []string { return phrasingOf(text).words() }
