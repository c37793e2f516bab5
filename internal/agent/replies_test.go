package agent

import (
	"slices"
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
)

var ballot = form{name: "ballot", fields: []field{
	{name: "reason", hint: "why"},
	{name: "part", fields: []field{{name: "verdict", choices: oneOf("yes", "no")}, {name: "count", choices: between(1, 2)}}},
}}

func TestSchemaIsStrictAndOrdered(t *testing.T) {
	const want = `{"type":"object","properties":{"reason":{"type":"string"},"part":{"type":"object","properties":` +
		`{"verdict":{"type":"string","enum":["yes","no"]},"count":{"type":"integer","enum":[1,2]}},` +
		`"required":["verdict","count"],"additionalProperties":false}},"required":["reason","part"],"additionalProperties":false}`
	if got := string(ballot.schema()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFormIsCheckedWhateverTheServerEnforced(t *testing.T) {
	for text, want := range map[string]string{
		"Sure!\n```json\n{\"reason\": \"“好”\", \"part\": {\"verdict\": \"no\", \"count\": 2}, \"Part\": 1}\n```": `{"part":{"count":2,"verdict":"no"},"reason":"“好”"}`,
		`{"reason": "", "part": {"verdict": "maybe", "count": 2}}`:                                               `verdict must be one of "yes", "no"`,
		`{"reason": "", "part": {"verdict": "no", "count": 3}}`:                                                  "count must be one of 1, 2",
		`{"reason": "<your reason>"}`:                                                                            "reason must be filled in",
		`{"reason": 1}`:                                                                                          "reason must be a string",
		`{"reason": "why"}`:                                                                                      "part is missing",
		`{“reason”: “why”}`:                                                                                      "is not a JSON object",
		`I would say yes.`:                                                                                       "no JSON object",
	} {
		object, err := ballot.read(text)
		got := string(object)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("read(%s) gives %s, want %s", text, got, want)
		}
	}
}

func TestThinkingIsDroppedOnlyAtTheStart(t *testing.T) {
	for text, want := range map[string]struct {
		answer   string
		finished bool
	}{
		"<think>Hmm.</think>Hello.":           {"Hello.", true},
		"Hmm.\n</think>\nHello.":              {"\nHello.", true},
		"<think>Hmm, and":                     {"", false},
		"Models print </think> at the end.":   {"Models print </think> at the end.", true},
		"It prints <think>, then\n</think>\n": {"It prints <think>, then\n</think>\n", true},
	} {
		if answer, finished := withoutThinking(text); answer != want.answer || finished != want.finished {
			t.Errorf("withoutThinking(%q) = %q, %v", text, answer, finished)
		}
	}
}

func TestProseLosesItsPackagingAndNothingElse(t *testing.T) {
	for text, want := range map[string]string{
		"```markdown\n\"Hi,\" she said.\n```":                            `"Hi," she said.`,
		"Sure! Here is the script:\n\nHello.":                            "Hello.",
		"Here's a question:\n\nWhy?":                                     "Here's a question:\n\nWhy?",
		"Thank you.\n\nHere is a new version of the draft:\nHello.":      "Hello.",
		"Why? Here's the short version:\nThe Moon.":                      "Why? Here's the short version:\nThe Moon.",
		"[…]\nShe said […] and left.":                                    "She said […] and left.",
		"Of course! Here's your response:\n\nHello.":                     "Hello.",
		"I've added an example. Here's the updated text:\n\nHello.":      "Hello.",
		"Here's the text she sent:\n\nHello.":                            "Here's the text she sent:\n\nHello.",
		"Sure thing! Here it is:\n\nHello.":                              "Hello.",
		"What is the trick? Here it is:\n\nSalt.":                        "What is the trick? Here it is:\n\nSalt.",
		"Certainly! Here's my revised version. It is shorter.\n\nHello.": "Hello.",
		"<draft>\nHello.\n</draft>":                                      "Hello.",
		"```\na\n```\nand\n```\nb\n```":                                  "```\na\n```\nand\n```\nb\n```",
	} {
		if got := unwrapped(text); got != want {
			t.Errorf("unwrapped(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNoTwoTasksGetTheSameHelper(t *testing.T) {
	mask := v1alpha1.Mask{Spawned: 3, MaxChildren: 1, Replaceable: []v1alpha1.NodePath{"1.1", "1.2", "1.3"}}
	got := assign("1", mask, []v1alpha1.NodePath{newHelper, "1.1", "1.1", newHelper})
	if want := []v1alpha1.NodePath{"1.4", "1.1", "1.3", "1.2"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSectionsAreJoinedInTheOrderOfTheirOutline(t *testing.T) {
	section := func(child v1alpha1.NodePath, outline ...v1alpha1.NodePath) protocol.Part {
		return protocol.Part{Child: child, Terms: v1alpha1.Terms{Deliverable: v1alpha1.Section, Outline: outline}, Work: &protocol.Writing{Content: protocol.Annex{Piece: piece.Piece{Paragraphs: piece.Paragraphs(string(child))}}}}
	}
	for want, accepted := range map[string][]protocol.Part{
		"1.3\n\n1.1": {section("1.1", "1.3", "1.1"), section("1.3", "1.3", "1.1")},
		"":           {section("1.1", "1.1", "1.2")},
	} {
		var got string
		if whole := (&agent{input: &protocol.Input{}, accepted: accepted}).joined(); whole != nil {
			got = whole.Prose()
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEchoOfTheRequestIsDropped(t *testing.T) {
	const request = "Why we forget whatever we can look up online."
	for text, want := range map[string]string{
		request + "\n\nHello.":              "Hello.",
		request + " That is today's topic.": request + " That is today's topic.",
	} {
		if got := withoutEcho(text, request); got != want {
			t.Errorf("withoutEcho(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestRemarksWithoutTheirHeadingStayOutOfTheText(t *testing.T) {
	for text, want := range map[string]struct {
		prose   string
		remarks int
	}{
		"Tides turn.\n\nGap: No heights.":                          {"Tides turn.", 1},
		"Tides turn.\r\n\r\n**Gap:** Heights.\n\n- Risk: Dated.\n": {"Tides turn.", 2},
		"Tides turn.\n\n*To the editor:* It is simple.":            {"Tides turn.", 0},
		"Tides turn.\nTO THE EDITOR\n\nGap: No heights.":           {"Tides turn.", 1},
		"Risk: that is the word.":                                  {"Risk: that is the word.", 0},
		"Two words.\nRisk: and reward.":                            {"Two words.\nRisk: and reward.", 0},
		"Tides turn.\n\nRisk: you get wet.\n\nSo check the table.": {"Tides turn.\n\nRisk: you get wet.\n\nSo check the table.", 0},
	} {
		if prose, report := withoutRemarks(withHeading(text)); strings.TrimSpace(prose) != want.prose || len(report) != want.remarks {
			t.Errorf("%q gives %q and %v", text, prose, report)
		}
	}
}
