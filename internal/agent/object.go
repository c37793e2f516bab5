package agent

import (
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/protocol"
)

var objections = map[v1alpha1.ReturnReason]string{
	v1alpha1.ReturnContractChallenge: "the assignment is unclear, contradicts itself, or cannot be checked",
	v1alpha1.ReturnDependencyBlocked: "you cannot start without the finished work of another part",
	v1alpha1.ReturnBudget:            "you need a larger budget, to have helpers",
	v1alpha1.ReturnEscalation:        "the request cannot be met as it stands, and a person has to decide",
	v1alpha1.ReturnRisk:              "going on could do harm",
}

// objections lists the reasons, other than being done, that the node may return for.
func (a *agent) objections() (options []choice[v1alpha1.ReturnReason]) {
	for _, reason := range a.input.Mask.Reasons {
		if when, listed := objections[reason]; listed && (reason != v1alpha1.ReturnDependencyBlocked || len(a.awaitable()) > 0) {
			options = append(options, choice[v1alpha1.ReturnReason]{reason, when})
		}
	}
	return options
}

// awaitable lists the neighbours whose work the node does not have.
func (a *agent) awaitable() (paths []v1alpha1.NodePath) {
	for _, neighbour := range a.input.Terms.Forbids {
		if !slices.ContainsFunc(a.input.Inputs, func(input *protocol.Writing) bool { return input.Producer == neighbour.Path }) {
			paths = append(paths, neighbour.Path)
		}
	}
	return paths
}

// waiver is one hard constraint that the root can ask to be let off.
type waiver struct {
	choice[string]
	constraint v1alpha1.Constraints
}

func (a *agent) waivers() []waiver {
	list, checks := []waiver{{choice: choice[string]{"nothing", "keep every constraint"}}}, a.input.Terms.Checks
	add := func(when string, constraint v1alpha1.Constraints) {
		list = append(list, waiver{choice[string]{fmt.Sprint("constraint", len(list)), when}, constraint})
	}
	for i, rule := range checks.Rules {
		add(string(rule), v1alpha1.Constraints{Rules: checks.Rules[i : i+1]})
	}
	for i, phrase := range checks.MustInclude {
		add(fmt.Sprintf("must include %q", phrase), v1alpha1.Constraints{MustInclude: checks.MustInclude[i : i+1]})
	}
	for i, phrase := range checks.MustNotInclude {
		add(fmt.Sprintf("must not include %q", phrase), v1alpha1.Constraints{MustNotInclude: checks.MustNotInclude[i : i+1]})
	}
	if checks.Length != (v1alpha1.Length{}) {
		add("the length", v1alpha1.Constraints{Length: checks.Length})
	}
	if checks.Duration != (v1alpha1.Duration{}) {
		add("the duration", v1alpha1.Constraints{Duration: checks.Duration})
	}
	return list
}

type objectionView struct {
	Problem v1alpha1.Note
	Options []choice[v1alpha1.ReturnReason]
	Waivers []choice[string]
}

// object returns to the parent with an appeal. The root's can propose a change to the intent.
func (a *agent) object(ctx context.Context, problem v1alpha1.Note) error {
	mask, shown := a.input.Mask, objectionView{Problem: problem, Options: a.objections()}
	fields := []field{{name: "explanation", hint: "one or two sentences: the problem, and what would solve it"}, {name: "kind", choices: names(shown.Options)}}
	if slices.Contains(mask.Reasons, v1alpha1.ReturnDependencyBlocked) && len(a.awaitable()) > 0 {
		fields = append(fields, field{name: "needs", choices: oneOf(a.awaitable()...)})
	}
	if slices.Contains(mask.Reasons, v1alpha1.ReturnBudget) {
		fields = append(fields, field{name: "gain", choices: between(1, kernel.MaxGain)})
	}
	waivers := a.waivers()
	if a.input.Node == v1alpha1.RootPath {
		for _, option := range waivers {
			shown.Waivers = append(shown.Waivers, option.choice)
		}
		fields = append(fields, field{name: "waive", choices: names(shown.Waivers)}, field{name: "goal", hint: "a better request, or an empty string"})
	}
	answer, err := ask[struct {
		Explanation v1alpha1.Note
		Kind        v1alpha1.ReturnReason
		Needs       v1alpha1.NodePath
		Gain        int32
		Waive, Goal string
	}](ctx, a, promptFor(a, "object", "object", shown), form{name: "objection", fields: fields})

	appeal := &v1alpha1.Appeal{Reason: answer.Kind}
	switch waived := slices.IndexFunc(waivers, func(w waiver) bool { return w.Name == answer.Waive }); {
	case answer.Kind == v1alpha1.ReturnDependencyBlocked:
		appeal.Needs = answer.Needs
	case answer.Kind == v1alpha1.ReturnBudget:
		appeal.TopUp = &v1alpha1.TopUp{Amount: mask.TopUp, ExpectedGain: answer.Gain}
	case answer.Kind == v1alpha1.ReturnEscalation && waived >= 0:
		a.submission.Change = &v1alpha1.IntentChange{Goal: answer.Goal, Waive: waivers[waived].constraint}
	}
	a.submission.Action, a.submission.Reason, a.submission.Appeal = v1alpha1.Return, answer.Explanation, appeal
	return err
}
