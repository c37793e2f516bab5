package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/quality"
)

const itself = "the text itself"

type criticView struct {
	Critic v1alpha1.Critic
	// Habits are the rules of the critics' traits.
	Habits     []v1alpha1.Statement
	Calibrated bool
	MayBlame   bool
}

// evaluate puts a draft to each critic that the Playbook routes it to. A critic sees what
// was asked for and what was made: none of the writer's prompts, drafts or feedback, and no other critic.
func (a *agent) evaluate(ctx context.Context, draft *protocol.Draft) error {
	if draft.Evaluation != nil || len(a.profile().Critics) == 0 {
		return nil
	}
	evaluation := &quality.Evaluation{PassMark: a.input.Book.PassMark}
	for _, critic := range a.input.Book.Critics {
		if slices.Contains(a.profile().Critics, critic.Name) {
			finding, err := a.critique(ctx, draft, critic)
			if err != nil {
				return err
			}
			evaluation.Findings = append(evaluation.Findings, finding)
			draft.Evaluation = evaluation
		}
	}
	blamesUpstream := slices.ContainsFunc(evaluation.Complaints(), func(complaint quality.Finding) bool { return complaint.Blames != nil })
	if evaluation.IsSplit() && !blamesUpstream && !a.input.Terms.Alternative {
		return a.settleSplit(ctx, draft)
	}
	return nil
}

// criticPrompt ends with what differs between critics, so that they share a cached prefix.
func (a *agent) criticPrompt(step, task string, class v1alpha1.ModelClass, draft *protocol.Draft) prompt {
	material := a.sourceBlocks(a.asRead(draft))
	for _, work := range a.usedBy(draft) {
		b := workBlock(work, "source", fmt.Sprintf(" kind=%q", work.Type), nil)
		b.turn = backgroundTurn
		material = append(material, b)
	}
	text := proseBlock("the text", "text", "", a.asRead(draft), supporting)
	return prompt{step: step, class: cmp.Or(class, v1alpha1.Standard), system: render("critic", viewOf(a, struct{}{})), material: append(material, text), task: task}
}

// usedBy is the material that a draft depends on, cut down to the items that it uses.
func (a *agent) usedBy(draft *protocol.Draft) (used []*protocol.Writing) {
	edges := draft.Edges()
	for _, work := range a.builtOn() {
		narrowed := *work
		narrowed.Items = nil
		for _, item := range work.Standing() {
			if slices.ContainsFunc(edges, func(edge v1alpha1.Ref) bool { return edge.Producer == work.Producer && edge.Item == item.ID() }) {
				narrowed.Items = append(narrowed.Items, item.ID())
			}
		}
		if narrowed.Items != nil {
			used = append(used, &narrowed)
		}
	}
	return used
}

func (a *agent) critique(ctx context.Context, draft *protocol.Draft, critic v1alpha1.Critic) (quality.Finding, error) {
	var scores []field
	for _, dimension := range critic.Scores {
		scores = append(scores, field{name: string(dimension), choices: numbers(5, 4, 3, 2, 1)})
	}
	fields := []field{{name: "advice", hint: "one sentence: the change that would help most"}, {name: "scores", fields: scores}}
	upstream, calibration := labelsOf(a.usedBy(draft)), a.calibration(critic)
	if len(upstream) > 0 {
		fields = append(fields, field{name: "fault", choices: append(oneOf(itself), upstream.literals()...)})
	}
	shown := criticView{Critic: critic, Habits: a.input.Book.Rules(a.profile().CriticTraits), Calibrated: len(calibration) > 0, MayBlame: len(upstream) > 0}
	p := a.criticPrompt("critic/"+string(critic.Name), render("critique", viewOf(a, shown)), critic.ModelClass, draft)
	p.material = append(p.material, calibration...)
	answer, err := ask[struct {
		Advice v1alpha1.Note
		Scores map[v1alpha1.Dimension]v1alpha1.Score
		Fault  string
	}](ctx, a, p, form{name: "critique", fields: fields})

	finding := quality.Finding{Critic: critic.Name, Scores: answer.Scores, Advice: v1alpha1.Notef("%s", answer.Advice)}
	if blamed := upstream.in(answer.Fault); len(blamed) > 0 {
		finding.Blames = &blamed[0]
	}
	return finding, err
}

// calibration is the examples that the team has scored on a critic's dimensions. One with no scores shows what fits the account.
func (a *agent) calibration(critic v1alpha1.Critic) (blocks []block) {
	for i, example := range a.input.Examples() {
		var attributes string
		for _, dimension := range critic.Scores {
			if score := example.Scores[dimension]; score > 0 {
				attributes += fmt.Sprintf(" %s=\"%d\"", dimension, score)
			}
		}
		if attributes != "" && example.Why != "" {
			attributes += fmt.Sprintf(" why=%q", inert(string(example.Why)))
		}
		if attributes != "" {
			blocks = append(blocks, proseBlock(fmt.Sprint("scored example ", i+1), "example", attributes, example.Text, supporting))
		} else if len(example.Scores) == 0 && slices.Contains(critic.Scores, v1alpha1.AccountFit) {
			blocks = append(blocks, proseBlock(fmt.Sprint("example ", i+1), "example", "", example.Text, optional))
		}
	}
	return blocks
}

type splitView struct {
	Findings []quality.Finding
	Options  []choice[quality.Outcome]
}

// settleSplit asks the meta reviewer. It may call for a person once a revision has failed to end the disagreement.
func (a *agent) settleSplit(ctx context.Context, draft *protocol.Draft) error {
	options := []choice[quality.Outcome]{{quality.Revise, "the complaint is fair, and a revision can meet it"}, {quality.Pass, "the complaint is mistaken, or too small to matter"}}
	if earlier := a.input.Draft; earlier != nil && earlier.Content.Evaluation != nil && earlier.Content.Evaluation.Meta != nil {
		options = append(options, choice[quality.Outcome]{quality.AskPerson, "they disagreed on the last draft too, and it is a matter of taste"})
	}
	p := a.criticPrompt("meta", render("meta", viewOf(a, splitView{draft.Evaluation.Findings, options})), v1alpha1.Strong, draft)
	review, err := ask[quality.MetaReview](ctx, a, p, form{name: "meta", fields: []field{{name: "reason", hint: "one sentence"}, {name: "outcome", choices: names(options)}}})
	if err == nil {
		review.Reason = v1alpha1.Notef("%s", review.Reason)
		draft.Evaluation.Meta = &review
	}
	return err
}
