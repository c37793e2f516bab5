package protocol

import (
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/quality"
	"ramify.dev/ramify/internal/validate"
)

// Writing is a version of work with its content.
type Writing struct {
	v1alpha1.Work

	// Body is the work as a person reads it.
	Body    string `json:"body"`
	Content Annex  `json:"content"`
	Report  Report `json:"report,omitempty"`
}

// AnnexFormat is how an Annex is stored.
const AnnexFormat document.Format[Annex] = "ramify.dev/annex/v1"

// Annex is all of a version that its body does not show.
type Annex struct {
	piece.Piece

	// RestsOn is the prose that it uses, and every item that its dependency edges lead to.
	RestsOn    []v1alpha1.Ref      `json:"restsOn,omitempty"`
	Rulings    []validate.Ruling   `json:"rulings,omitempty"`
	Evaluation *quality.Evaluation `json:"evaluation,omitempty"`
	Trace      Trace               `json:"trace,omitzero"`
}

// Ref addresses the whole version.
func (w *Writing) Ref() v1alpha1.Ref { return v1alpha1.Ref{Producer: w.Producer, Version: w.Version} }

// RefTo addresses one of its items.
func (w *Writing) RefTo(item piece.Item) v1alpha1.Ref {
	return v1alpha1.Ref{Producer: w.Producer, Version: w.Version, Item: item.ID()}
}

// Standing lists the items that have not been refuted.
func (w *Writing) Standing() []piece.Item {
	return slices.DeleteFunc(slices.Clone(w.Content.Items), func(item piece.Item) bool { return !slices.Contains(w.Items, item.ID()) })
}

// Find returns the item that ref addresses, if it is in this version.
func (w *Writing) Find(ref v1alpha1.Ref) (piece.Item, bool) {
	if i := slices.IndexFunc(w.Content.Items, func(item piece.Item) bool { return ref.Producer == w.Producer && item.ID() == ref.Item }); i >= 0 {
		return w.Content.Items[i], true
	}
	return piece.Item{}, false
}

// Aim is the work as a GoalSpec holds it.
func (w *Writing) Aim() string {
	const maxAimBytes = 4000
	var items []string
	for _, item := range w.Standing() {
		items = append(items, item.String())
	}
	return v1alpha1.Clip(strings.Join(items, " "), maxAimBytes)
}

// Trace is how an attempt worked.
type Trace struct {
	Profile playbook.ExecutionProfile `json:"profile"`
	// Referral is set if, with the draft in hand, a rule then called for a person.
	Referral *v1alpha1.ModeChoice `json:"referral,omitempty"`
	// Searches are the queries that it put to its tool.
	Searches []string `json:"searches,omitempty"`
	// Manifest is the ContextManifest: what each call was shown, besides the
	// request, the contract and the hard constraints, which are always there.
	Manifest []Context `json:"manifest,omitempty"`
}

// Context names the material of one call.
type Context struct {
	Step       string              `json:"step"`
	ModelClass v1alpha1.ModelClass `json:"modelClass"`
	Whole      []string            `json:"whole,omitempty"`
	InPart     []string            `json:"inPart,omitempty"`
	LeftOut    []string            `json:"leftOut,omitempty"`
}
