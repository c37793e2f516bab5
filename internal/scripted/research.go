package scripted

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"ramify.dev/ramify/internal/evidence"
	"ramify.dev/ramify/internal/model"
)

var (
	passageInPrompt  = regexp.MustCompile(`(?s)<source name="(\w)"[^\n]*>\n(.*?)</source>`)
	sentenceInPrompt = regexp.MustCompile(`(?m)^\((\d+)\) (.*)$`)
	questionInPrompt = regexp.MustCompile(`(?m)^The question: (.*)$`)
	quoteInPrompt    = regexp.MustCompile(`(?m)^(\[\d+\]) (?:\(.*?\) )?(.*)$`)
)

// Blank is Fill with empty strings for the texts that are not given.
func (c Call) Blank(fields Fields) Reply {
	all := Fields{"claim": "", "text": "", "query": "", "missing": ""}
	for name, schema := range c.Schema.Properties {
		if schema.Type == "string" && schema.Enum == nil {
			all[name] = ""
		}
	}
	maps.Copy(all, fields)
	return c.Fill(all)
}

// pickSentences quotes from each passage the sentence that has most of the question's words, if any has one.
func (c Call) pickSentences() Reply {
	question, picks := questionInPrompt.FindStringSubmatch(c.Prompt)[1], Fields{}
	for _, shown := range passageInPrompt.FindAllStringSubmatch(c.Prompt, -1) {
		best := 0
		picks[shown[1]] = "0"
		for _, sentence := range sentenceInPrompt.FindAllStringSubmatch(shown[2], -1) {
			if overlap := evidence.Overlap(question, sentence[2]); overlap > best {
				best, picks[shown[1]] = overlap, sentence[1]
			}
		}
	}
	return c.Fill(picks)
}

// Mark is how a report cites the first piece of evidence that holds text. It is empty if none does.
func (c Call) Mark(text string) string {
	for _, shown := range quoteInPrompt.FindAllStringSubmatch(c.Prompt, -1) {
		if strings.Contains(shown[0], text) {
			return shown[1]
		}
	}
	return ""
}

func (c Call) restate() Reply {
	var paragraphs []string
	for _, shown := range quoteInPrompt.FindAllStringSubmatch(c.Prompt, -1) {
		paragraphs = append(paragraphs, shown[2]+" "+shown[1])
	}
	return Reply{Content: strings.Join(paragraphs, "\n\n")}
}

// CallTool asks for the function whose name holds name, as a server that gives no ids does.
func (c Call) CallTool(name, arguments string) Reply {
	for _, tool := range c.Tools {
		if strings.Contains(tool.Function.Name, name) {
			name = tool.Function.Name
		}
	}
	return Reply{ToolCalls: []model.ToolCall{{
		"function":      fmt.Appendf(nil, `{"name":%s,"arguments":%s}`, quoted(name), quoted(arguments)),
		"extra_content": json.RawMessage(`{"signature":"scripted"}`),
	}}}
}

// HasCalledTools reports whether the conversation holds a tool's answer.
func (c Call) HasCalledTools() bool {
	return slices.ContainsFunc(c.Messages, func(message model.Message) bool { return message.Role == "tool" })
}
