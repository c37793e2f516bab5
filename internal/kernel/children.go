package kernel

import (
	"iter"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

// collectReturns folds children's returns into the inbox. A child is Working
// under one directive at a time, so a return that is seen twice is folded once.
func (n *node) collectReturns() {
	for child := range n.children(v1alpha1.ChildWorking) {
		switch report := n.facts.Children[child.Path]; {
		case report.Lost:
			n.emit(ChildLost{Child: child.Path})
		case report.Return != nil && report.Return.Directive == child.Directive.Number:
			n.emit(ChildReturned{Child: child.Path, Envelope: *report.Return.DeepCopy()})
		}
	}
}

// supersedeStale retires the children that serve a plan which the node has
// given up. No model is asked, so their work can never be accepted.
func (n *node) supersedeStale() {
	for child := range n.children(v1alpha1.ChildQueued, v1alpha1.ChildWorking, v1alpha1.ChildReturned, v1alpha1.ChildClosed) {
		switch {
		case !isStale(n.Status, &child) || child.Directive.Kind == directive(v1alpha1.Supersede):
		case child.State == v1alpha1.ChildWorking:
			n.recall(child)
		case child.State != v1alpha1.ChildClosed || n.hasAcknowledged(child):
			n.dismiss(child, v1alpha1.Supersede, "It was made for a contract that has been replaced.")
		}
	}
}

func (n *node) recallChildren() {
	for child := range n.children(v1alpha1.ChildWorking) {
		n.recall(child)
	}
}

func (n *node) recall(child v1alpha1.Child) {
	if child.Directive.Kind != v1alpha1.Recall {
		n.emit(ChildRecalled{Child: child.Path})
	}
}

// dismiss closes a child that holds no lease.
func (n *node) dismiss(child v1alpha1.Child, disposition v1alpha1.ChildDisposition, note v1alpha1.Note) {
	if child.Return == nil {
		n.emit(ChildDropped{Child: child.Path})
		return
	}
	n.emit(ChildAnswered{Child: child.Path, Disposition: disposition, Note: note})
}

func (n *node) hasAcknowledged(child v1alpha1.Child) bool {
	report := n.facts.Children[child.Path]
	return report.Lost || report.Acknowledged >= child.Directive.Number
}

// children yields copies of the children in any of the states, so that the
// caller can emit events as it goes.
func (n *node) children(states ...v1alpha1.ChildState) iter.Seq[v1alpha1.Child] {
	return slices.Values(slices.DeleteFunc(slices.Clone(n.Children), func(c v1alpha1.Child) bool {
		return !slices.Contains(states, c.State)
	}))
}

func (n *node) count(state v1alpha1.ChildState) (count int32) {
	for range n.children(state) {
		count++
	}
	return count
}

func (n *node) currentChildren() (count int32) {
	for i := range n.Children {
		if !isStale(n.Status, &n.Children[i]) {
			count++
		}
	}
	return count
}

// isStale looks at meaning only: a sibling that moved stateRevision makes nothing stale.
func isStale(s *Status, child *v1alpha1.Child) bool {
	origin := child.Directive.Origin
	return origin.ParentContract != s.Contract.Version || origin.SpawnGeneration != s.SpawnGeneration
}

func childAt(s *Status, path v1alpha1.NodePath) *v1alpha1.Child {
	if i := slices.IndexFunc(s.Children, func(c v1alpha1.Child) bool { return c.Path == path }); i >= 0 {
		return &s.Children[i]
	}
	return nil
}

// parts lists the current returns that are accepted or await a verdict.
func parts(s *Status) (list []v1alpha1.Part) {
	for _, child := range s.Children {
		accepted := child.State == v1alpha1.ChildClosed && child.Directive.Kind == directive(v1alpha1.Accept)
		if (accepted || child.State == v1alpha1.ChildReturned) && !isStale(s, &child) {
			list = append(list, v1alpha1.Part{
				Child:       child.Path,
				Contract:    child.Directive.Contract,
				Completion:  child.Return.Completion,
				Note:        child.Return.Note,
				Deliverable: child.Return.Deliverable,
			})
		}
	}
	return list
}

func deliverables(list []v1alpha1.Part) (works []v1alpha1.Work) {
	for _, part := range list {
		if part.Deliverable != nil {
			works = append(works, *part.Deliverable)
		}
	}
	return works
}
