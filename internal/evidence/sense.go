package evidence

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// opposites has, on each line, the words of one direction and those of the other.
const opposites = `
increas|rise$|rises|rose$|risen|rising|grew|grow$|grows|elevat|raise|higher|greater|more$|larger|longer|upregulat|enhanc|improv|promot|增|升|涨  decreas|fall$|falls|fell$|fallen|falling|declin|reduc|lower|less$|fewer|smaller|shorter|downregulat|impair|worsen|inhibit|suppress|减|降|跌
activat  inactivat|deactivat
stabili[sz]  destabili[sz]
effective  ineffective
dependent  independent
positive  negative
legal$  illegal
safe$  unsafe
likely  unlikely
able$  unable
possible  impossible
won$|wins$|胜  lost$|loses|败
before$  after$`

var oppositePairs = func() (pairs [][2]*regexp.Regexp) {
	for line := range strings.Lines(strings.TrimSpace(opposites)) {
		var pair [2]*regexp.Regexp
		for side, words := range strings.Fields(line) {
			pair[side] = regexp.MustCompile(` (` + strings.ReplaceAll(words, "$", " ") + `)`)
		}
		pairs = append(pairs, pair)
	}
	return pairs
}()

var negation = regexp.MustCompile(` (not|no|never|without|t|cannot|不|未|没|无) `)

// reverses reports whether a text speaks only of one direction, and its grounds only of the other.
// Words alone cannot tell once either has a negation.
func reverses(text, grounds string) bool {
	said, known := wording(text), wording(grounds)
	return !negation.MatchString(said+known) && slices.ContainsFunc(oppositePairs, func(pair [2]*regexp.Regexp) bool {
		one, other := pair[0].MatchString, pair[1].MatchString
		return one(said) != other(said) && one(known) != other(known) && one(said) != one(known)
	})
}

// In English, unlike German, a capital inside a sentence marks a name.
var (
	looksEnglish = regexp.MustCompile(`\b(the|of|and|is|are|has|by|with)\b`)
	innerName    = regexp.MustCompile(`[\p{Ll},] (\p{Lu}[\p{L}-]{2,}(?: \p{Lu}[\p{L}-]+)*)`)
)

// hasStrayName reports whether an English text has a name of which its quotes have not one word.
func hasStrayName(text string, quotes []Evidence) bool {
	grounds := groundsOf(quotes)
	for _, quote := range quotes {
		grounds += fmt.Sprintln("", quote.Source.Publisher, quote.Source.ID)
	}
	known := termsOf(grounds)
	return looksEnglish.MatchString(text) && looksEnglish.MatchString(grounds) && slices.ContainsFunc(innerName.FindAllStringSubmatch(text, -1), func(name []string) bool {
		return len(termsOf(name[1])) > 0 && termsOf(name[1]).shareIn(known) == 0
	})
}
