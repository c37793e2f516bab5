package agent

import (
	"context"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

const allEarlier = "all earlier parts"

// The times to choose from. Zero is none in particular.
var (
	deadlines = numbers(300, 900, 120, 30)
	timeouts  = numbers(0, 900, 300, 120)
)

// schedule asks when each task is to start, and when the node is to look at their returns.
func (a *agent) schedule(ctx context.Context) error {
	tasks := a.submission.Tasks
	var earlier []v1alpha1.NodePath // A part can wait only for these, so no cycle is on offer.
	for _, part := range a.waitable() {
		earlier = append(earlier, part.Child)
	}
	fields := []field{
		{name: "policy", choices: oneOf(v1alpha1.All, v1alpha1.Streaming, v1alpha1.Quorum, v1alpha1.FirstValid, v1alpha1.Deadline)},
		{name: "quorum", choices: between(1, int32(len(tasks)))}, //nolint:gosec // At most 16.
		{name: "seconds", choices: deadlines},
	}
	for i, task := range tasks {
		fields = append(fields, field{name: partKey(i), fields: []field{
			{name: "after", choices: slices.Concat(oneOf(noOne), oneOf(earlier...), oneOf(allEarlier))},
			{name: "priority", choices: between(0, 2)},
			{name: "timeoutSeconds", choices: timeouts},
		}})
		earlier = append(earlier, task.Path)
	}
	answer, err := ask[planForm](ctx, a, promptFor(a, "schedule", "schedule", tasks), form{name: "schedule", fields: fields})
	if err != nil {
		return err
	}

	for i := range tasks {
		place := fieldOf[struct {
			After                    v1alpha1.NodePath
			Priority, TimeoutSeconds int32
		}](answer, partKey(i))
		tasks[i].Priority, tasks[i].TimeoutSeconds = place.Priority, place.TimeoutSeconds
		for _, path := range earlier[:len(earlier)-len(tasks)+i] {
			if (place.After == allEarlier || place.After == path) && !slices.Contains(tasks[i].DependsOn, path) {
				tasks[i].DependsOn = append(tasks[i].DependsOn, path)
			}
		}
	}
	group := &a.submission.Group
	switch group.Policy = fieldOf[v1alpha1.GroupPolicy](answer, "policy"); group.Policy {
	case v1alpha1.Quorum:
		group.Quorum = fieldOf[int32](answer, "quorum")
	case v1alpha1.Deadline:
		group.Seconds = fieldOf[int32](answer, "seconds")
	default:
	}
	return nil
}
