package agent

import (
	"context"
	"regexp"
	"strings"

	"github.com/openai/openai-go/v3"

	"ramify.dev/ramify/internal/protocol"
)

// write asks for prose as plain text: inside JSON, a quotation mark can end it early.
func (a *agent) write(ctx context.Context) (*protocol.Draft, error) {
	answer, err := a.complete(ctx, promptFor(a, "write", "write", struct{}{}), openai.ChatCompletionNewParamsResponseFormatUnion{})
	if err != nil {
		return nil, err
	}
	text := unwrapped(answer.text)
	if text == "" {
		return nil, unusableReply("The model's reply was empty.")
	}
	return &protocol.Draft{Text: text, CutOff: answer.cutOff}, nil
}

var (
	fenced     = regexp.MustCompile("(?s)^```[a-z]*\n(.*)\n```$")
	echoedTags = regexp.MustCompile(`(?m)^</?(draft|part)\b[^>\n]*>\n?`)
)

// unwrapped takes off the packaging that models copy from their prompts.
func unwrapped(text string) string {
	if inner := fenced.FindStringSubmatch(text); inner != nil && !strings.Contains(inner[1], "```") {
		text = inner[1]
	}
	return strings.TrimSpace(echoedTags.ReplaceAllString(text, ""))
}
