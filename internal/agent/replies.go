package agent

import (
	"regexp"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
)

// The parts of a line that a model says to its user before the text. Without assent it has to name the text and end in a colon.
const (
	assent    = `(sure|certainly|of course|okay|absolutely|thank you|i.ve (added|revised|rewritten)|好的|当然)[^\n]{0,200}?\s*`
	handsOver = `(here is|here.s|以下是|下面是)[^\n]{0,60}(script|draft|version|section|passage|notes|(revised|updated) text|脚本|稿|版本)[^\n]{0,60}[:：]`
	handsBack = `(here it is:|here( is|.s) (your response:|how i.d write it:|(my|your) revised (version|script|draft)[^\n]*\n))`
)

var (
	fenced     = regexp.MustCompile("(?s)^```[a-z]*\n(.*)\n```$")
	echoedTags = regexp.MustCompile(`(?m)^</?(draft|part|source|text|example)\b[^>\n]*>\n?|^\[…\][ \t]*(\n|$)`)
	preamble   = regexp.MustCompile(`(?i)^(?:(` + assent + `)?` + handsOver + `|` + assent + handsBack + `)\s*\n`)
	toEditor   = regexp.MustCompile(`(?m)^[#*\s]*TO THE EDITOR[:*\s]*$`)
	remarkLine = regexp.MustCompile(`(?m)^[-*\s]*(\w+)\**[:：]\**[ \t]*(\S.*)$`)
	// lastRemarks is a closing run of remarks, in a paragraph of its own.
	lastRemarks = regexp.MustCompile(`(?i)\n[ \t\r]*(\n[-*_ \t]*(gap|assumption|risk|evidence|suggestion|reconsider|to the editor)[*_]*:.*\s*)+$`)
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

// withHeading supplies the heading that a small model leaves out before its remarks. They would be read to the audience.
func withHeading(text string) string {
	if toEditor.MatchString(text) {
		return text
	}
	return lastRemarks.ReplaceAllString(text, "\nTO THE EDITOR$0")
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
