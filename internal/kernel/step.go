package kernel

import (
	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
	"ramify.dev/ramify/internal/document"
)

// Facts is what the caller has observed of the world around a node. They may be
// old: a fact that has been overtaken is ignored, and a missing one is waited for.
type Facts struct {
	// Now is the run's clock.
	Now v1alpha1.RunTime
	// Attempt is set once the live attempt is sealed and has no call in flight.
	Attempt *AttemptReport
	// Children holds the children that have been seen.
	Children map[v1alpha1.NodePath]ChildReport
}

// AttemptReport is the final word on an attempt.
type AttemptReport struct {
	Number   int32
	Outcome  v1alpha1.AttemptOutcome
	Note     v1alpha1.Note
	Spent    v1alpha1.Resources
	Proposal *v1alpha1.Proposal
}

// ChildReport is what a parent may know of a child.
type ChildReport struct {
	// Acknowledged is the number of the last directive that the child took in.
	Acknowledged int32
	Return       *v1alpha1.ReturnEnvelope
	// Lost means that the child had started, and has been deleted.
	Lost bool
}

// Plan is what a step decided. Without events there is nothing to commit.
type Plan struct {
	Events Events
	Bodies []document.Body
	Status Status
	// WakeAt is when to step again even if nothing else has changed. Zero means never.
	WakeAt v1alpha1.RunTime
}

// Step moves a node as far as the facts allow. It does not change its arguments.
func Step(spec v1alpha1.WorkNodeSpec, status Status, facts Facts) Plan {
	n := &node{Status: status.DeepCopy(), spec: spec, facts: facts}
	n.obey()
	n.collectReturns()
	n.collectAttempt()
	n.supersedeStale()
	if n.Return == nil {
		n.advance()
	}

	plan := Plan{Events: n.events, Bodies: n.bodies, Status: *n.Status}
	if n.Ending == nil {
		plan.WakeAt = spec.Deadline
	}
	return plan
}

// node is a step in progress. Its status changes only through emit.
type node struct {
	*Status
	spec   v1alpha1.WorkNodeSpec
	facts  Facts
	events Events
	bodies []document.Body
}

func (n *node) emit(event Event) {
	n.events = append(n.events, event)
	event.applyTo(n.Status)
}

func (n *node) enter(phase v1alpha1.NodePhase) {
	if n.Phase != phase {
		n.emit(Moved{To: phase})
	}
}

var closedPhases = map[v1alpha1.DirectiveKind]v1alpha1.NodePhase{
	directive(v1alpha1.Accept):    v1alpha1.NodeCompleted,
	directive(v1alpha1.Park):      v1alpha1.NodeSuspended,
	directive(v1alpha1.Reject):    v1alpha1.NodeRejected,
	directive(v1alpha1.Cancel):    v1alpha1.NodeCancelled,
	directive(v1alpha1.Supersede): v1alpha1.NodeSuperseded,
}

// obey takes in the parent's directive and grant.
func (n *node) obey() {
	order := n.spec.Directive
	if n.Directive == 0 {
		n.emit(Created{Grant: n.spec.Grant})
	}
	if order.Number > n.Directive {
		if order.Contract.Version != n.Contract.Version {
			n.emit(Contracted{Contract: order.Contract})
		}
		n.emit(Directed{Number: order.Number, Kind: order.Kind, Note: order.Note})
		if closed, closes := closedPhases[order.Kind]; closes {
			n.enter(closed)
		} else if order.Kind != v1alpha1.Recall && n.Attempt == nil {
			n.enter(v1alpha1.NodeReady)
		}
	}
	// A node that has returned holds nothing, whatever grant it still sees.
	if n.Return == nil && order.Kind != v1alpha1.Recall && budget.Grant(n.Balance, n.spec.Grant) != n.Balance {
		n.emit(Granted{Total: n.spec.Grant})
	}
}

// advance does the one thing that a node at work should do next.
func (n *node) advance() {
	if n.Ending == nil {
		n.endIfInterrupted()
	}
	if n.Attempt != nil {
		if n.Ending != nil {
			n.recallChildren()
		}
		return
	}
	if n.Ending == nil {
		n.fundChildren()
		if n.count(v1alpha1.ChildWorking) > 0 {
			n.enter(v1alpha1.NodeWaitingChildren)
			return
		}
		n.endIfExhausted()
	}
	if n.Ending == nil {
		n.startAttempt()
		return
	}
	n.windDown()
}

func directive(disposition v1alpha1.ChildDisposition) v1alpha1.DirectiveKind {
	return v1alpha1.DirectiveKind(disposition)
}
