package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/lineage"
)

// What a status says about a child. Staleness is a matter of meaning alone: a
// sibling that moved stateRevision makes nothing stale.

func childAt(s *Status, path v1alpha1.NodePath) *v1alpha1.Child {
	if i := slices.IndexFunc(s.Children, func(c v1alpha1.Child) bool { return c.Path == path }); i >= 0 {
		return &s.Children[i]
	}
	return nil
}

// isOutdated reports whether a child serves a goal or contract that its parent no longer has.
func isOutdated(s *Status, child v1alpha1.Child) bool {
	return !servesContract(s, child.Directive.Origin)
}

func servesContract(s *Status, from v1alpha1.Origin) bool {
	return from.ParentGoal == s.Contract.GoalVersion && from.ParentContract == s.Contract.Version
}

func servesPlan(s *Status, from v1alpha1.Origin) bool {
	return servesContract(s, from) && from.SpawnGeneration == s.SpawnGeneration
}

// isStale reports whether a child's last return was made for another contract
// or plan, or from a sibling's work that has since been replaced.
func isStale(s *Status, child v1alpha1.Child) bool {
	returned := child.Return
	return returned.Contract != child.Directive.Contract.Version || !servesPlan(s, returned.Origin) || brokenBase(s, returned.Base) != nil
}

// isValid reports whether a child's last return meets what code can check.
func isValid(s *Status, child v1alpha1.Child) bool {
	returned := child.Return
	return isSound(returned.Deliverable) && !isStale(s, child) && lineage.Without(*returned.Deliverable, child.Refuted) != nil &&
		(returned.Completion == v1alpha1.Satisfied || returned.Completion == v1alpha1.Partial)
}

// isRestorable reports whether a parked child's work has been judged, and can still be accepted as it is.
func isRestorable(s *Status, child v1alpha1.Child) bool {
	return isClosedAs(child, v1alpha1.Park) && child.Passed && isValid(s, child)
}

// isPresentable also lets an Assembly through. It cannot be accepted, but its parts were sound.
func isPresentable(s *Status, child v1alpha1.Child) bool {
	work := child.Return.Deliverable
	return isValid(s, child) || work != nil && work.Type == v1alpha1.Assembly && !isStale(s, child)
}

func isSound(work *v1alpha1.Work) bool { return work != nil && len(work.Faults) == 0 }

func isClosedAs(child v1alpha1.Child, disposition v1alpha1.ChildDisposition) bool {
	return child.State == v1alpha1.ChildClosed && child.Directive.Kind == directive(disposition)
}

func isAccepted(child v1alpha1.Child) bool { return isClosedAs(child, v1alpha1.Accept) }

func isOver(child v1alpha1.Child) bool {
	return child.State == v1alpha1.ChildClosed || child.State == v1alpha1.ChildLost
}

// standingWork is the work of a child that the node can build on: what it has
// accepted or, if a rework came to nothing, what it had accepted before. Refuted items are left out.
func standingWork(s *Status, path v1alpha1.NodePath) *v1alpha1.Rollback {
	child := childAt(s, path)
	if child == nil || !isOver(*child) || isOutdated(s, *child) {
		return nil
	}
	standing := child.Rollback
	if isAccepted(*child) {
		standing = &v1alpha1.Rollback{Terms: child.Directive.Contract.Digest, Work: *child.Return.Deliverable, Base: child.Return.Base}
	}
	if standing == nil || child.Directive.Contract.SetsGoal && (s.Goal == nil || s.Goal.From.Producer != path) {
		return nil
	}
	if work := lineage.Without(standing.Work, child.Refuted); work != nil {
		return &v1alpha1.Rollback{Terms: standing.Terms, Work: *work, Base: standing.Base}
	}
	return nil
}

// hasFailed reports whether a child will give its dependents nothing.
func hasFailed(s *Status, path v1alpha1.NodePath) bool {
	child := childAt(s, path)
	return child == nil || isOver(*child) && standingWork(s, path) == nil
}

// parts shows the children to the attempt that was given mask. Returns that have come in since do not change it.
func parts(s *Status, mask v1alpha1.Mask) (list []v1alpha1.Part) {
	for _, child := range s.Children {
		part := v1alpha1.Part{Child: child.Path, Terms: child.Directive.Contract.Digest}
		work := standingWork(s, child.Path)
		switch {
		case slices.Contains(mask.Open, child.Path):
			part.Standing = v1alpha1.PartOpen
		case answersTo(mask, child.Path) != nil:
			if part = withReturn(part, v1alpha1.PartReturned, child.Return); child.Rollback != nil {
				part.Earlier = lineage.Without(child.Rollback.Work, child.Refuted)
			}
		case work != nil && isAccepted(child):
			part = withReturn(part, v1alpha1.PartAccepted, child.Return)
			part.Deliverable = &work.Work
		case work != nil:
			part.Standing, part.Terms, part.Deliverable, part.Base = v1alpha1.PartAccepted, work.Terms, &work.Work, work.Base
		case isClosedAs(child, v1alpha1.Park) && !isOutdated(s, child):
			part.Standing, part.Note = v1alpha1.PartParked, v1alpha1.Note(child.Directive.Note)
			if slices.Contains(mask.Restorable, child.Path) {
				part.Deliverable, part.Base = lineage.Without(*child.Return.Deliverable, child.Refuted), child.Return.Base
			}
		default:
			continue
		}
		list = append(list, part)
	}
	return list
}

func withReturn(part v1alpha1.Part, standing v1alpha1.Standing, returned *v1alpha1.ReturnEnvelope) v1alpha1.Part {
	part.Standing, part.Completion, part.Reason, part.Recommended = standing, returned.Completion, returned.Reason, returned.Recommended
	part.Note, part.Deliverable, part.Report, part.Base = returned.Note, returned.Deliverable, returned.Report, returned.Base
	return part
}

// childrensWork is the children's standing work in order, with that of those
// which pass their checks and were parked only because the node had to stop.
func childrensWork(s *Status) (works []v1alpha1.Work) {
	for _, child := range s.Children {
		if standing := standingWork(s, child.Path); standing != nil {
			works = append(works, standing.Work)
		} else if child.Unjudged && isPresentable(s, child) {
			works = append(works, *child.Return.Deliverable)
		}
	}
	return works
}
