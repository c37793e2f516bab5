package agent

import (
	"context"
	"regexp"
	"strings"

	"github.com/openai/openai-go/v3"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/protocol"
)

const maxRemarks = 16

type writeView struct {
	Beats     string
	MayObject bool
}

// write produces the node's next draft, or the objection that the model makes instead.
func (a *agent) write(ctx context.Context) error {
	if draft := a.input.Draft; draft != nil && kernel.IsOnlyUnjudged(draft.Faults) {
		a.submission.Draft = &protocol.Draft{Text: draft.Text}
		return nil
	}
	if mended, err := a.mendLength(ctx); mended || err != nil {
		return err
	}
	shown := writeView{MayObject: a.input.Node != v1alpha1.RootPath && len(a.objections()) > 0}
	if a.input.Approach.Recipe == v1alpha1.Deliberate {
		sketch, err := a.prose(ctx, promptFor(a, "sketch", "sketch", struct{}{}))
		if err != nil {
			return err
		}
		shown.Beats, a.input.Draft = sketch.text, nil
	}
	answer, err := a.prose(ctx, promptFor(a, "write", "write", shown))
	if err != nil {
		return err
	}
	if problem, objects := strings.CutPrefix(answer.text, "OBJECTION:"); objects && shown.MayObject {
		return a.object(ctx, v1alpha1.Notef("%s", problem))
	}
	text, report := withoutRemarks(answer.text)
	a.remark(report...)
	a.submission.Draft = &protocol.Draft{Text: text, CutOff: answer.cutOff}
	return nil
}

// prose asks for plain text: inside JSON, a quotation mark can end it early.
func (a *agent) prose(ctx context.Context, p prompt) (reply, error) {
	answer, err := a.complete(ctx, p, openai.ChatCompletionNewParamsResponseFormatUnion{})
	if answer.text = withoutEcho(unwrapped(answer.text), a.input.Brief.Goal); err == nil && answer.text == "" {
		err = unusableReply("The model's reply was empty.")
	}
	return answer, err
}

func (a *agent) remark(remarks ...protocol.Remark) {
	report := append(a.submission.Report, remarks...) //nolint:gocritic // Bounded on the next line.
	a.submission.Report = report[:min(len(report), maxRemarks)]
}

var (
	fenced     = regexp.MustCompile("(?s)^```[a-z]*\n(.*)\n```$")
	echoedTags = regexp.MustCompile(`(?m)^</?(draft|part|source)\b[^>\n]*>\n?`)
	preamble   = regexp.MustCompile(`(?i)^(?s:.{0,300}?)(here is|here.s|以下是|下面是)[^\n]{0,60}(script|draft|version|section|passage|notes|脚本|稿|版本)[^\n]{0,60}[:：]\s*\n`)
	toEditor   = regexp.MustCompile(`(?m)^[#*\s]*TO THE EDITOR[:*\s]*$`)
	remarkLine = regexp.MustCompile(`(?m)^[-*\s]*(\w+)\**[:：]\**[ \t]*(\S.*)$`)
)

// unwrapped takes off the packaging that models add, or copy from their prompts.
func unwrapped(text string) string {
	text = preamble.ReplaceAllString(text, "")
	if inner := fenced.FindStringSubmatch(text); inner != nil && !strings.Contains(inner[1], "```") {
		text = inner[1]
	}
	return strings.TrimSpace(echoedTags.ReplaceAllString(text, ""))
}

// withoutEcho drops a first paragraph that only says the request back. It would count towards the length.
func withoutEcho(text, request string) string {
	const opening = 40
	first, rest, _ := strings.Cut(text, "\n\n")
	if len(request) >= opening && strings.HasPrefix(first, request[:opening]) && len(first) <= len(request)+len(request)/10 {
		return strings.TrimSpace(rest)
	}
	return text
}

// withoutRemarks splits off what a writer tells its editor. That comes in the same reply as the text, to save a call.
func withoutRemarks(text string) (prose string, report protocol.Report) {
	heading := toEditor.FindStringIndex(text)
	if heading == nil {
		return text, nil
	}
	for _, line := range remarkLine.FindAllStringSubmatch(text[heading[1]:], -1) {
		for _, kind := range protocol.RemarkKinds {
			if strings.EqualFold(line[1], string(kind)) {
				report = append(report, protocol.Remark{Kind: kind, Note: v1alpha1.Notef("%s", line[2])})
			}
		}
	}
	return strings.TrimSpace(strings.TrimRight(text[:heading[0]], "-\n ")), report
}
