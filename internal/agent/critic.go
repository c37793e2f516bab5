package agent

import (
	"context"
	"fmt"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/validate"
)

type ruleView struct {
	Text string
	Rule v1alpha1.Statement
}

// judgeRules puts each rule to a critic that has seen nothing of how the draft
// was made. A draft that fails a check by code is not worth its cost.
func (a *agent) judgeRules(ctx context.Context) error {
	draft, rules := a.submission.Draft, a.input.Terms.Checks.Rules
	if len(rules) == 0 || draft.CutOff || len(validate.Text(draft.Text, a.input.Terms)) > 0 {
		return nil
	}
	for i, rule := range rules {
		answer, err := ask[struct{ Evidence, Finding string }](ctx, a, prompt{
			step:   fmt.Sprint("rule/", i),
			system: render("critic", struct{}{}),
			task:   render("rule", ruleView{Text: draft.Text, Rule: rule}),
		}, form{name: "ruling", fields: []field{
			{name: "evidence", hint: "one sentence: the passage that breaks the rule, or why none does"},
			{name: "finding", choices: oneOf("kept", "broken")},
		}})
		if isDeadEnd(err) {
			return nil // The draft is paid for. It goes in with the rule unjudged.
		} else if err != nil {
			return err
		}
		draft.Rulings = append(draft.Rulings, validate.Ruling{Kept: answer.Finding == "kept", Reason: answer.Evidence})
	}
	return nil
}
