package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/playbook"
)

const (
	newHelper  = "new"
	noOne      = "none"
	allEarlier = "all earlier parts"
)

// The lengths and times to choose from. Zero is none in particular.
var (
	lengths   = numbers(0, 150, 300, 600, 1200, 2500, 5000)
	deadlines = numbers(300, 900, 120, 30)
	timeouts  = numbers(0, 900, 300, 120)
)

// planForm is an outline or a schedule. Its parts have numbered keys, which fix
// their count without the item-count keywords that some strict servers refuse.
type planForm map[string]json.RawMessage

func partKey(i int) string { return fmt.Sprint("part", i+1) }

// fieldOf reads a value that the form has checked. One that was not asked for is zero.
func fieldOf[T any](form planForm, name string) (value T) {
	_ = json.Unmarshal(form[name], &value)
	return value
}

type outlineView struct {
	Count   int32
	Replans bool
}

// plan asks for a graph patch. Most plans are an outline alone; the schedule is
// a second call, made only if the model wants more than "all at once".
func (a *agent) plan(ctx context.Context, decided decision) error {
	count, replans := min(max(decided.Helpers, 1), a.helpersFor(decided.Action)), decided.Action == replan
	outline, err := ask[planForm](ctx, a, promptFor(a, "outline", "outline", outlineView{count, replans}), a.outlineForm(count, replans))
	if err != nil {
		return err
	}
	var helpers []v1alpha1.NodePath
	for i := range int(count) {
		task := fieldOf[struct {
			playbook.Task
			Helper v1alpha1.NodePath
		}](outline, partKey(i))
		a.submission.Tasks, helpers = append(a.submission.Tasks, task.Task), append(helpers, task.Helper)
	}
	for i, path := range assign(a.input.Node, a.input.Mask, helpers) {
		a.submission.Tasks[i].Path = path
	}
	a.submission.Words = fieldOf[int32](outline, "length")
	if target := a.input.Terms.TargetWords; target > 0 && len(a.sections()) > 0 {
		a.submission.Words = max(target-a.wordsAtHand(), target/(count+int32(len(a.sections())))) //nolint:gosec // At most 16.
	}
	if fieldOf[string](outline, "schedule") == "custom" {
		return a.schedule(ctx)
	}
	return nil
}

// assign gives each task the helper asked for, if that one is free, and
// otherwise a new one or, when no more can be had, any that is free.
func assign(node v1alpha1.NodePath, mask v1alpha1.Mask, asked []v1alpha1.NodePath) []v1alpha1.NodePath {
	paths, free := make([]v1alpha1.NodePath, len(asked)), slices.Clone(mask.Replaceable)
	for i, helper := range asked {
		if at := slices.Index(free, helper); at >= 0 {
			paths[i], free = helper, slices.Delete(free, at, at+1)
		}
	}
	var added int32
	for i := range paths {
		switch {
		case paths[i] != "":
		case added < mask.MaxChildren:
			added++
			paths[i] = node.Child(mask.Spawned + added)
		default:
			paths[i], free = free[len(free)-1], free[:len(free)-1]
		}
	}
	return paths
}

func (a *agent) outlineForm(count int32, replans bool) form {
	mask := a.input.Mask
	deliverables := slices.DeleteFunc([]v1alpha1.Deliverable{v1alpha1.Section, v1alpha1.Notes}, func(d v1alpha1.Deliverable) bool {
		return !slices.Contains(mask.Authority.Capabilities, playbook.CapabilityFor(d))
	})
	part := []field{
		{name: "title", hint: "two or three words"},
		{name: "task", hint: "one sentence: what to cover"},
		{name: "deliverable", choices: oneOf(deliverables...)},
		{name: "weight", choices: between(1, kernel.MaxWeight)},
	}
	if replans {
		helpers := oneOf(mask.Replaceable...)
		if mask.MaxChildren > 0 {
			helpers = append(helpers, oneOf(newHelper)...)
		}
		part = append(part, field{name: "helper", choices: helpers})
	}
	var fields []field
	if a.input.Terms.TargetWords == 0 {
		fields = append(fields, field{name: "length", choices: lengths})
	}
	for i := range int(count) {
		fields = append(fields, field{name: partKey(i), fields: part})
	}
	return form{name: "outline", fields: append(fields, field{name: "schedule", choices: oneOf("default", "custom")})}
}

func (a *agent) schedule(ctx context.Context) error {
	tasks := a.submission.Tasks
	// A part can wait for an earlier one, or for accepted work that cannot lead back to it. So no cycle is on offer.
	var earlier []v1alpha1.NodePath
	for _, part := range a.accepted {
		retasked := slices.ContainsFunc(tasks, func(task playbook.Task) bool { return task.Path == part.Child })
		if !retasked && (a.submission.Action != v1alpha1.Replan || len(part.Terms.MustRead) == 0) {
			earlier = append(earlier, part.Child)
		}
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
		switch place.After {
		case noOne:
		case allEarlier:
			tasks[i].DependsOn = earlier[:len(earlier)-len(tasks)+i]
		default:
			tasks[i].DependsOn = []v1alpha1.NodePath{place.After}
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
