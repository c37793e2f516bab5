package kernel

import (
	"fmt"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// isDueToReenter reports whether the node should decide again now. It always
// does once no child is at work; before that, only if its policy says so and
// it can pay for this attempt and the last one too.
func (n *node) isDueToReenter() bool {
	switch {
	case n.isAwaitingWord():
		return false
	case n.count(v1alpha1.ChildWorking) == 0:
		return true
	}
	return n.count(v1alpha1.ChildReturned) > 0 && n.isGroupMet() && budget.Covers(n.uncommitted(), n.spec.Limits.MinimumLease)
}

// isGroupMet reports whether the policy lets the node go on without its open children.
func (n *node) isGroupMet() bool {
	if n.Group.Policy == v1alpha1.Streaming {
		return true
	}
	var valid int32
	for _, path := range n.Group.Members {
		child := childAt(n.Status, path)
		if standingWork(n.Status, path) != nil || child != nil && child.State == v1alpha1.ChildReturned && isValid(n.Status, *child) {
			valid++
		}
	}
	return n.Group.Quorum > 0 && valid >= n.Group.Quorum
}

func (n *node) isPastGroupDeadline() bool {
	return n.Group.Deadline > 0 && n.facts.Now >= n.Group.Deadline
}

// regroup starts a patch's policy. FirstValid is a quorum of one.
func (n *node) regroup(patch *v1alpha1.GraphPatch) {
	group := v1alpha1.LiveGroup{Policy: patch.Group.Policy}
	switch group.Policy {
	case v1alpha1.Quorum, v1alpha1.FirstValid:
		group.Quorum = max(patch.Group.Quorum, 1)
		for _, child := range patch.Children {
			group.Members = append(group.Members, child.Path)
		}
	case v1alpha1.Deadline:
		group.Deadline = n.facts.Now + seconds(patch.Group.Seconds)
	case v1alpha1.Streaming:
	default:
		group.Policy = v1alpha1.All
	}
	n.emit(Regrouped{group})
}

// retireGroup falls back to All once a quorum or a deadline has done its job,
// so that the children which the node then waits for are simply waited for.
func (n *node) retireGroup() {
	if n.isPastGroupDeadline() || n.Group.Quorum > 0 && n.isGroupMet() {
		n.emit(Regrouped{v1alpha1.LiveGroup{Policy: v1alpha1.All}})
	}
}

// checkGroup refuses a policy that could never be met.
func checkGroup(group v1alpha1.Group, children int) error {
	switch {
	case (group.Policy == v1alpha1.Quorum) != (group.Quorum != 0), group.Quorum < 0, int(group.Quorum) > children:
		return fmt.Errorf("a quorum goes with the policy Quorum, and must be from 1 to %d", children)
	case (group.Policy == v1alpha1.Deadline) != (group.Seconds != 0), group.Seconds < 0:
		return fmt.Errorf("the policy %s and a positive number of seconds go together", v1alpha1.Deadline)
	}
	return nil
}

func seconds(n int32) v1alpha1.RunTime { return v1alpha1.RunTime(n) * 1000 }
