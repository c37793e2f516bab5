package agent

import (
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

// atomicWords is the length below which dividing a text costs more than it gains.
const atomicWords = 250

// choice is one option, as the model is shown it.
type choice[T ~string] struct {
	Name T
	When string
}

func names[T ~string](options []choice[T]) (literals []string) {
	for _, o := range options {
		literals = append(literals, oneOf(o.Name)...)
	}
	return literals
}

// move is a next action in a writer's terms. Two of them are ExecuteLocal.
type move string

const (
	write    move = "write"
	join     move = "join"
	delegate move = "delegate"
	handIn   move = "hand_in"
)

var moves = map[move]struct {
	action v1alpha1.ParentNextAction
	when   string
}{
	write:    {v1alpha1.ExecuteLocal, "write the text yourself now. Best for a short piece that needs one voice"},
	join:     {v1alpha1.ExecuteLocal, "put the accepted sections together unchanged. Best if they already read as one piece"},
	delegate: {v1alpha1.SpawnChildren, "give helpers one part each, then judge and combine their work. Best for a long piece, or one with several distinct parts"},
	handIn:   {v1alpha1.Return, "hand in what you have, because more work would not improve it"},
}

type decision struct {
	Reason  string
	Action  move
	Helpers int32
}

// decide offers the model what the mask allows and the work at hand makes sense of.
func (a *agent) decide(ctx context.Context) (decision, error) {
	input := a.input
	sensible := map[move]bool{
		write:    true,
		join:     a.canJoin(),
		delegate: input.Terms.TargetWords == 0 || input.Terms.TargetWords >= atomicWords,
		handIn:   input.Draft == nil || len(input.Draft.Faults) == 0,
	}
	var options []choice[move]
	for _, name := range []move{write, join, delegate, handIn} {
		if sensible[name] && slices.Contains(input.Mask.Actions, moves[name].action) {
			options = append(options, choice[move]{name, moves[name].when})
		}
	}
	if len(options) == 1 {
		return decision{Action: options[0].Name}, nil
	}

	fields := []field{{name: "reason", hint: "one short sentence"}, {name: "action", choices: names(options)}}
	if sensible[delegate] && input.Mask.MaxChildren > 0 {
		fields = append(fields, field{name: "helpers", choices: between(1, input.Mask.MaxChildren)})
	}
	return ask[decision](ctx, a, promptFor(a, "decide", "decide", options), form{name: "decision", fields: fields})
}

// outline asks for exactly count tasks. Numbered keys fix the count without
// the item-count keywords that some strict servers refuse.
func (a *agent) outline(ctx context.Context, count int32) ([]playbook.Task, error) {
	key := func(i int) string { return fmt.Sprint("part", i+1) }
	parts := make([]field, count)
	for i := range parts {
		parts[i] = field{name: key(i), fields: []field{
			{name: "title", hint: "a few words"},
			{name: "task", hint: "what this part must cover"},
			{name: "deliverable", choices: oneOf(v1alpha1.Section, v1alpha1.Notes)},
			{name: "weight", choices: between(1, kernel.MaxWeight)},
		}}
	}
	answer, err := ask[map[string]playbook.Task](ctx, a, promptFor(a, "outline", "outline", count), form{name: "outline", fields: parts})
	if err != nil {
		return nil, err
	}
	tasks := make([]playbook.Task, count)
	for i := range tasks {
		tasks[i] = answer[key(i)]
	}
	return tasks, nil
}

// canJoin reports whether the accepted sections, as they stand, would pass the contract's checks.
func (a *agent) canJoin() bool {
	return len(a.sections()) > 0 && (a.input.Draft == nil || a.input.Draft.Text != a.joined()) &&
		len(validate.Text(a.joined(), a.input.Terms)) == 0
}

func (a *agent) joined() string {
	return each(a.sections(), "\n\n", func(part protocol.Part) string { return part.Work.Text })
}

// sections returns the accepted sections, or none if their outline has a hole in it.
func (a *agent) sections() []protocol.Part {
	sections := slices.DeleteFunc(slices.Clone(a.accepted), func(part protocol.Part) bool { return part.Terms.Deliverable != v1alpha1.Section })
	for rest := sections; len(rest) > 0; {
		outline := rest[0].Terms.Outline
		if len(rest) < len(outline) || slices.ContainsFunc(rest[:len(outline)], func(part protocol.Part) bool { return !slices.Equal(part.Terms.Outline, outline) }) {
			return nil
		}
		rest = rest[len(outline):]
	}
	return sections
}
