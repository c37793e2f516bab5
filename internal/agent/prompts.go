package agent

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

//go:embed prompts/*.tmpl
var promptFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{"inert": inert}).ParseFS(promptFiles, "prompts/*.tmpl"))

// view is what a template sees. Step holds what is particular to it.
type view[T any] struct {
	*protocol.Input
	Accepted []protocol.Part
	Step     T
}

// promptFor lays a call out from the most stable text to the least, so that
// providers' prefix caches hit: the run, its sources, the node's work, the step.
func promptFor[T any](a *agent, step, name string, particulars T) prompt {
	data := view[T]{Input: a.input, Accepted: a.accepted, Step: particulars}
	return prompt{
		step:     step,
		system:   render("system", data),
		material: []string{render("sources", data), render("work", data)},
		task:     render(name, data),
	}
}

func render[T any](name string, data T) string {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name+".tmpl", data); err != nil {
		panic(fmt.Sprintf("the built-in prompt %s is broken: %v", name, err))
	}
	return strings.TrimSpace(text.String())
}

// Language is the language to write in, as the model is told it.
func (v view[T]) Language() string {
	if v.Terms.Language == "" {
		return "the language of the request"
	}
	if name := display.English.Tags().Name(language.Make(v.Terms.Language)); name != "" {
		return name
	}
	return v.Terms.Language
}

// Unit is what a length is counted in.
func (v view[T]) Unit() string {
	if validate.IsCJKLanguage(v.Terms.Language) || v.Terms.Language == "" && validate.MostlyCJK(v.Brief.Goal) {
		return "characters"
	}
	return "words"
}

// IsFirst and IsLast place the node's section in its parent's outline.
func (v view[T]) IsFirst() bool { return slices.Index(v.Terms.Outline, v.Node) == 0 }
func (v view[T]) IsLast() bool {
	return slices.Index(v.Terms.Outline, v.Node) == len(v.Terms.Outline)-1
}

// Paragraphs restates a length in a unit that models can count.
func (view[T]) Paragraphs(words int32) int32 {
	const wordsEach = 70
	return max((words+wordsEach/2)/wordsEach, 1)
}

var materialTags = regexp.MustCompile(`(?i)<(\s*/?\s*(?:source|part|draft|text)\b)`)

// inert keeps material from closing the tag that marks it as material.
func inert(material string) string {
	return materialTags.ReplaceAllString(strings.TrimSpace(material), "&lt;$1")
}
