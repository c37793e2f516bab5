package agent

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
)

// nextSteps is the part of a fixed graph that can start now.
func (a *agent) nextSteps() (tasks []playbook.Task) {
	input := a.input
	if input.Node != v1alpha1.RootPath || input.Draft != nil {
		return nil
	}
	find := func(parts []protocol.Part, step v1alpha1.Identifier) int {
		return slices.IndexFunc(parts, func(part protocol.Part) bool { return part.Terms.Goal.Title == v1alpha1.Title(step) })
	}
	for _, step := range input.Book.Graph {
		task := playbook.Task{Path: input.Node.Child(input.Mask.Spawned + int32(len(tasks)) + 1), Title: string(step.Name), Task: string(step.Task), Type: step.Type} //nolint:gosec // At most 16.
		for _, earlier := range step.After {
			if i := find(a.accepted, earlier); i >= 0 {
				task.DependsOn = append(task.DependsOn, a.accepted[i].Child)
			}
		}
		if task.Weight = 1; find(input.Parts, step.Name) < 0 && len(task.DependsOn) == len(step.After) && len(tasks) < int(input.Mask.MaxChildren) {
			tasks = append(tasks, task)
		}
	}
	return tasks
}
