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
		banned := Standard{Banned: phrases}.Text(tc.text)
		required := Standard{Terms: v1alpha1.Terms{Checks: v1alpha1.Constraints{MustInclude: phrases}}}.Text(tc.text)
		if (len(banned) > 0) != tc.found || (len(required) == 0) != tc.found {
			t.Errorf("%q in %q: banned gives %v and required gives %v", tc.phrase, tc.text, banned, required)
		}
	}
}

func TestForbiddenPhraseIsFoundWithOrWithoutHyphensAndEmphasis(t *testing.T) {
	standard := Standard{Banned: []v1alpha1.Phrase{"mind-blowing", "email", "dementia", "nowhere"}}
	for text, found := range map[string]bool{"Mindblowing!": true, "Send an e-mail.": true, "It is **de**mentia.": true, "We are now here.": false} {
		if faults := standard.Text(text); (len(faults) > 0) != found {
			t.Errorf("%q: got %v", text, faults)
		}
	}
}

func TestSpokenLosesNoSpeech(t *testing.T) {
	for text, want := range map[string]string{
		"Scene 1: Have you lost one?":   "Have you lost one?",
		"镜头1：你丢过吗？":                     "你丢过吗？",
		"You write tides[0].":           "You write tides[0].",
		"Host: Hi (pause).\nGuest: Hi.": "Hi.\n Hi.",
	} {
		if got := Spoken(text); got != want {
			t.Errorf("Spoken(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLikelyLanguageTellsATopicFromARequest(t *testing.T) {
	for goal, want := range map[string]string{"讲讲大学生怎么学英语": "zh", "写一篇英文演讲稿": "", "用英语介绍潮汐": ""} {
		if got := LikelyLanguage(goal); got != want {
			t.Errorf("LikelyLanguage(%q) = %q, want %q", goal, got, want)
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
		if diff := cmp.Diff(want, Standard{Terms: terms}.Text(text)); diff != "" {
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
				Standard{Terms: terms, Examples: []v1alpha1.Example{{Text: text[:2400]}}}.Text(text)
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

func TestDurationIsCountedOnSpokenTextAlone(t *testing.T) {
	standard := Standard{Terms: v1alpha1.Terms{Format: v1alpha1.Video, Checks: v1alpha1.Constraints{
		Duration: v1alpha1.Duration{MinSeconds: 2, MaxSeconds: 3, Pace: 120},
	}}}
	for text, want := range map[string]v1alpha1.Note{
		"# A long title of many words\n[Music swells, and we see the sea]\n**Narrator:** One two three four.\n(He waves goodbye to them all)": "",
		"【画面：海浪】\n旁白：一二三四五六":                "",
		"One two three.\nVisual: a beach":   "The spoken text takes 1 seconds. It has 3 words and needs at least 4.",
		"One (or two) three four five six.": "The spoken text takes 3 seconds. It has 7 words and may have at most 6.",
	} {
		var got v1alpha1.Note
		for _, fault := range standard.Text(text, "a caption of very many words that no one says") {
			got += fault.Note
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLongSpanOfAnExampleIsCopying(t *testing.T) {
	const (
		english = "Hello again, friends. The sea goes out so far here that you could walk to the island before lunch and not get wet."
		chinese = "大家好，又见面了。这里的海水退得很远很远，你可以在午饭之前一直走到对面的小岛上，连鞋子都不会湿。"
	)
	examples := []v1alpha1.Example{{Text: english}, {Text: chinese}}
	for name, tc := range map[string]struct {
		text     string
		required []v1alpha1.Phrase
		copied   bool
	}{
		"a greeting":                {text: "Hello again, friends. The sea is our topic."},
		"14 words":                  {text: "Well, the sea goes out so far here that you could walk to the island, I hear."},
		"15 words, in another case": {text: "THE SEA GOES OUT so far here, that you could walk to the island — before tea.", copied: true},
		"a Chinese greeting":        {text: "大家好，又见面了。今天我们聊聊潮汐。"},
		"30 characters":             {text: "听说这里的海水退得很远很远、你可以在午饭之前一直走到对面的小岛上！连我也去。", copied: true},
		"a phrase that is required": {text: english, required: []v1alpha1.Phrase{"you could walk to the island before lunch and not"}},
		"around a required word":    {text: english, required: []v1alpha1.Phrase{"walk"}, copied: true},
	} {
		faults := Standard{Examples: examples, Terms: v1alpha1.Terms{Checks: v1alpha1.Constraints{MustInclude: tc.required}}}.Text(tc.text)
		if got := len(faults) == 1 && faults[0].Check == v1alpha1.CheckOriginal; got != tc.copied || !got && len(faults) > 0 {
			t.Errorf("%s: got %v", name, faults)
		}
	}
}

func TestConflictNamesBothSides(t *testing.T) {
	for want, standard := range map[v1alpha1.Note]Standard{
		`mustInclude "hey guys" conflicts with the account's banned phrase "GUYS".`: {
			Terms: v1alpha1.Terms{Checks: v1alpha1.Constraints{MustInclude: []v1alpha1.Phrase{"hey guys"}}}, Banned: []v1alpha1.Phrase{"GUYS"},
		},
		"length and duration conflict: together they ask for at least 500 words and at most 150.": {
			Terms: v1alpha1.Terms{Checks: v1alpha1.Constraints{Length: v1alpha1.Length{Min: 500}, Duration: v1alpha1.Duration{MaxSeconds: 60, Pace: 150}}},
		},
	} {
		if got := standard.Conflict(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
