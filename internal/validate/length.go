package validate

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
)

// Pace is how many words, or CJK characters, a presenter says in a minute.
func Pace(language string) int32 {
	if IsCJKLanguage(language) {
		return 240
	}
	return 150
}

// Bounds is the range of word counts that meets both the length and the duration.
func Bounds(checks v1alpha1.Constraints) v1alpha1.Length {
	bounds, time := checks.Length, checks.Duration
	bounds.Min = max(bounds.Min, (time.MinSeconds*time.Pace+59)/60)
	if most := max(time.MaxSeconds*time.Pace/60, 1); time.MaxSeconds > 0 {
		bounds.Max = min(cmp.Or(bounds.Max, most), most)
	}
	return bounds
}

func length(words int32, checks v1alpha1.Constraints) []v1alpha1.Fault {
	bounds, has := Bounds(checks), fmt.Sprintf("The text has %d words", words)
	if pace := checks.Duration.Pace; pace > 0 {
		has = fmt.Sprintf("The spoken text takes %d seconds. It has %d words", words*60/pace, words)
	}
	switch {
	case words < bounds.Min:
		return []v1alpha1.Fault{{Check: v1alpha1.CheckMinLength, By: bounds.Min - words, Note: v1alpha1.Notef("%s and needs at least %d.", has, bounds.Min)}}
	case bounds.Max > 0 && words > bounds.Max:
		return []v1alpha1.Fault{{Check: v1alpha1.CheckMaxLength, By: words - bounds.Max, Note: v1alpha1.Notef("%s and may have at most %d.", has, bounds.Max)}}
	}
	return nil
}

// unspoken is how writers mark what a presenter does not say: directions in
// brackets or alone in parentheses, headings, rules, and the speaker's label.
var unspoken = regexp.MustCompile(`(?im)\**(\[[^\]\n]*\]|【[^】\n]*】)\**[:：]?|^[ \t*_]*[(（][^)）\n]*[)）][ \t*_]*$|^#+ .*$|^[-*_ ]{3,}$` +
	`|^[ \t*]*(visual|caption|scene|shot|title|画面|字幕|镜头|标题)[ \d*]*[:：].*$` +
	`|^[ \t*]*(narrator|host|presenter|voice-?over|v\.?o\.?|hook|旁白|主持人|口播)( ?[(（][^)）\n]*[)）])?\**[:：]\**`)

// Spoken is text without what a presenter would not say.
func Spoken(text string) string { return strings.TrimSpace(unspoken.ReplaceAllString(text, "")) }
