package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// ChildPlanned queues a new child under a contract.
type ChildPlanned struct {
	Child    v1alpha1.NodePath    `json:"child"`
	Contract v1alpha1.ContractRef `json:"contract"`
	Weight   int32                `json:"weight"`
}

func (e ChildPlanned) applyTo(s *Status) {
	s.Spawned++
	s.Children = append(s.Children, v1alpha1.Child{
		Path:   e.Child,
		State:  v1alpha1.ChildQueued,
		Weight: e.Weight,
		Directive: v1alpha1.Directive{
			Kind:     v1alpha1.Start,
			Contract: e.Contract,
			Origin: v1alpha1.Origin{
				ParentContract:  s.Contract.Version,
				SpawnGeneration: s.SpawnGeneration,
				ParentRevision:  s.StateRevision,
			},
		},
	})
}

// ChildDropped forgets a child that never started.
type ChildDropped struct {
	Child v1alpha1.NodePath `json:"child"`
}

func (e ChildDropped) applyTo(s *Status) {
	s.Children = slices.DeleteFunc(s.Children, func(c v1alpha1.Child) bool { return c.Path == e.Child })
}

// ChildFunded leases resources to a queued child, and sends its directive.
type ChildFunded struct {
	Child    v1alpha1.NodePath  `json:"child"`
	Lease    v1alpha1.Resources `json:"lease"`
	Deadline v1alpha1.RunTime   `json:"deadline"`
}

func (e ChildFunded) applyTo(s *Status) {
	child := childAt(s, e.Child)
	child.State, child.Grant, child.Deadline = v1alpha1.ChildWorking, budget.Add(child.Spent, e.Lease), e.Deadline
	child.Directive.Number++
	s.Balance = budget.Lease(s.Balance, e.Lease)
	s.StateRevision++
}

// ChildRecalled tells a working child to return what it has.
type ChildRecalled struct {
	Child v1alpha1.NodePath `json:"child"`
}

func (e ChildRecalled) applyTo(s *Status) {
	order := &childAt(s, e.Child).Directive
	order.Number, order.Kind, order.Note = order.Number+1, v1alpha1.Recall, ""
}

// ChildReturned appends a return to the inbox, and settles the child's lease.
type ChildReturned struct {
	Child    v1alpha1.NodePath       `json:"child"`
	Envelope v1alpha1.ReturnEnvelope `json:"envelope"`
}

func (e ChildReturned) applyTo(s *Status) {
	child := childAt(s, e.Child)
	settleChild(s, child, e.Envelope.Spent)
	child.State, child.Return = v1alpha1.ChildReturned, &e.Envelope
	s.Inbox = append(s.Inbox, v1alpha1.Receipt{Child: e.Child, Directive: e.Envelope.Directive, Completion: e.Envelope.Completion})
}

// ChildLost writes off a child that was deleted. Its lease is charged in full,
// since no one can tell any more what it spent.
type ChildLost struct {
	Child v1alpha1.NodePath `json:"child"`
}

func (e ChildLost) applyTo(s *Status) {
	child := childAt(s, e.Child)
	settleChild(s, child, child.Grant)
	child.State = v1alpha1.ChildLost
}

// ChildAnswered is the node's disposition of a child's last return.
type ChildAnswered struct {
	Child       v1alpha1.NodePath         `json:"child"`
	Disposition v1alpha1.ChildDisposition `json:"disposition"`
	Note        v1alpha1.Note             `json:"note,omitempty"`
}

func (e ChildAnswered) applyTo(s *Status) {
	child := childAt(s, e.Child)
	child.Directive.Kind, child.Directive.Note = directive(e.Disposition), e.Note
	if e.Disposition == v1alpha1.RequestRevision {
		child.State = v1alpha1.ChildQueued // The directive goes out with the funds.
	} else {
		child.State = v1alpha1.ChildClosed
		child.Directive.Number++
	}
	for i := range s.Inbox {
		if receipt := &s.Inbox[i]; receipt.Child == e.Child && receipt.Directive == child.Return.Directive {
			receipt.Disposition = e.Disposition
		}
	}
}

func settleChild(s *Status, child *v1alpha1.Child, lifetimeSpent v1alpha1.Resources) {
	s.Balance = budget.Settle(s.Balance, budget.Sub(child.Grant, child.Spent), budget.Sub(lifetimeSpent, child.Spent))
	child.Grant, child.Spent = lifetimeSpent, lifetimeSpent
}
