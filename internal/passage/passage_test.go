package passage

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSplitLosesNothingAndKeepsToItsSize(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"word ", "潮汐", "。", ". ", "\n", "\r\n\r\n", strings.Repeat("x", 300), strings.Repeat("长", 90), "“Hi!” ", "😀"}
	for range 300 {
		var text strings.Builder
		for range dice.IntN(200) {
			text.WriteString(pieces[dice.IntN(len(pieces))])
		}
		size := 40 + dice.IntN(200)
		passages := Split(text.String(), size)
		if strings.Join(passages, "") != text.String() || slices.ContainsFunc(passages, func(p string) bool { return Tokens(p) > size }) {
			t.Fatalf("at size %d, %q became %q", size, text.String(), passages)
		}
	}
}

func TestRelevanceFindsThePassageInEitherScript(t *testing.T) {
	passages := []string{"The moon pulls the sea.", "The SUN pulls it too, but less.", "钱塘江大潮在八月最壮观。", "江南的八月很热。"}
	for query, want := range map[string]int{"what the sun does": 1, "钱塘江的潮": 2} {
		if scores := Relevance(passages, query); slices.Index(scores, slices.Max(scores)) != want {
			t.Errorf("%s: got %v, want passage %d first", query, scores, want)
		}
	}
}

func TestWholeSentences(t *testing.T) {
	for text, want := range map[string]string{`He said "Go." And th`: `He said "Go." `, "他说：“走。”然后": "他说：“走。”", "It costs 2.5 doll": ""} {
		if got := WholeSentences(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSentencesRunOnPastAbbreviations(t *testing.T) {
	want := []string{"Dr. Sparrow et al. asked J. Liu, e.g. in the U.S. study. ", "Why? ", "不知道。"}
	if got := Sentences(strings.Join(want, "")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
