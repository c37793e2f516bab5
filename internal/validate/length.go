package validate

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
)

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
// brackets or parentheses, headings, rules, and the label of a speaker or a scene.
var unspoken = regexp.MustCompile(`(?im)\**(\B\[[^\]\n]*\]|【[^】\n]*】)\**[:：]?|^[ \t*_]*[(（][^)）\n]*[)）][ \t*_]*$|^#+ .*$|^[-*_ ]{3,}$` +
	`|[ \t]*[(（](pause|beat|laughs|smiles|music|停顿|笑|微笑|音乐)[)）]` +
	`|^[ \t*]*(visual|caption|title|画面|字幕|标题)[ \d*]*[:：].*$` +
	`|^[ \t*]*(narrator|host|guest|speaker|presenter|voice-?over|v\.?o\.?|hook|scene|shot|旁白|主持人|嘉宾|口播|镜头)[ \d]*([(（][^)）\n]*[)）])?\**[:：]\**`)

// Spoken is text without what a presenter would not say.
func Spoken(text string) string { return strings.TrimSpace(unspoken.ReplaceAllString(text, "")) }
