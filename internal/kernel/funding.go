package kernel

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

var oneNode = v1alpha1.Resources{Nodes: 1}

// A parent keeps back one attempt, an eighth of what else it could give, and a
// quarter of its time, so that it can integrate what its children return.
const (
	keptShare     = 8
	keptTimeShare = 4
)

// fundChildren starts the queued children that are ready, by priority, while
// there are parallel slots. Those still queued keep their claim on the budget,
// and gain from what their siblings give back.
func (n *node) fundChildren() {
	n.dropUnfundable()
	if n.Group.Quorum > 0 && n.isGroupMet() && n.count(v1alpha1.ChildReturned) > 0 {
		return // The node may not want the rest, so it decides before they spend.
	}
	queued := slices.SortedStableFunc(n.children(v1alpha1.ChildQueued), func(a, b v1alpha1.Child) int { return cmp.Compare(b.Priority, a.Priority) })
	claims := make([]budget.Claim, len(queued))
	for i, child := range queued {
		claims[i] = budget.Claim{Minimum: n.claim(child), Weight: int64(child.Weight)}
	}
	pool := budget.Sub(n.Balance.Free, budget.Add(n.spec.Limits.MinimumLease, budget.Share(n.uncommitted(), 1, keptShare)))
	leases, _ := budget.Split(pool, claims) // None, if what is missing has yet to come back from a sibling.

	for i, lease := range leases {
		child := queued[i]
		inputs, blockedBy, ready := n.dependenciesOf(child)
		if !ready || n.count(v1alpha1.ChildWorking) >= n.spec.Limits.MaxParallelChildren {
			continue
		}
		if blockedBy != "" { // It starts only to say so, and needs nothing to spend.
			lease = v1alpha1.Resources{Nodes: claims[i].Minimum.Nodes}
		}
		n.emit(ChildFunded{Child: child.Path, Lease: lease, Deadline: n.deadlineOf(child), Inputs: inputs, BlockedBy: blockedBy})
	}
}

// dropUnfundable gives up queued children for which there is no time or, with
// nothing more to come back, no budget. The mask had promised it, so an
// overrun, a costly attempt or a lowered budget has taken it since.
func (n *node) dropUnfundable() {
	for _, child := range slices.Backward(slices.Collect(n.children(v1alpha1.ChildQueued))) {
		switch {
		case n.isPastGroupDeadline():
			n.dismiss(child, v1alpha1.Cancel, "The group's deadline came before its turn.")
		case n.count(v1alpha1.ChildWorking) == 0 && !budget.Covers(n.uncommitted(), v1alpha1.Resources{}):
			n.dismiss(child, v1alpha1.Cancel, "The budget no longer covers it.")
		}
	}
}

// claim is the least that a queued child can start with.
func (n *node) claim(child v1alpha1.Child) v1alpha1.Resources {
	attempt, returned := n.spec.Limits.MinimumLease, child.Return
	switch {
	case returned == nil:
		return budget.Add(attempt, oneNode)
	case returned.TopUp != nil && child.Directive.Kind == v1alpha1.Start && returned.Contract == child.Directive.Contract.Version:
		return budget.Max(attempt, returned.TopUp.Amount)
	}
	return attempt
}

// uncommitted is what is free after the queued children's claims and one more attempt of the node's own.
func (n *node) uncommitted() v1alpha1.Resources {
	left := budget.Sub(n.Balance.Free, n.spec.Limits.MinimumLease)
	for child := range n.children(v1alpha1.ChildQueued) {
		left = budget.Sub(left, n.claim(child))
	}
	return left
}

// dependenciesOf says whether a child can start: with all its inputs, or to report one that has failed.
func (n *node) dependenciesOf(child v1alpha1.Child) (inputs []v1alpha1.Work, blockedBy v1alpha1.NodePath, ready bool) {
	for _, path := range child.DependsOn {
		if hasFailed(n.Status, path) {
			return nil, path, true
		}
		if standing := standingWork(n.Status, path); standing != nil {
			inputs = append(inputs, standing.Work)
		}
	}
	if len(inputs) < len(child.DependsOn) {
		return nil, "", false
	}
	return append(inputs, n.companions(child)...), "", true
}

// companions is the work that a child gets without waiting for it: the node's goal, and what its revision is to take in.
func (n *node) companions(child v1alpha1.Child) (works []v1alpha1.Work) {
	paths := []v1alpha1.NodePath{child.With}
	if n.Goal != nil && !child.Directive.Contract.SetsGoal {
		paths = slices.Compact(append(paths, n.Goal.From.Producer))
	}
	for _, path := range paths {
		switch sibling, standing := childAt(n.Status, path), standingWork(n.Status, path); {
		case sibling == nil || slices.Contains(child.DependsOn, path):
		case standing != nil && !dependsOn(standing.Base, child.Path):
			works = append(works, standing.Work)
		case path == child.With && sibling.Return != nil && sibling.Return.Deliverable != nil:
			aside := *sibling.Return.Deliverable
			aside.Aside = true
			works = append(works, aside)
		}
	}
	return works
}

func dependsOn(base []v1alpha1.Version, producer v1alpha1.NodePath) bool {
	return slices.ContainsFunc(base, func(dependency v1alpha1.Version) bool { return dependency.Producer == producer })
}

func (n *node) deadlineOf(child v1alpha1.Child) v1alpha1.RunTime {
	now := n.facts.Now
	deadline := n.spec.Deadline - (n.spec.Deadline-now)/keptTimeShare
	for _, timeout := range []int32{child.TimeoutSeconds, n.spec.Limits.ChildTimeoutSeconds} {
		if timeout > 0 {
			deadline = min(deadline, now+seconds(timeout))
		}
	}
	return min(deadline, cmp.Or(n.Group.Deadline, deadline))
}
