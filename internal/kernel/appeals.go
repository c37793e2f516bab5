package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

const (
	// maxAppeals is how many top-ups and dependencies one child can be granted.
	maxAppeals = 3

	// MaxGain is the most that a top-up can be expected to gain; the least is 1.
	MaxGain        = 5
	worthwhileGain = 3
	polishingGain  = 2
)

// hearAppeals answers by rule, at no cost in tokens, the children that ask for
// budget or for a dependency. A return whose appeal is refused gets a verdict like any other.
func (n *node) hearAppeals() {
	for child := range n.children(v1alpha1.ChildReturned) {
		appeal := child.Return.Appeal
		switch {
		case !servesPlan(n.Status, child.Directive.Origin) || child.Return.Contract != child.Directive.Contract.Version:
		case child.Appeals < maxAppeals && appeal.Needs != "" && n.hasInput(appeal.Needs) && n.canAfford(n.spec.Limits.MinimumLease):
			n.emit(ChildHeard{Child: child.Path, Granted: true, Note: v1alpha1.Notef("The work of %s has come.", appeal.Needs)})
		case child.Heard:
		case appeal.TopUp != nil:
			n.hear(child, "", n.objectionToTopUp(*appeal.TopUp))
		case appeal.Needs != "" && appeal.Needs.Parent() == n.spec.Path:
			n.hear(child, appeal.Needs, n.objectionToDependency(child, appeal.Needs))
		}
	}
}

func (n *node) hear(child v1alpha1.Child, needs v1alpha1.NodePath, objection v1alpha1.Note) {
	switch {
	case child.Appeals >= maxAppeals:
		n.emit(ChildHeard{Child: child.Path, Note: v1alpha1.Notef("It has been granted %d appeals already.", child.Appeals)})
	case objection != "":
		n.emit(ChildHeard{Child: child.Path, Note: objection})
	case needs != "":
		n.emit(ChildHeard{Child: child.Path, Granted: true, Needs: needs, Note: v1alpha1.Notef("It goes on once %s is accepted.", needs)})
	default:
		n.emit(ChildHeard{Child: child.Path, Granted: true, Note: "Its budget is topped up."})
	}
}

func (n *node) objectionToTopUp(request v1alpha1.TopUp) v1alpha1.Note {
	switch {
	case request.ExpectedGain < worthwhileGain:
		return "The expected gain is too small for a top-up."
	case !n.canAfford(budget.Max(request.Amount, n.spec.Limits.MinimumLease)):
		return "There is not enough free for a top-up."
	}
	return ""
}

func (n *node) objectionToDependency(child v1alpha1.Child, needs v1alpha1.NodePath) v1alpha1.Note {
	edges := n.edges()
	edges[child.Path] = append(slices.Clone(child.DependsOn), needs)
	switch {
	case hasFailed(n.Status, needs):
		return v1alpha1.Notef("%s will give no work to depend on.", needs)
	case edges.leadsTo(child.Path, child.Path):
		return v1alpha1.Notef("Waiting for %s would make a cycle.", needs)
	case !n.canAfford(n.spec.Limits.MinimumLease):
		return "There is not enough free to set it to work again."
	}
	return ""
}

// raiseDependency carries upward a child's need of a node outside this branch,
// once nothing else here is at work. The nearest common ancestor then commits
// the edge between its own children, so ownership can never deadlock.
func (n *node) raiseDependency() {
	if n.count(v1alpha1.ChildWorking) > 0 {
		return
	}
	for child := range n.children(v1alpha1.ChildReturned) {
		if needs := child.Return.Needs; needs != "" && !child.Heard && !n.spec.Path.Contains(needs) && !n.hasInput(needs) {
			note := v1alpha1.Notef("%s needs the work of %s.", child.Path, needs)
			n.emit(ChildHeard{Child: child.Path, Note: "Its need is proposed upward."})
			n.emit(Ended{v1alpha1.Ending{
				Appeal:      v1alpha1.Appeal{Reason: v1alpha1.ReturnDependencyBlocked, Needs: needs},
				Termination: v1alpha1.DependencyBlocked, Note: note,
			}})
			return
		}
	}
}

func (n *node) canAfford(amount v1alpha1.Resources) bool {
	return budget.Covers(n.uncommitted(), amount)
}

func (n *node) hasInput(producer v1alpha1.NodePath) bool {
	return inputFrom(n.Status, producer) != nil
}
