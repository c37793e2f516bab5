package kernel

import (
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

// fundChildren starts queued children while there are parallel slots. Those
// still queued keep their claim, and gain from what their siblings give back.
func (n *node) fundChildren() {
	queued := slices.Collect(n.children(v1alpha1.ChildQueued))
	working := n.count(v1alpha1.ChildWorking)
	leases, affordable := n.divide(queued)
	if !affordable {
		// The mask promised the funds, so an overrun or a lowered budget took them.
		if working == 0 {
			n.dismiss(queued[len(queued)-1], v1alpha1.Cancel, "The budget no longer covers it.")
			n.fundChildren()
		}
		return
	}
	deadline := n.spec.Deadline - (n.spec.Deadline-n.facts.Now)/keptTimeShare
	for i := range atMost(n.spec.Limits.MaxParallelChildren-working, int64(len(queued))) {
		n.emit(ChildFunded{Child: queued[i].Path, Lease: leases[i], Deadline: deadline})
	}
}

func (n *node) divide(queued []v1alpha1.Child) (leases []v1alpha1.Resources, affordable bool) {
	if len(queued) == 0 {
		return nil, true
	}
	attempt := n.spec.Limits.MinimumLease
	pool := budget.Sub(n.Balance.Free, attempt)
	spare := pool
	claims := make([]budget.Claim, len(queued))
	for i, child := range queued {
		claims[i] = budget.Claim{Minimum: attempt, Weight: int64(child.Weight)}
		if child.Return == nil {
			claims[i].Minimum = budget.Add(attempt, oneNode)
		}
		spare = budget.Sub(spare, claims[i].Minimum)
	}
	return budget.Split(budget.Sub(pool, budget.Share(spare, 1, keptShare)), claims)
}
