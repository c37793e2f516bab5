package agent

import (
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

type verdict string

var verdicts = map[v1alpha1.ChildDisposition]choice[verdict]{
	v1alpha1.Accept:          {"accept", "it does its job; you can polish it yourself"},
	v1alpha1.RequestRevision: {"revise", "it has a real fault that the helper can mend from your critique"},
	v1alpha1.Reject:          {"reject", "it is useless, and another try would not help"},
}

// review judges each return in a call of its own, so that no prompt grows with the tree.
func (a *agent) review(ctx context.Context) (given []v1alpha1.Verdict, err error) {
	mask := a.input.Mask
	for _, part := range a.input.Parts {
		i := slices.IndexFunc(mask.Returns, func(r v1alpha1.VerdictMask) bool { return r.Child == part.Child })
		if i >= 0 {
			legal := slices.DeleteFunc(slices.Clone(mask.Returns[i].Dispositions), func(d v1alpha1.ChildDisposition) bool {
				return d == v1alpha1.RequestRevision && revisions(given) >= mask.MaxRevisions
			})
			verdict, err := a.judge(ctx, part, legal)
			if err != nil {
				return nil, err
			}
			if given = append(given, verdict); verdict.Disposition != v1alpha1.Accept {
				continue
			}
		}
		a.accepted = append(a.accepted, part)
	}
	return given, nil
}

func (a *agent) judge(ctx context.Context, part protocol.Part, legal []v1alpha1.ChildDisposition) (v1alpha1.Verdict, error) {
	if len(legal) == 1 {
		return v1alpha1.Verdict{Child: part.Child, Disposition: legal[0], Reason: "It fails its checks, and cannot be revised again."}, nil
	}
	options := make([]choice[verdict], len(legal))
	for i, disposition := range legal {
		options[i] = verdicts[disposition]
	}
	answer, err := ask[struct {
		Critique string
		Verdict  verdict
	}](ctx, a, promptFor(a, "review/"+string(part.Child), "review", reviewView{part, options}), form{name: "review", fields: []field{
		{name: "critique", hint: "one or two sentences: what works, and exactly what to change"},
		{name: "verdict", choices: names(options)},
	}})
	if err != nil {
		return v1alpha1.Verdict{}, err
	}
	chosen := slices.IndexFunc(options, func(o choice[verdict]) bool { return o.Name == answer.Verdict })
	return v1alpha1.Verdict{Child: part.Child, Disposition: legal[chosen], Reason: v1alpha1.Note(answer.Critique)}, nil
}

type reviewView struct {
	Part    protocol.Part
	Options []choice[verdict]
}

func revisions(given []v1alpha1.Verdict) (count int32) {
	for _, verdict := range given {
		if verdict.Disposition == v1alpha1.RequestRevision {
			count++
		}
	}
	return count
}

// judgeRules puts each rule to a critic that has seen nothing of how the text was made.
func (a *agent) judgeRules(ctx context.Context, draft *protocol.Draft) (rulings []validate.Ruling, err error) {
	rules := a.input.Terms.Checks.Rules
	if len(rules) == 0 || draft.CutOff || len(validate.Text(draft.Text, a.input.Terms)) > 0 {
		return nil, nil
	}
	for i, rule := range rules {
		answer, err := ask[struct{ Evidence, Finding string }](ctx, a, prompt{
			step:   fmt.Sprint("rule/", i),
			system: render("critic", struct{}{}),
			user:   render("rule", ruleView{Text: draft.Text, Rule: rule}),
		}, form{name: "ruling", fields: []field{
			{name: "evidence", hint: "one sentence: the passage that breaks the rule, or why none does"},
			{name: "finding", choices: oneOf("kept", "broken")},
		}})
		if isDeadEnd(err) {
			return rulings, nil // The draft is paid for. It goes in with the rule unjudged.
		} else if err != nil {
			return nil, err
		}
		rulings = append(rulings, validate.Ruling{Kept: answer.Finding == "kept", Reason: answer.Evidence})
	}
	return rulings, nil
}

type ruleView struct {
	Text string
	Rule v1alpha1.Statement
}
