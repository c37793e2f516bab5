package kernel

import (
	"cmp"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// leaseCeiling is the most minimum leases that one attempt gets, so that an
// attempt which is charged in full does not take the node's whole budget with it.
const leaseCeiling = 6

// leastToolCalls is what an attempt gets if they are free, however small its share of the tokens.
const leastToolCalls = 24

func (n *node) startAttempt() {
	// Children of an earlier contract are closed by now. They leave the status, which so stays bounded.
	for child := range n.children(v1alpha1.ChildClosed, v1alpha1.ChildLost) {
		if isOutdated(n.Status, child) {
			n.emit(ChildDropped{Child: child.Path})
		}
	}
	n.dropMootImpacts()
	n.emit(AttemptStarted{v1alpha1.LiveAttempt{Number: n.Attempts + 1, Lease: n.attemptLease(), Mask: n.mask()}})
	if len(n.Children) > 0 {
		n.enter(v1alpha1.NodeSynthesizing)
	} else {
		n.enter(v1alpha1.NodeRunning)
	}
}

// attemptLease is the ceiling in tokens, and the same share of everything else.
func (n *node) attemptLease() v1alpha1.Resources {
	minimum, available := n.spec.Limits.MinimumLease, n.Balance.Free
	if n.count(v1alpha1.ChildQueued, v1alpha1.ChildWorking) > 0 { // Another attempt has to follow this one.
		available = budget.Max(n.uncommitted(), minimum)
	}
	available.Nodes = 0
	ceiling := budget.Times(minimum, leaseCeiling)
	share := budget.Share(available, min(ceiling.Tokens, available.Tokens), available.Tokens)
	ceiling.ToolCalls = leastToolCalls
	return budget.Min(available, budget.Max(ceiling, share))
}

// collectAttempt settles the live attempt, and commits its proposal if it is legal.
func (n *node) collectAttempt() {
	live, report := n.Attempt, n.facts.Attempt
	if live == nil || report == nil || report.Number != live.Number {
		return
	}
	void := IsVoid(n.Status)
	n.emit(AttemptSettled{Outcome: report.Outcome, Spent: report.Spent, Calls: report.Calls})
	proposal := report.Proposal.DeepCopy()

	switch {
	case void:
		if proposal != nil && proposal.Draft != nil && proposal.Draft.Node == n.spec.Path {
			late := n.newDraft(proposal.Draft)
			late.Terms = ""                  // The contract may have changed since.
			n.emit(Produced{Artifact: late}) // Paid for, so kept, but never built on.
		}
	case proposal == nil:
		n.emit(Stalled{Note: cmp.Or(report.Note, v1alpha1.Notef("The attempt ended as %s.", report.Outcome))})
	default:
		if err := n.permit(live.Mask, proposal); err != nil {
			n.emit(Stalled{Note: v1alpha1.Notef("The proposal was refused: %v.", err)})
			return
		}
		n.commit(live.Mask, proposal)
	}
}

// IsVoid reports whether the node has moved on from what its live attempt is deciding on.
func IsVoid(s *Status) bool {
	return s.Attempt != nil && s.Attempt.Mask.StateRevision != s.StateRevision
}
