package playbook

import (
	"cmp"

	"ramify.dev/ramify/api/v1alpha1"
)

const (
	maxTaskBytes = 2000
	// notesWords keeps notes short enough for a parent to read several.
	notesWords = 150
	// leeway is how many times too short a section may be. It only
	// has to be usable: the parent fits the whole to the real bounds.
	leeway = 4
)

// Task is a model's request for one child.
type Task struct {
	Title       string               `json:"title"`
	Task        string               `json:"task"`
	Deliverable v1alpha1.Deliverable `json:"deliverable"`
	Weight      int32                `json:"weight"`
}

// Divide writes the contract of each task. The model says what each child is
// for; all that binds the child comes from the parent's own terms.
func Divide(parent v1alpha1.Terms, tasks []Task) []v1alpha1.Terms {
	var outline []v1alpha1.Title
	var weights int32
	for _, task := range tasks {
		if task.isSectionOf(parent) {
			outline = append(outline, v1alpha1.NewTitle(task.Title))
			weights += task.Weight
		}
	}

	children := make([]v1alpha1.Terms, len(tasks))
	var position int32
	for i, task := range tasks {
		child := v1alpha1.Terms{
			Brief:       parent.Brief,
			Goal:        v1alpha1.GoalSpec{Title: v1alpha1.NewTitle(task.Title), Statement: v1alpha1.Clip(task.Task, maxTaskBytes)},
			Deliverable: v1alpha1.Notes,
			TargetWords: min(cmp.Or(parent.TargetWords, notesWords), notesWords),
			Checks:      v1alpha1.Constraints{MustNotInclude: parent.Checks.MustNotInclude},
		}
		if task.isSectionOf(parent) {
			position++
			child.Deliverable, child.Outline, child.Position = v1alpha1.Section, outline, position
			child.Language = parent.Language
			child.TargetWords = parent.TargetWords * task.Weight / weights
			child.Checks.Length = v1alpha1.Length{Min: child.TargetWords / leeway, Max: parent.Checks.Length.Max}
		}
		children[i] = child
	}
	return children
}

// isSectionOf is false under a parent that owes notes, whose parts are notes too.
func (t Task) isSectionOf(parent v1alpha1.Terms) bool {
	return t.Deliverable == v1alpha1.Section && parent.Deliverable != v1alpha1.Notes
}
