package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// endIfInterrupted applies the reasons to stop that do not wait for work in progress.
func (n *node) endIfInterrupted() {
	switch order := n.spec.Directive; {
	case order.Kind == v1alpha1.Recall:
		n.end(v1alpha1.ReturnNormal, v1alpha1.Recalled, "The parent recalled it.")
	case order.BlockedBy != "":
		n.end(v1alpha1.ReturnDependencyBlocked, v1alpha1.DependencyBlocked, v1alpha1.Notef("It depends on %s, which gave no accepted work.", order.BlockedBy))
	case n.Contract.Conflict != "":
		n.end(v1alpha1.ReturnEscalation, v1alpha1.ConflictingConstraints, n.Contract.Conflict)
	case n.facts.Now >= n.spec.Deadline && !n.settleForBest():
		n.end(v1alpha1.ReturnDeadline, v1alpha1.DeadlineExceeded, "Time ran out; raise budget.deadlineSeconds to go on.")
	}
}

// endIfExhausted applies the limits on starting another attempt.
func (n *node) endIfExhausted() {
	free, needed := n.Balance.Free, n.spec.Limits.MinimumLease
	switch {
	case budget.Covers(free, needed) && n.Stalls < n.spec.Limits.MaxStalls, n.settleForBest():
	case free.Tokens < needed.Tokens:
		n.askForMore(v1alpha1.Notef("An attempt needs %d tokens and %d are left; raise budget.tokens to go on.", needed.Tokens, max(free.Tokens, 0)))
	case !budget.Covers(free, needed):
		n.askForMore(v1alpha1.Notef("An attempt may cost %s and %s is left; raise budget.cost to go on.",
			budget.FormatMoney(needed.CostMicros), budget.FormatMoney(max(free.CostMicros, 0))))
	case n.Best != nil && n.Latest != nil && IsOnlyUnjudged(n.Latest.Faults):
		n.end(v1alpha1.ReturnEscalation, v1alpha1.NoReliableValidator, "The critic gives no usable ruling; raise budget.maxStallsPerNode to try it again.")
	default:
		n.end(v1alpha1.ReturnEscalation, v1alpha1.StallLimitReached, v1alpha1.Notef(
			"%d attempts came to nothing. The last: %s", n.Stalls, n.LastStall))
	}
}

// askForMore returns with a request for another attempt's worth. That is worth
// little if the node has sound work already, or has used up its stalls.
func (n *node) askForMore(note v1alpha1.Note) {
	request := &v1alpha1.TopUp{Amount: n.spec.Limits.MinimumLease, ExpectedGain: MaxGain}
	if isSound(n.Best) || n.Stalls >= n.spec.Limits.MaxStalls {
		request.ExpectedGain = polishingGain
	}
	n.emit(Ended{v1alpha1.Ending{
		Appeal: v1alpha1.Appeal{Reason: v1alpha1.ReturnBudget, TopUp: request}, Termination: v1alpha1.BudgetExhausted, Note: note,
	}})
}

func (n *node) end(reason v1alpha1.ReturnReason, termination v1alpha1.TerminationReason, note v1alpha1.Note) {
	n.emit(Ended{v1alpha1.Ending{Appeal: v1alpha1.Appeal{Reason: reason}, Termination: termination, Note: note}})
}

// windDown stops the children, and returns once nothing below can spend. Their
// work is parked, not accepted: no one has judged it. Those that never started
// stay queued, in case the node is set to work again.
func (n *node) windDown() {
	for child := range n.children(v1alpha1.ChildWorking) {
		n.recall(child, "")
	}
	if n.Attempt != nil {
		return
	}
	for child := range n.children(v1alpha1.ChildQueued, v1alpha1.ChildReturned) {
		if child.Return != nil {
			n.emit(ChildAnswered{Unjudged: true, Verdict: v1alpha1.Verdict{
				Child: child.Path, Disposition: v1alpha1.Park, Reason: "The parent had to stop before it could use this.",
			}})
		}
	}
	if n.count(v1alpha1.ChildWorking) > 0 {
		n.enter(v1alpha1.NodeWaitingChildren)
		return
	}
	n.enter(v1alpha1.NodeReadyToReturn)
	n.goBack()
	// A status names one Artifact to create, so an Assembly waits for the commit after a draft's.
	if !n.isAwaitingWord() && (n.Best != nil || !slices.ContainsFunc(n.events, isProduced)) {
		n.withdrawStaleDrafts(n.binding)
		n.emit(Returned{n.envelope()})
		n.enter(v1alpha1.NodeReturned)
	}
}

func isProduced(event Event) bool {
	_, produced := event.(Produced)
	return produced
}
