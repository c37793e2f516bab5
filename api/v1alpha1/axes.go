package v1alpha1

// The four axes of a re-entry are kept apart: how complete the work is, why it
// came back, what the parent does with the child, and what the parent does next.

// CompletionStatus says how complete a node's work is.
// +kubebuilder:validation:Enum=Satisfied;Partial;Unsatisfied;Failed;Cancelled
type CompletionStatus string

// The completion statuses.
const (
	// Satisfied work passes every check of its contract.
	Satisfied CompletionStatus = "Satisfied"
	// Partial work is the best so far.
	Partial CompletionStatus = "Partial"
	// Unsatisfied means that the node chose to return with nothing.
	Unsatisfied CompletionStatus = "Unsatisfied"
	// Failed means that a limit closed the node before it had any work.
	Failed CompletionStatus = "Failed"
	// Cancelled means that the parent recalled the node before it had any work.
	Cancelled CompletionStatus = "Cancelled"
)

// ReturnReason says why a node returns now.
// +kubebuilder:validation:Enum=Normal;Escalation;Budget;Deadline
type ReturnReason string

// The return reasons.
const (
	ReturnNormal     ReturnReason = "Normal"
	ReturnEscalation ReturnReason = "Escalation"
	ReturnBudget     ReturnReason = "Budget"
	ReturnDeadline   ReturnReason = "Deadline"
)

// ChildDisposition is a parent's answer to a return.
// +kubebuilder:validation:Enum=Accept;RequestRevision;Park;Reject;Cancel;Supersede
type ChildDisposition string

// The dispositions.
const (
	Accept          ChildDisposition = "Accept"
	RequestRevision ChildDisposition = "RequestRevision"
	Park            ChildDisposition = "Park"
	Reject          ChildDisposition = "Reject"
	Cancel          ChildDisposition = "Cancel"
	Supersede       ChildDisposition = "Supersede"
)

// ParentNextAction is what a node does next.
// +kubebuilder:validation:Enum=ExecuteLocal;SpawnChildren;WaitChildren;Return
type ParentNextAction string

// The next actions.
const (
	ExecuteLocal  ParentNextAction = "ExecuteLocal"
	SpawnChildren ParentNextAction = "SpawnChildren"
	WaitChildren  ParentNextAction = "WaitChildren"
	Return        ParentNextAction = "Return"
)

// TerminationReason says what ended a node's work, or a run.
// +kubebuilder:validation:Enum=AcceptedByParent;MarginalGainTooLow;StallLimitReached;RevisionLimitReached;BudgetExhausted;DeadlineExceeded;ConflictingConstraints;Recalled;Deleted
type TerminationReason string

// The termination reasons.
const (
	AcceptedByParent       TerminationReason = "AcceptedByParent"
	MarginalGainTooLow     TerminationReason = "MarginalGainTooLow"
	StallLimitReached      TerminationReason = "StallLimitReached"
	RevisionLimitReached   TerminationReason = "RevisionLimitReached"
	BudgetExhausted        TerminationReason = "BudgetExhausted"
	DeadlineExceeded       TerminationReason = "DeadlineExceeded"
	ConflictingConstraints TerminationReason = "ConflictingConstraints"
	Recalled               TerminationReason = "Recalled"
	Deleted                TerminationReason = "Deleted"
)
