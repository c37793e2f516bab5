package test

import (
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/scripted"
	"ramify.dev/ramify/internal/view"
)

func TestVideoScriptIsHeldToItsDurationAndOpensInExcel(t *testing.T) {
	t.Parallel()
	const hook, ending = "他问：“你还记得吗？”", "=别搜了, \"先想一想\" | 好吗"
	w := newWorld(t, cued(scripted.Plain,
		cue{node: "1", step: scripted.Prose, unless: "<draft>", prose: "【画面：" + strings.Repeat("很长", 40) + "】\n旁白：" + hook + "\n\n" + ending},
		cue{node: "1", step: scripted.Prose, prose: "其实我们记住的只是答案的位置。"},
		cue{node: "1", step: scripted.Shots, fields: scripted.Fields{"title": "谷歌效应", "visual": "<img src=x>" + strings.Repeat("海", 50), "caption": "@字幕"}},
	))
	w.apply(func(spec *v1alpha1.RootIntentSpec) {
		spec.Goal, spec.HardConstraints.Duration = "写一个关于谷歌效应的短视频脚本", v1alpha1.Duration{MinSeconds: 7, MaxSeconds: 8}
	})
	w.expectExactBill(w.expectSuccess())
	w.expectStory("failing MinLength")

	result := readJSON[view.Result](w, "result", intentName)
	if diff := cmp.Diff(&view.Video{Title: "谷歌效应", Hook: hook, Seconds: 8}, result.Video); diff != "" || result.Words != 30 {
		t.Errorf("%d characters; video (-want +got):\n%s", result.Words, diff)
	}
	w.wantText("the Markdown", w.mustRun("result", intentName), "# 谷歌效应\n", "**开场钩子：** "+hook, "| 时间 | 口播 | 画面 | 字幕 |", "| 0:00–0:02 | "+hook+` | \<img`, `\| 好吗 |`)

	text, marked := strings.CutPrefix(w.mustRun("result", intentName, "--format", "csv"), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	w.must(err)
	if diff := cmp.Diff([]string{"3", "0:05–0:08", "'" + ending, "<img src=x>" + strings.Repeat("海", 50), "'@字幕", ""}, rows[3]); diff != "" || !marked || strings.Count(text, "\r\n") != 4 {
		t.Errorf("the last row of %q (-want +got):\n%s", text, diff)
	}
}

func TestForbiddenPhraseNeverReachesASucceededResult(t *testing.T) {
	t.Parallel()
	for name, spoiled := range map[string]cue{
		"in capitals":              {step: scripted.Prose, prose: "It is DIGITAL DEMENTIA."},
		"in full width":            {step: scripted.Prose, prose: "It is ｄｉｇｉｔａｌ　ｄｅｍｅｎｔｉａ."},
		"decomposed, from account": {step: scripted.Prose, prose: "What a cliche\u0301."},
		"in Chinese, split unseen": {step: scripted.Prose, prose: "They call it 数字\u200b痴呆 over there, as we all know."},
		"in a caption":             {step: scripted.Shots, fields: scripted.Fields{"caption": "Digital Dementia"}},
		"in the title":             {step: scripted.Shots, fields: scripted.Fields{"title": "CLICHÉ"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spoiled.node = "1"
			w := newWorld(t, cued(scripted.Plain, spoiled))
			w.applyAccount("channel", "{bannedPhrases: [cliché]}")
			w.apply(withAccount, withRevisions(1), func(spec *v1alpha1.RootIntentSpec) {
				spec.Format, spec.HardConstraints.MustNotInclude = v1alpha1.Video, []v1alpha1.Phrase{"digital dementia", "数字痴呆"}
			})
			w.wantText("what is missing", fmt.Sprint(w.expect(v1alpha1.RunIncomplete, v1alpha1.RevisionLimitReached).Status.Result.Missing), "must not include")
		})
	}
}

func TestForbiddenCaptionIsMendedWithoutANewVoiceOver(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain, cue{node: "1", step: scripted.Shots, unless: "Fault in the draft", fields: scripted.Fields{"caption": "Amazing"}}))
	w.apply(func(spec *v1alpha1.RootIntentSpec) {
		spec.Format, spec.HardConstraints.MustNotInclude = v1alpha1.Video, []v1alpha1.Phrase{"amazing"}
	})
	w.expectSuccess()
	if written := slices.DeleteFunc(w.model.Billed(), func(call scripted.Call) bool { return call.Step != scripted.Prose }); len(written) != 1 {
		t.Errorf("the voice-over was written %d times", len(written))
	}
	if _, stderr, code := w.ramify("result", intentName, "--artifact", "1@1"); code != 3 || !strings.Contains(stderr, `must not include "amazing"`) {
		t.Errorf("printing the first draft gave %d: %s", code, stderr)
	}
}

