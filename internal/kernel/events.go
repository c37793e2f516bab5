package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// Status is a node's whole state.
type Status = v1alpha1.WorkNodeStatus

// Event is one fact in a node's history. Events are stored, so the name and
// meaning of each are part of the log's format.
type Event interface{ applyTo(*Status) }

// Apply folds events into status.
func Apply(status *Status, events ...Event) {
	for _, event := range events {
		event.applyTo(status)
	}
}

// Created opens the books. A node is the first thing that its grant pays for.
type Created struct {
	Grant v1alpha1.Resources `json:"grant"`
}

func (e Created) applyTo(s *Status) {
	s.Phase = v1alpha1.NodeContracting
	s.Balance = budget.Settle(budget.Grant(s.Balance, e.Grant), v1alpha1.Resources{}, oneNode)
}

// Moved is a change of phase.
type Moved struct {
	To v1alpha1.NodePhase `json:"to"`
}

func (e Moved) applyTo(s *Status) { s.Phase = e.To }

// Granted is a change in the node's lifetime total.
type Granted struct {
	Total v1alpha1.Resources `json:"total"`
}

func (e Granted) applyTo(s *Status) { s.Balance = budget.Grant(s.Balance, e.Total) }

// Contracted puts a contract in force, which makes all earlier work stale.
type Contracted struct {
	Contract v1alpha1.ContractRef `json:"contract"`
}

func (e Contracted) applyTo(s *Status) {
	// What is already superseded leaves the status, which so stays bounded. The log keeps it.
	s.Children = slices.DeleteFunc(s.Children, func(c v1alpha1.Child) bool {
		return c.State == v1alpha1.ChildLost || c.Directive.Kind == directive(v1alpha1.Supersede) && isStale(s, &c)
	})
	s.Inbox = slices.DeleteFunc(s.Inbox, func(r v1alpha1.Receipt) bool { return childAt(s, r.Child) == nil })

	s.Contract = e.Contract
	s.SpawnGeneration++
	s.StateRevision++
	s.Revisions, s.Stalls, s.Feedback, s.LastStall, s.Best, s.Ending = 0, 0, "", "", nil, nil
}

// Directed acknowledges a directive.
type Directed struct {
	Number int32                  `json:"number"`
	Kind   v1alpha1.DirectiveKind `json:"kind"`
	Note   v1alpha1.Note          `json:"note,omitempty"`
}

func (e Directed) applyTo(s *Status) {
	s.Directive = e.Number
	switch e.Kind {
	case v1alpha1.Start:
		s.Return, s.Ending = nil, nil
	case directive(v1alpha1.RequestRevision):
		s.Return, s.Ending, s.Feedback = nil, nil, e.Note
		s.Revisions++
	case v1alpha1.Recall:
		s.Return = nil
	}
}

// AttemptStarted leases resources to a new attempt.
type AttemptStarted struct {
	v1alpha1.LiveAttempt `json:",inline"`
}

func (e AttemptStarted) applyTo(s *Status) {
	s.Attempts, s.Attempt = e.Number, &e.LiveAttempt
	s.Balance = budget.Lease(s.Balance, e.Lease)
}

// AttemptSettled ends the live attempt's lease.
type AttemptSettled struct {
	Outcome v1alpha1.AttemptOutcome `json:"outcome"`
	Spent   v1alpha1.Resources      `json:"spent,omitzero"`
}

func (e AttemptSettled) applyTo(s *Status) {
	s.Balance = budget.Settle(s.Balance, s.Attempt.Lease, e.Spent)
	s.Attempt = nil
}

// Stalled records a fruitless attempt.
type Stalled struct {
	Note v1alpha1.Note `json:"note"`
}

func (e Stalled) applyTo(s *Status) {
	s.Stalls++
	s.LastStall = e.Note
}

// Decided commits a proposal. The events after it carry it out.
type Decided struct {
	Action v1alpha1.ParentNextAction `json:"action"`
	Reason v1alpha1.Note             `json:"reason,omitempty"`
}

func (Decided) applyTo(s *Status) {
	s.StateRevision++
	s.LastStall = ""
}

// Produced adds a version of the node's work.
type Produced struct {
	Artifact v1alpha1.ArtifactSpec `json:"artifact"`
	Best     bool                  `json:"best,omitempty"`
}

func (e Produced) applyTo(s *Status) {
	s.Latest = &e.Artifact
	if e.Best {
		s.Best = &e.Artifact.Work
	}
}

// Revising is the node's own decision to redo a draft that failed a check.
type Revising struct{}

func (Revising) applyTo(s *Status) { s.Revisions++ }

// Ended stops the node from taking on work.
type Ended struct {
	v1alpha1.Ending `json:",inline"`
}

func (e Ended) applyTo(s *Status) {
	s.Ending = &e.Ending
	s.StateRevision++
}

// Returned hands the work, and all that is unspent, to the parent.
type Returned struct {
	Envelope v1alpha1.ReturnEnvelope `json:"envelope"`
}

func (e Returned) applyTo(s *Status) {
	s.Return = &e.Envelope
	s.Balance = budget.Grant(s.Balance, v1alpha1.Resources{})
}
