package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"ramify.dev/ramify/internal/protocol"
)

// formTries is how often the model is asked for a form before the attempt gives up.
const formTries = 2

// unusableReply is a reply that was paid for, and cannot be worked with.
type unusableReply string

func (e unusableReply) Error() string { return string(e) }

// prompt is one call. step is unique within an attempt.
type prompt struct {
	step   string
	system string
	// material comes in turns of its own, each acknowledged. Small models copy
	// out material that stands in the same turn as their task.
	material []string
	task     string
}

// Small models take their manner from this, and answer a curt one in kind.
const acknowledgement = "Thank you. I know the facts now, and I will put them in my own words."

func (p prompt) messages() []openai.ChatCompletionMessageParamUnion {
	messages := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(p.system)}
	for _, material := range p.material {
		if material != "" {
			messages = append(messages, openai.UserMessage(material), openai.AssistantMessage(acknowledgement))
		}
	}
	return append(messages, openai.UserMessage(p.task))
}

type reply struct {
	text   string
	cutOff bool
}

func (a *agent) complete(ctx context.Context, p prompt, format openai.ChatCompletionNewParamsResponseFormatUnion) (reply, error) {
	slog.Info("Asking the model", "step", p.step)
	completion, err := a.gateway.chat.New(ctx, openai.ChatCompletionNewParams{
		Messages:       p.messages(),
		ResponseFormat: format,
	}, option.WithHeader(protocol.IdempotencyHeader, p.step))
	if err != nil {
		return reply{}, err
	}
	first := completion.Choices[0] // The gateway gives exactly one.
	switch {
	case first.Message.Refusal != "":
		return reply{}, unusableReply("The model refused: " + first.Message.Refusal)
	case first.FinishReason == "content_filter":
		return reply{}, unusableReply("The provider's content filter stopped the reply.")
	}
	text, finished := withoutThinking(first.Message.Content)
	answer := reply{text: strings.TrimSpace(text), cutOff: !finished || first.FinishReason == "length"}
	if answer.text == "" && answer.cutOff {
		return answer, unusableReply("The model reached its output cap before it said anything. Raise the ModelProvider's maxOutputTokens, or the budget.")
	}
	return answer, nil
}

// Some chat templates open the thinking block themselves, so only its end shows.
var thinkingEnd = regexp.MustCompile(`(?m)</think>[ \t]*\r?$`)

// withoutThinking drops reasoning that has leaked into the start of a reply.
func withoutThinking(text string) (answer string, finished bool) {
	if rest, opened := strings.CutPrefix(strings.TrimSpace(text), "<think>"); opened {
		_, answer, finished = strings.Cut(rest, "</think>")
		return answer, finished
	}
	if end := thinkingEnd.FindStringIndex(text); end != nil && !strings.Contains(text[:end[0]], "<think>") {
		return text[end[1]:], true
	}
	return text, true
}

// ask has the model fill in a form. The reply is checked here, since a server
// may take a schema and not enforce it.
func ask[T any](ctx context.Context, a *agent, p prompt, f form) (filled T, err error) {
	format := openai.ChatCompletionNewParamsResponseFormatUnion{OfJSONSchema: &openai.ResponseFormatJSONSchemaParam{
		JSONSchema: openai.ResponseFormatJSONSchemaJSONSchemaParam{Name: f.name, Strict: openai.Bool(true), Schema: f.schema()},
	}}
	p.task += "\n\n" + f.instructions()
	var fault error
	for range formTries {
		answer, err := a.complete(ctx, p, format)
		if err != nil {
			return filled, err
		}
		var object []byte
		if object, fault = f.read(answer.text); fault == nil {
			return filled, json.Unmarshal(object, &filled)
		}
		if answer.cutOff {
			fault = errors.New("it was too long")
		}
		p.step += "/again"
		p.task += fmt.Sprintf("\n\nYour last answer could not be used: %v. Answer again, briefly, with the JSON object alone.", fault)
	}
	return filled, unusableReply(fmt.Sprintf("The model gave no usable %s: %v.", f.name, fault))
}
