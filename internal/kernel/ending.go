package kernel

import (
	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
	"ramify.dev/ramify/internal/document"
)

// endIfInterrupted applies the reasons to stop that do not wait for work in progress.
func (n *node) endIfInterrupted() {
	switch {
	case n.spec.Directive.Kind == v1alpha1.Recall:
		n.end(v1alpha1.ReturnNormal, v1alpha1.Recalled, "The parent recalled it.")
	case n.Contract.Conflict != "":
		n.end(v1alpha1.ReturnEscalation, v1alpha1.ConflictingConstraints, n.Contract.Conflict)
	case n.facts.Now >= n.spec.Deadline:
		n.end(v1alpha1.ReturnDeadline, v1alpha1.DeadlineExceeded, "Time ran out; raise budget.deadlineSeconds to go on.")
	}
}

// endIfExhausted applies the limits on starting another attempt.
func (n *node) endIfExhausted() {
	free, needed := n.Balance.Free, n.spec.Limits.MinimumLease
	switch {
	case free.Tokens < needed.Tokens:
		n.end(v1alpha1.ReturnBudget, v1alpha1.BudgetExhausted, v1alpha1.Notef(
			"An attempt needs %d tokens and %d are left; raise budget.tokens to go on.", needed.Tokens, max(free.Tokens, 0)))
	case !budget.Covers(free, needed):
		n.end(v1alpha1.ReturnBudget, v1alpha1.BudgetExhausted, v1alpha1.Notef(
			"An attempt may cost %s and %s is left; raise budget.cost to go on.",
			budget.FormatMoney(needed.CostMicros), budget.FormatMoney(max(free.CostMicros, 0))))
	case n.Stalls >= n.spec.Limits.MaxStalls:
		n.end(v1alpha1.ReturnEscalation, v1alpha1.StallLimitReached, v1alpha1.Notef(
			"%d attempts came to nothing. The last: %s", n.Stalls, n.LastStall))
	}
}

func (n *node) end(reason v1alpha1.ReturnReason, termination v1alpha1.TerminationReason, note v1alpha1.Note) {
	n.emit(Ended{v1alpha1.Ending{Reason: reason, Termination: termination, Note: note}})
}

// windDown closes the children by rule, and returns once none is open.
func (n *node) windDown() {
	n.recallChildren()
	for child := range n.children(v1alpha1.ChildQueued, v1alpha1.ChildReturned) {
		if child.Return != nil && isSound(child.Return.Deliverable) {
			n.dismiss(child, v1alpha1.Accept, "Accepted on its checks alone: the parent had to stop.")
		} else {
			n.dismiss(child, v1alpha1.Cancel, "The parent had to stop.")
		}
	}
	if n.count(v1alpha1.ChildWorking) > 0 {
		n.enter(v1alpha1.NodeWaitingChildren)
		return
	}
	n.enter(v1alpha1.NodeReadyToReturn)
	for child := range n.children(v1alpha1.ChildClosed) {
		if !n.hasAcknowledged(child) {
			return
		}
	}
	deliverable := n.bestWork()
	n.emit(Returned{v1alpha1.ReturnEnvelope{
		Ending:      *n.Ending,
		Directive:   n.Directive,
		Contract:    n.Contract.Version,
		Origin:      n.spec.Directive.Origin,
		Completion:  completion(*n.Ending, deliverable),
		Deliverable: deliverable,
		Spent:       n.Balance.Spent,
		Revisions:   n.Revisions,
		Stalls:      n.Stalls,
	}})
	n.enter(v1alpha1.NodeReturned)
}

// bestWork is the best draft or, for want of one, the children's work in order.
func (n *node) bestWork() *v1alpha1.Work {
	if n.Best != nil {
		return n.Best.DeepCopy()
	}
	works := deliverables(parts(n.Status))
	if len(works) == 0 {
		return nil
	}
	body := document.Assembly.Encode(works)
	if n.Latest == nil || n.Latest.Digest != body.Digest {
		text := v1alpha1.Text{Digest: body.Digest}
		for _, work := range works {
			text.Words += work.Words
		}
		n.bodies = append(n.bodies, body)
		n.emit(Produced{Artifact: n.newArtifact(v1alpha1.Assembly, text, works)})
	}
	return n.Latest.Work.DeepCopy()
}

func completion(ending v1alpha1.Ending, deliverable *v1alpha1.Work) v1alpha1.CompletionStatus {
	switch {
	case ending.Termination == "":
		return v1alpha1.Satisfied
	case deliverable != nil:
		return v1alpha1.Partial
	case ending.Termination == v1alpha1.Recalled:
		return v1alpha1.Cancelled
	case ending.Termination == v1alpha1.MarginalGainTooLow || ending.Termination == v1alpha1.ConflictingConstraints:
		return v1alpha1.Unsatisfied
	}
	return v1alpha1.Failed
}
