package agent

import (
	"context"
	"fmt"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

type ruleView struct {
	Text string
	Rule v1alpha1.Statement
	// Partial means that the text is one stretch of a longer one.
	Partial bool
}

// judgeRules puts each rule to a critic that has seen nothing of how the draft
// was made. A rule is hard, so a text that does not fit the window is read whole, in stretches.
func (a *agent) judgeRules(ctx context.Context, draft *protocol.Draft) error {
	stretches := passage.Split(a.asRead(draft), a.input.Models[v1alpha1.Standard].ContextWindow*2/5)
	rules := a.input.Terms.Checks.Rules
	for i := len(draft.Rulings); i < len(rules); i++ {
		ruling := validate.Ruling{Kept: true}
		for at := 0; at < len(stretches) && ruling.Kept; at++ {
			answer, err := ask[struct{ Evidence, Finding string }](ctx, a, prompt{
				step: fmt.Sprintf("rule/%d/%d", i, at), class: v1alpha1.Standard, system: render("judge", struct{}{}),
				task: render("rule", ruleView{Text: stretches[at], Rule: rules[i], Partial: len(stretches) > 1}),
			}, form{name: "ruling", fields: []field{
				{name: "evidence", hint: "one sentence: the passage that breaks the rule, or why none does"},
				{name: "finding", choices: oneOf("kept", "broken")},
			}})
			if err != nil {
				return err
			}
			ruling = validate.Ruling{Kept: answer.Finding == "kept", Reason: answer.Evidence}
		}
		draft.Rulings = append(draft.Rulings, ruling)
	}
	return nil
}

// asRead is a draft as its reader will get it.
func (a *agent) asRead(draft *protocol.Draft) string {
	read := draft.Piece
	read.Pace = playbook.Pace(a.input.Terms, draft.Prose())
	return read.Markdown()
}
