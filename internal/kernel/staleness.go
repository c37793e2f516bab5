package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/lineage"
)

// A dependency lists all that a work rests on, directly or not. So one look at
// the heads finds everything downstream of a change, and nothing else.

// headsOf is the work that a node holds to be current: its children's, and its inputs.
func headsOf(s *Status) lineage.Heads {
	return func(producer v1alpha1.NodePath) (*v1alpha1.Work, bool) {
		switch child := childAt(s, producer); {
		case child == nil:
			input := inputFrom(s, producer)
			return input, input != nil
		case isOver(*child):
			if standing := standingWork(s, producer); standing != nil {
				return &standing.Work, true
			}
			return nil, true
		case child.Rollback != nil:
			return lineage.Without(child.Rollback.Work, child.Refuted), true
		default: // Its rework will tell.
			return nil, false
		}
	}
}

func inputFrom(s *Status, producer v1alpha1.NodePath) *v1alpha1.Work {
	if i := slices.IndexFunc(s.Inputs, func(input v1alpha1.Work) bool { return input.Producer == producer && !input.Aside }); i >= 0 {
		return &s.Inputs[i]
	}
	return nil
}

// brokenBase returns the first dependency that has been refuted, replaced or withdrawn.
func brokenBase(s *Status, base []v1alpha1.Version) *v1alpha1.Version {
	for i, dependency := range base {
		if child := childAt(s, dependency.Producer); child != nil && len(common(child.Refuted, dependency.Items)) > 0 {
			return &base[i]
		}
	}
	return headsOf(s).Broken(base)
}

// withdrawStale takes back what rests on work that no longer stands, and lists the children whose work that is.
func (n *node) withdrawStale() (withdrawn []v1alpha1.NodePath) {
	for child := range n.children(v1alpha1.ChildQueued, v1alpha1.ChildWorking, v1alpha1.ChildReturned, v1alpha1.ChildClosed, v1alpha1.ChildLost) {
		if isOutdated(n.Status, child) {
			continue
		}
		if child.Rollback != nil {
			n.markIfStale(child.Rollback.Work, child.Rollback.Base)
		}
		if isAccepted(child) && n.hasAcknowledged(child) && n.markIfStale(*child.Return.Deliverable, child.Return.Base) {
			n.emit(ChildRevisited{Child: child.Path})
			withdrawn = append(withdrawn, child.Path)
		}
	}
	n.withdrawStaleDrafts(n.unrestorable)
	return withdrawn
}

func (n *node) markIfStale(work v1alpha1.Work, base []v1alpha1.Version) bool {
	cause := brokenBase(n.Status, base)
	if cause != nil {
		n.emit(Staled{Producer: work.Producer, Version: work.Version, Cause: cause.Producer})
	}
	return cause != nil
}

// withdrawStaleDrafts marks the node's own drafts, by those of their dependencies that count.
func (n *node) withdrawStaleDrafts(counted func([]v1alpha1.Version) []v1alpha1.Version) {
	if n.Chosen {
		return // A person has gone back to it, with all that it was made from.
	}
	for _, candidate := range slices.Clone(n.Candidates) {
		n.markIfStale(candidate.Work, counted(candidate.Base))
	}
	if n.Best != nil && !hasFault(n.Best.Faults, v1alpha1.CheckCurrent) {
		n.markIfStale(*n.Best, counted(n.Grounds.Base))
	}
	if len(n.Candidates) > 0 && !isSound(n.Best) {
		n.prefer(n.Candidates)
	}
}

// binding leaves out prose that the node was given. It may stand by its work
// under a new version of that, and its parent holds it to doing so.
func (n *node) binding(base []v1alpha1.Version) []v1alpha1.Version {
	return slices.DeleteFunc(slices.Clone(base), func(dependency v1alpha1.Version) bool {
		return len(dependency.Items) == 0 && !n.owns(dependency.Producer)
	})
}

// unrestorable also leaves out parked work that the node could go back to.
func (n *node) unrestorable(base []v1alpha1.Version) []v1alpha1.Version {
	return slices.DeleteFunc(n.binding(base), n.canRestore)
}

func (n *node) canRestore(dependency v1alpha1.Version) bool {
	child := childAt(n.Status, dependency.Producer)
	return child != nil && isRestorable(n.Status, *child) && lineage.Holds(lineage.Without(*child.Return.Deliverable, child.Refuted), dependency)
}

// goBack accepts again the parked work that the best draft was made from.
func (n *node) goBack() {
	for _, dependency := range n.Grounds.Base {
		if isSound(n.Best) && n.canRestore(dependency) && !n.isAwaitingWord() {
			n.emit(ChildRestored{Child: dependency.Producer})
			n.promote(dependency.Producer, false)
		}
	}
}

// promote makes a child's accepted work the node's goal, if its contract says
// so, and parks the work that was. Final parking keeps goBack from going to and fro.
func (n *node) promote(path v1alpha1.NodePath, restorable bool) {
	child := childAt(n.Status, path)
	if !child.Directive.Contract.SetsGoal {
		return
	}
	for rival := range n.children(v1alpha1.ChildClosed) {
		if rival.Path != path && rival.Directive.Contract.SetsGoal && isAccepted(rival) && !isOutdated(n.Status, rival) {
			n.emit(ChildAnswered{Passed: restorable, Verdict: v1alpha1.Verdict{
				Child: rival.Path, Disposition: v1alpha1.Park, Reason: v1alpha1.Notef("The goal is now that of %s.", path),
			}})
		}
	}
	goal := v1alpha1.PromotedGoal{Version: n.Contract.GoalVersion + 1, From: v1alpha1.Ref{Producer: path, Version: child.Return.Deliverable.Version}}
	if n.Goal != nil {
		goal.Version = n.Goal.Version + 1
	}
	n.emit(Promoted{goal})
}

func (n *node) owns(path v1alpha1.NodePath) bool { return path.Parent() == n.spec.Path }

func hasFault(faults []v1alpha1.Fault, check v1alpha1.Check) bool {
	return slices.ContainsFunc(faults, func(fault v1alpha1.Fault) bool { return fault.Check == check })
}
