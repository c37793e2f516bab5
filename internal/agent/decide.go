package agent

import (
	"cmp"
	"context"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/protocol"
)

// atomicWords is the length below which dividing a text costs more than it gains.
const atomicWords = 400

// move is a next action in a writer's terms.
type move string

const (
	write    move = "write"
	join     move = "join"
	delegate move = "delegate"
	wait     move = "wait"
	reopen   move = "reopen"
	replan   move = "replan"
	pivot    move = "pivot"
	reassign move = "change_method"
	handIn   move = "hand_in"
	object   move = "object"
)

var moves = map[move]struct {
	action v1alpha1.ParentNextAction
	when   string
}{
	write:    {v1alpha1.ExecuteLocal, "you write the text yourself. Best if there is only one point to make, or you have all the parts"},
	join:     {v1alpha1.ExecuteLocal, "put the accepted sections together unchanged. Best if they already read as one piece"},
	delegate: {v1alpha1.SpawnChildren, "helpers write one part each, and you judge and combine them. Best if there are several points to make"},
	wait:     {v1alpha1.WaitChildren, "wait for the helpers who are still at work"},
	reopen:   {v1alpha1.WaitChildren, "set a helper whose work you accepted or parked to work again"},
	replan:   {v1alpha1.Replan, "the division of the work was wrong: stop the helpers and give out new goals"},
	pivot:    {v1alpha1.Pivot, "the angle is wrong: start again from another one"},
	reassign: {v1alpha1.Reassign, "revising is not working: sketch the beats and write afresh"},
	handIn:   {v1alpha1.Return, "hand in what you have, because more work would not improve it"},
	object:   {v1alpha1.Return, "stop, because there is a problem that only someone above you can solve"},
}

type decision struct {
	Reason  v1alpha1.Note
	Action  move
	Helpers int32
	// Rest is the fate of the helpers who are still at work, if the node goes on without them.
	Rest v1alpha1.Remainder
}

// decide offers the model what the mask allows and the work at hand makes sense
// of. Where that leaves one move, no call is paid for.
func (a *agent) decide(ctx context.Context) (decision, error) {
	mask := a.input.Mask
	if a.sentBack() > 0 || len(mask.Remainders) == 1 && len(a.setAside) == 0 {
		return decision{Action: wait}, nil
	}
	if draft := a.input.Draft; draft != nil && kernel.IsOnlyUnjudged(draft.Faults) && slices.Contains(mask.Actions, v1alpha1.ExecuteLocal) {
		return decision{Action: write}, nil
	}
	var options []choice[move]
	sensible := a.sensibleMoves()
	for _, name := range []move{join, delegate, write, wait, reopen, replan, pivot, reassign, handIn, object} {
		if sensible[name] && slices.Contains(mask.Actions, moves[name].action) {
			options = append(options, choice[move]{name, moves[name].when})
		}
	}
	if len(options) == 1 {
		return decision{Action: options[0].Name}, nil
	}

	fields := []field{{name: "reason", hint: "why that step, in a few words"}, {name: "action", choices: names(options)}}
	if most := a.mostHelpers(options); most > 0 {
		fewest := int32(1)
		if a.input.Terms.TargetWords > 0 && mask.Spawned == 0 {
			fewest = min(2, most) // One helper would only be handed the same task.
		}
		fields = append(fields, field{name: "helpers", choices: between(fewest, most)})
	}
	if len(mask.Remainders) > 1 {
		fields = append(fields, field{name: "rest", choices: oneOf(v1alpha1.CancelRest, v1alpha1.ParkRest)})
	}
	return ask[decision](ctx, a, promptFor(a, "decide", "decide", options), form{name: "decision", fields: fields})
}

// sensibleMoves keeps the costly moves for when something has gone wrong.
func (a *agent) sensibleMoves() map[move]bool {
	input, mask := a.input, a.input.Mask
	remarked := func(kinds ...protocol.RemarkKind) bool {
		return slices.ContainsFunc(slices.Concat(a.accepted, a.setAside), func(part protocol.Part) bool {
			return slices.ContainsFunc(part.Report, func(remark protocol.Remark) bool { return slices.Contains(kinds, remark.Kind) })
		})
	}
	escalated := slices.ContainsFunc(a.setAside, func(part protocol.Part) bool {
		return part.Reason == v1alpha1.ReturnEscalation && part.Recommended == v1alpha1.Park || part.Reason == v1alpha1.ReturnRisk
	})
	draftInTrouble := input.Feedback != "" || input.Draft != nil && len(input.Draft.Faults) > 0 && !a.onlyLengthIsWrong()
	planInTrouble := len(a.setAside) > 0 || remarked(protocol.Reconsider) || input.Feedback != ""
	parked := slices.ContainsFunc(input.Parts, func(part protocol.Part) bool { return part.Standing == v1alpha1.PartParked })
	divisible := input.Terms.TargetWords-a.wordsAtHand() >= atomicWords
	if input.Terms.TargetWords == 0 { // With no length to go by, a plan that has worked out is taken to be the whole.
		divisible = len(a.accepted) == 0 || len(a.setAside) > 0 || remarked(protocol.Gap)
	}

	return map[move]bool{
		write:    true,
		join:     a.canJoin(),
		delegate: divisible || remarked(protocol.Suggestion),
		wait:     len(mask.Open) > 0,
		reopen:   len(mask.Reopenable) > 0 && (parked || input.Feedback != "" || remarked(protocol.Gap, protocol.Reconsider)),
		replan:   planInTrouble || len(mask.Remainders) > 1,
		pivot:    draftInTrouble,
		reassign: draftInTrouble || input.LastStall != "",
		handIn:   slices.Contains(mask.Reasons, v1alpha1.ReturnNormal) && input.Draft != nil && len(input.Draft.Faults) == 0,
		object:   len(a.objections()) > 0 && (draftInTrouble || escalated || divisible && slices.Contains(mask.Reasons, v1alpha1.ReturnBudget)),
	}
}

func (a *agent) mostHelpers(options []choice[move]) (most int32) {
	for _, option := range options {
		most = max(most, a.helpersFor(option.Name))
	}
	return most
}

// helpersFor is how many tasks a move can give out.
func (a *agent) helpersFor(name move) int32 {
	switch mask := a.input.Mask; name {
	case delegate:
		return mask.MaxChildren
	case replan:
		return min(mask.MaxChildren+int32(len(mask.Replaceable)), mask.Fundable) //nolint:gosec // At most 16.
	default:
		return 0
	}
}

// settleRest gives the children that are still open the fate that goes with the action.
func (a *agent) settleRest(decided decision) {
	switch action := a.submission.Action; {
	case len(a.input.Mask.Open) == 0 || action == v1alpha1.Replan:
	case action == v1alpha1.WaitChildren || action == v1alpha1.SpawnChildren:
		a.submission.Remaining = v1alpha1.WaitForRest
	default:
		a.submission.Remaining = cmp.Or(decided.Rest, v1alpha1.CancelRest)
	}
}

func (a *agent) pivot(ctx context.Context) error {
	answer, err := ask[struct{ Direction v1alpha1.Note }](ctx, a, promptFor(a, "pivot", "pivot", struct{}{}),
		form{name: "pivot", fields: []field{{name: "direction", hint: "the new angle, in one sentence"}}})
	a.submission.Reason = answer.Direction
	return err
}
