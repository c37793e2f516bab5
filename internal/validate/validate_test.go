package validate

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/api/v1alpha1"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]int32{
		"Don't over-think it, Betsy.": 4,
		"# Title\n\n- one\n- two ***": 3,
		"wait—what?":                  2,
		"谷歌效应，真的吗？":                   7,
		"用Google搜索2011年":              6,
		"コーヒー":                        4,
		"\u1112\u1161\u11ab":          1,
		"cafe\u0301 au lait":          3,
		" \n":                         0,
	} {
		if got := Words(text); got != want {
			t.Errorf("Words(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestPhrasesMatchAsAReaderWould(t *testing.T) {
	for _, tc := range []struct {
		phrase v1alpha1.Phrase
		text   string
		found  bool
	}{
		{"digital dementia", "It is DIGITAL\n Dementia!", true},
		{"digital dementia", "ｄｉｇｉｔａｌ　ｄｅｍｅｎｔｉａ", true},
		{"digital dementia", "digital-**dementia**", true},
		{"digital dementia", "digi\u200btal dem\u00adentia", true},
		{"café", "CAFE\u0301", true},
		{"Straße", "STRASSE", true},
		{"don't", "Don’t.", true},
		{"数字痴呆", "这叫数字 痴呆症", true},
		{"AI", "用AI写", true},
		{"C++", "I like C++.", true},
		{"C++", "Vitamin C", false},
		{"AI", "She said so, and took aim.", false},
		{"digital dementia", "All digital. Dementia is another matter.", false},
	} {
		phrases := []v1alpha1.Phrase{tc.phrase}
		banned := Text(tc.text, v1alpha1.Terms{Checks: v1alpha1.Constraints{MustNotInclude: phrases}})
		required := Text(tc.text, v1alpha1.Terms{Checks: v1alpha1.Constraints{MustInclude: phrases}})
		if (len(banned) > 0) != tc.found || (len(required) == 0) != tc.found {
			t.Errorf("%q in %q: banned gives %v and required gives %v", tc.phrase, tc.text, banned, required)
		}
	}
}

func TestTextNamesEachFailedCheck(t *testing.T) {
	terms := v1alpha1.Terms{Language: "zh-CN", Checks: v1alpha1.Constraints{Length: v1alpha1.Length{Min: 3, Max: 4}}}
	for text, want := range map[string][]v1alpha1.Fault{
		"三个字":     nil,
		"四个汉字":    nil,
		"两字":      {{Check: v1alpha1.CheckMinLength, By: 1, Note: "The text has 2 words and needs at least 3."}},
		"一共六个汉字":  {{Check: v1alpha1.CheckMaxLength, By: 2, Note: "The text has 6 words and may have at most 4."}},
		"a b and": {{Check: v1alpha1.CheckLanguage, By: 1, Note: `The text is not in the language "zh-CN".`}},
		"...":     {{Check: v1alpha1.CheckFinished, By: 1, Note: "The text is empty."}},
	} {
		if diff := cmp.Diff(want, Text(text, terms)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestRuleThatNoCriticJudgedIsNotKept(t *testing.T) {
	faults := Rules([]v1alpha1.Statement{"Be kind.", "Be brief."}, []Ruling{{Kept: true}})
	if len(faults) != 1 || faults[0].Note != `No critic has judged the rule "Be brief.".` {
		t.Errorf("got %v", faults)
	}
}

func BenchmarkText(b *testing.B) {
	terms := v1alpha1.Terms{Checks: v1alpha1.Constraints{MustNotInclude: []v1alpha1.Phrase{"digital dementia", "数字痴呆"}}}
	for name, repeats := range map[string]int{"500 words": 50, "100000 words": 10_000} {
		text := strings.Repeat("We remember where to look. 我们记得在哪。", repeats)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Text(text, terms)
			}
		})
	}
}

func TestImpliedLanguage(t *testing.T) {
	for goal, want := range map[string]string{
		"写一篇关于Google效应的脚本": "zh", "潮について書いて": "ja", "조수에 대해 써라": "ko", "写一篇英文演讲稿": "", "Write about 谷歌 and its effect on us.": "",
	} {
		if got := ImpliedLanguage(goal); got != want {
			t.Errorf("ImpliedLanguage(%q) = %q, want %q", goal, got, want)
		}
	}
}
