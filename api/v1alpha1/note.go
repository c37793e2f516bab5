package v1alpha1

import (
	"fmt"
	"strings"
)

// Note is a short explanation. It may come from a model: treat it as text.
// +kubebuilder:validation:MaxLength=400
type Note string

// Title names a node's task in a few words. It may come from a model.
// +kubebuilder:validation:MaxLength=80
type Title string

// The limits are in bytes, so that Chinese text makes objects no larger than English.
const (
	maxNoteBytes  = 400
	maxTitleBytes = 80
)

// Notef formats a Note, shortened to fit.
func Notef(format string, args ...any) Note {
	return Note(Clip(fmt.Sprintf(format, args...), maxNoteBytes))
}

// NewTitle returns text as a Title, on one line and shortened to fit.
func NewTitle(text string) Title {
	return Title(Clip(strings.Join(strings.Fields(text), " "), maxTitleBytes))
}

// Clip shortens text to at most limit bytes of valid UTF-8, and marks the cut.
func Clip(text string, limit int) string {
	const ellipsis = "…"
	text = strings.ToValidUTF8(text, "")
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(ellipsis)], "") + ellipsis
}