func TestSpanCopiedFromAnExampleIsRevisedAway(t *testing.T) {
	t.Parallel()
	const example = "The sea goes out so far here that you could walk to the island before lunch and not get wet."
	w := newWorld(t, cued(scripted.Plain, cue{node: "1", step: scripted.Prose, unless: "copies an example", prose: "Listen. " + strings.ToUpper(example)}))
	w.applyAccount("channel", "{examples: [{text: "+example+"}]}")
	w.apply(withAccount)
	w.expectSuccess()
	w.expectStory("1 keeps Draft v1 as its best, failing Original", "1 keeps Draft v2")
}

func TestLongPieceIsWrittenInContinuousPartsInsideASmallWindow(t *testing.T) {
	t.Parallel()
	const rule, banned = "不得给出投资建议。", "躺赢"
	w := newWorld(t, func(ctx context.Context, call scripted.Call) scripted.Reply {
		if call.Part == "part 7" && call.Says("Write part") {
			call.Phrases = []string{banned}
		}
		return scripted.Plain(ctx, call)
	})
	w.setWindow(8000)
	w.apply(almanac, withLength(15_000, 16_000), func(spec *v1alpha1.RootIntentSpec) {
		spec.Goal, spec.HardConstraints.Rules = "写一篇关于潮汐发电的长篇解说稿", []v1alpha1.Statement{rule}
		spec.HardConstraints.MustInclude, spec.HardConstraints.MustNotInclude = []v1alpha1.Phrase{"江厦"}, []v1alpha1.Phrase{banned}
	})
	intent := w.expectSuccess()
	w.expectExactBill(intent)
	result := readJSON[view.Result](w, "result", intentName)
	t.Logf("%d characters in %d paragraphs, for %d tokens and %d calls", result.Words, len(result.Table), intent.Status.Spent.Tokens, len(w.model.Billed()))

	var written, rewritten, judged int
	for _, call := range w.model.Billed() {
		switch {
		case call.Step == scripted.Ruling:
			judged += strings.Count(call.Prompt, "Scripted text")
		case call.Says("Rewrite part"):
			rewritten++
		case call.Part != "":
			written++
			w.wantText(call.Part, call.Prompt, rule, banned, "江厦", "at least 15000 and at most 16000 characters")
			if previous := result.Table[max(written-2, 0)].Text; written > 1 && written != 8 && !call.Says(previous[len(previous)-60:]) {
				t.Errorf("%s did not go on from the part before it", call.Part)
			}
		}
	}
	if result.Words < 15_000 || written < 10 || rewritten != 1 || judged != written {
		t.Errorf("%d characters in %d parts, of which %d were rewritten and %d judged", result.Words, written, rewritten, judged)
	}
}

func TestReplyThatIsCutOffIsTakenUpAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain,
		cue{node: "1", step: scripted.Prose, unless: "Your reply was cut off", prose: strings.Repeat(`"Is it in?" she asks. `, 100)},
		cue{node: "1", step: scripted.Prose, prose: `"It is," he says.`},
	))
	w.provider.MaxOutputTokens = 300
	w.setProvider(modelKey)
	w.apply()
	w.expectSuccess()
	if text := w.mustRun("result", intentName); !strings.HasSuffix(text, "\"Is it in?\"\n\n\"It is,\" he says.\n") {
		t.Errorf("the text ends %q", text[len(text)-60:])
	}
}

func TestRequestThatCannotFitTheWindowIsNeverCutShort(t *testing.T) {
	t.Parallel()
	w := newWorld(t, scripted.Plain)
	w.setWindow(2048)
	w.apply(func(spec *v1alpha1.RootIntentSpec) { spec.Goal = strings.Repeat("Write on tides. ", 500) })
	if w.wantText("the message", ready(w.expect(v1alpha1.RunFailed, v1alpha1.StallLimitReached)).Message, "window of 2048", "contextWindow"); len(w.model.Billed()) > 0 {
		t.Errorf("%d calls were paid for", len(w.model.Billed()))
	}
}
