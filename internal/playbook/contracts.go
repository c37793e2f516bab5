package playbook

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/validate"
)

const (
	maxTaskBytes  = 2000
	maxNeighbours = 16
	// notesWords keeps notes short enough for a parent to read several.
	notesWords = 150
	// leeway is how many times too short a section may be. It only has to be
	// usable: the parent fits the whole to the real bounds.
	leeway = 4
	// passMark is the least score, out of five, for work that a parent can mend itself.
	passMark = 3
)

// Task is a model's request for one child.
type Task struct {
	v1alpha1.Schedule `json:",inline"`

	Path        v1alpha1.NodePath    `json:"path"`
	Title       string               `json:"title"`
	Task        string               `json:"task"`
	Deliverable v1alpha1.Deliverable `json:"deliverable"`
}

// Offer stores terms, and picks out what the kernel enforces of them.
func Offer(terms v1alpha1.Terms) (v1alpha1.Offer, document.Body) {
	body := document.Terms.Encode(terms)
	offer := v1alpha1.Offer{
		Digest: body.Digest, Title: terms.Goal.Title, Authority: terms.Authority, OnFailure: terms.OnFailure,
		Conflict: validate.Conflict(terms.Checks),
	}
	for _, criterion := range terms.Criteria {
		offer.MinimumScores = append(offer.MinimumScores, criterion.Minimum)
	}
	return offer, body
}

// Division is a model's request for children.
type Division struct {
	Tasks     []Task
	Group     v1alpha1.Group
	Rationale v1alpha1.Note
	// Words is the length that the tasks share. Zero means the parent's.
	Words int32
	// Extends means that the sections join others which are accepted already.
	Extends bool
}

// Divide writes the contract of each task. The model says what each child is
// for; all that binds the child comes from the parent's own terms and authority.
func Divide(parent v1alpha1.Terms, authority v1alpha1.Authority, division Division) []v1alpha1.Terms {
	var outline []v1alpha1.NodePath
	var siblings []v1alpha1.Neighbour
	var weights int32
	for _, task := range division.Tasks {
		siblings = append(siblings, v1alpha1.Neighbour{Path: task.Path, Title: v1alpha1.NewTitle(task.Title)})
		weights += task.Weight
		if task.isSectionOf(parent) && !division.Extends {
			outline = append(outline, task.Path)
		}
	}
	words := cmp.Or(division.Words, parent.TargetWords)
	if len(division.Tasks) == 1 && division.Words == 0 {
		words /= 2 // A task as long as its parent's would only be divided again.
	}

	children := make([]v1alpha1.Terms, len(division.Tasks))
	for i, task := range division.Tasks {
		neighbours := slices.Concat(siblings[:i], siblings[i+1:], parent.Forbids)
		child := inherit(parent)
		child.Goal = v1alpha1.GoalSpec{Title: siblings[i].Title, Statement: v1alpha1.Clip(task.Task, maxTaskBytes)}
		child.Rationale, child.Owns, child.MustRead = division.Rationale, task.Path, task.DependsOn
		child.TargetWords = min(words, notesWords)
		if task.isSectionOf(parent) {
			child.Deliverable, child.Outline = v1alpha1.Section, outline
			child.TargetWords = words * task.Weight / weights
			if division.Group.Policy == v1alpha1.FirstValid { // They are alternatives, and each has to stand alone.
				child.Outline, child.TargetWords, neighbours = []v1alpha1.NodePath{task.Path}, words, parent.Forbids
			}
			child.Checks.Length = v1alpha1.Length{Min: min(parent.Checks.Length.Min, child.TargetWords/leeway), Max: parent.Checks.Length.Max}
		}
		child.Forbids = neighbours[:min(len(neighbours), maxNeighbours)]
		child.Authority = authorityFor(child.Deliverable, authority)
		children[i] = child
	}
	return children
}

// inherit starts the terms of a child that writes notes.
func inherit(parent v1alpha1.Terms) v1alpha1.Terms {
	child := v1alpha1.Terms{
		Brief:       parent.Brief,
		Deliverable: v1alpha1.Notes,
		Checks:      v1alpha1.Constraints{MustNotInclude: parent.Checks.MustNotInclude},
		Criteria:    []v1alpha1.Criterion{{Name: "task", Question: "How well does it do its task, for this audience?", Minimum: passMark}},
		Evidence:    parent.Evidence,
		Language:    parent.Language,
		Behaviour:   parent.Behaviour,
		MustReport:  []v1alpha1.Statement{"a fact that you needed and did not have"},
		OnFailure: []v1alpha1.ReturnReason{
			v1alpha1.ReturnContractChallenge, v1alpha1.ReturnDependencyBlocked, v1alpha1.ReturnBudget, v1alpha1.ReturnEscalation, v1alpha1.ReturnRisk,
		},
	}
	if parent.Evidence == v1alpha1.FromSources {
		child.Criteria = append(child.Criteria, v1alpha1.Criterion{Name: "facts", Question: "How well do its facts agree with the background?", Minimum: passMark})
	}
	return child
}

// authorityFor passes on the parent's authority, and names the capability that
// the deliverable requires. The kernel refuses it if the parent lacks that.
func authorityFor(deliverable v1alpha1.Deliverable, parent v1alpha1.Authority) v1alpha1.Authority {
	required := CapabilityFor(deliverable)
	inherited := slices.DeleteFunc(slices.Clone(parent.Capabilities), func(c v1alpha1.Capability) bool { return c == required || c == v1alpha1.Compose })
	return v1alpha1.Authority{Capabilities: append([]v1alpha1.Capability{required}, inherited...), Tools: parent.Tools}
}

// CapabilityFor is what it takes to write a deliverable.
func CapabilityFor(deliverable v1alpha1.Deliverable) v1alpha1.Capability {
	if deliverable == v1alpha1.Notes {
		return v1alpha1.Gather
	}
	return v1alpha1.Compose
}

// Amend answers a challenge with a new version of the terms, which cannot be challenged again.
func Amend(terms v1alpha1.Terms, clarification v1alpha1.Note) v1alpha1.Terms {
	terms.Clarification = cmp.Or(clarification, terms.Clarification)
	terms.OnFailure = slices.DeleteFunc(slices.Clone(terms.OnFailure), func(r v1alpha1.ReturnReason) bool { return r == v1alpha1.ReturnContractChallenge })
	return terms
}

// isSectionOf is false under a parent that owes notes, whose parts are notes too.
func (t Task) isSectionOf(parent v1alpha1.Terms) bool {
	return t.Deliverable == v1alpha1.Section && parent.Deliverable != v1alpha1.Notes
}
