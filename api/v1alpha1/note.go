package v1alpha1

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Note is a short explanation. It may come from a model: treat it as text.
// +kubebuilder:validation:MaxLength=400
type Note string

// Title names a node's task in a few words. It may come from a model.
// +kubebuilder:validation:MaxLength=80
type Title string

// The limits are in bytes of JSON, so that no text makes an object larger than English does.
const (
	maxNoteBytes  = 400
	maxTitleBytes = 80
)

// Notef formats a Note, on one line and shortened to fit.
func Notef(format string, args ...any) Note {
	return Note(Clip(fmt.Sprintf(format, args...), maxNoteBytes))
}

// NewTitle returns text as a Title, on one line and shortened to fit.
func NewTitle(text string) Title { return Title(Clip(text, maxTitleBytes)) }

// Clip puts text on one line, and shortens it to at most limit bytes of JSON.
func Clip(text string, limit int) string {
	const ellipsis = "…"
	text = strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " ")
	size, fits := 0, 0
	for i, r := range text {
		if size <= limit-len(ellipsis) {
			fits = i
		}
		if size += encodedSize(r); size > limit {
			return text[:fits] + ellipsis
		}
	}
	return text
}

func encodedSize(r rune) int {
	switch {
	case r < ' ' || r == '<' || r == '>' || r == '&':
		return len(`\u0000`)
	case r == '"' || r == '\\':
		return 2
	}
	return utf8.RuneLen(r)
}
