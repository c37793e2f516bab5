package validate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ramify.dev/ramify/api/v1alpha1"
)

// languageNames are the ways in which a CJK goal may ask for another language.
var languageNames = strings.Fields("english 英文 英语 英語 法语 法文 德语 德文 西班牙语 俄语 双语 雙語 外语 翻译 翻譯 翻訳 영어 번역")

// ImpliedLanguage is the language of a goal in Chinese, Japanese or Korean that
// names no other. Code cannot tell the language of any other goal.
func ImpliedLanguage(goal string) string {
	lower := strings.ToLower(goal)
	if slices.ContainsFunc(languageNames, func(name string) bool { return strings.Contains(lower, name) }) {
		return ""
	}
	return CJKLanguageOf(goal)
}

// asksForTranslation tells "in English" from "about English".
var asksForTranslation = regexp.MustCompile(`(?i)(用|以|成)(英|法|德|俄|西班牙)[语文語]|英文(的|版|稿|脚本|演讲|文案|视频)|in english|英語で|영어로`)

// LikelyLanguage is ImpliedLanguage where a wrong guess only misjudges a length.
func LikelyLanguage(goal string) string {
	if asksForTranslation.MatchString(goal) {
		return ""
	}
	return CJKLanguageOf(goal)
}

// CJKLanguageOf is zh, ja or ko, or empty for a text in any other language.
func CJKLanguageOf(text string) string {
	written := func(script *unicode.RangeTable) bool {
		return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(script, r) })
	}
	switch {
	case !MostlyCJK(text):
		return ""
	case written(unicode.Hiragana):
		return "ja"
	case written(unicode.Hangul):
		return "ko"
	}
	return "zh"
}

// IsCJKLanguage reports whether a BCP 47 tag names Chinese, Japanese or Korean.
func IsCJKLanguage(tag string) bool {
	base, _, _ := strings.Cut(strings.ToLower(tag), "-")
	return slices.Contains([]string{"zh", "cmn", "yue", "ja", "ko"}, base)
}

// language catches the one change of language that code can be sure of.
func language(text, tag string) []v1alpha1.Fault {
	if tag == "" || IsCJKLanguage(tag) == MostlyCJK(text) {
		return nil
	}
	return []v1alpha1.Fault{{Check: v1alpha1.CheckLanguage, By: 1, Note: v1alpha1.Notef("The text is not in the language %q.", tag)}}
}
