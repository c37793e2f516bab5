package v1alpha1

// The four axes of a re-entry are kept apart: how complete the work is, why it
// came back, what the parent does with the child, and what the parent does next.

// CompletionStatus says how complete a node's work is.
// +kubebuilder:validation:Enum=Satisfied;Partial;Unsatisfied;Failed;Cancelled;Superseded
type CompletionStatus string

// The completion statuses.
const (
	// Satisfied work passes every check of its contract.
	Satisfied CompletionStatus = "Satisfied"
	// Partial work is the best so far.
	Partial CompletionStatus = "Partial"
	// Unsatisfied means that the node chose to return with nothing, or had nothing to go on.
	Unsatisfied CompletionStatus = "Unsatisfied"
	// Failed means that a limit closed the node before it had any work.
	Failed CompletionStatus = "Failed"
	// Cancelled means that the parent no longer wanted the work.
	Cancelled CompletionStatus = "Cancelled"
	// Superseded means that the parent replaced the plan that the work served.
	Superseded CompletionStatus = "Superseded"
)

// ReturnReason says why a node returns now.
// +kubebuilder:validation:Enum=Normal;ContractChallenge;Escalation;Budget;Deadline;Risk;DependencyBlocked
type ReturnReason string

// The return reasons.
const (
	ReturnNormal            ReturnReason = "Normal"
	ReturnContractChallenge ReturnReason = "ContractChallenge"
	ReturnEscalation        ReturnReason = "Escalation"
	ReturnBudget            ReturnReason = "Budget"
	ReturnDeadline          ReturnReason = "Deadline"
	ReturnRisk              ReturnReason = "Risk"
	ReturnDependencyBlocked ReturnReason = "DependencyBlocked"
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
// +kubebuilder:validation:Enum=ExecuteLocal;SpawnChildren;WaitChildren;Pivot;Replan;Reassign;Return
type ParentNextAction string

// The next actions.
const (
	// ExecuteLocal writes a draft.
	ExecuteLocal ParentNextAction = "ExecuteLocal"
	// SpawnChildren adds children to the plan.
	SpawnChildren ParentNextAction = "SpawnChildren"
	// WaitChildren lets the open children work.
	WaitChildren ParentNextAction = "WaitChildren"
	// Pivot starts the text again in a new direction, and keeps the old drafts.
	Pivot ParentNextAction = "Pivot"
	// Replan starts a new spawn generation, with new goals for the children.
	Replan ParentNextAction = "Replan"
	// Reassign changes the recipe that the node's agent works by.
	Reassign ParentNextAction = "Reassign"
	// Return hands the responsibility to the parent.
	Return ParentNextAction = "Return"
)

// TerminationReason says what ended a node's work, or a run.
// +kubebuilder:validation:Enum=AcceptedByParent;MarginalGainTooLow;StallLimitReached;RevisionLimitReached;BudgetExhausted;DeadlineExceeded;RiskEscalation;HumanJudgmentRequired;NoReliableValidator;ContractChallenged;ConflictingConstraints;DependencyBlocked;InsufficientEvidence;Recalled;Deleted
type TerminationReason string

// The termination reasons.
const (
	AcceptedByParent       TerminationReason = "AcceptedByParent"
	MarginalGainTooLow     TerminationReason = "MarginalGainTooLow"
	StallLimitReached      TerminationReason = "StallLimitReached"
	RevisionLimitReached   TerminationReason = "RevisionLimitReached"
	BudgetExhausted        TerminationReason = "BudgetExhausted"
	DeadlineExceeded       TerminationReason = "DeadlineExceeded"
	RiskEscalation         TerminationReason = "RiskEscalation"
	HumanJudgmentRequired  TerminationReason = "HumanJudgmentRequired"
	NoReliableValidator    TerminationReason = "NoReliableValidator"
	ContractChallenged     TerminationReason = "ContractChallenged"
	ConflictingConstraints TerminationReason = "ConflictingConstraints"
	DependencyBlocked      TerminationReason = "DependencyBlocked"
	InsufficientEvidence   TerminationReason = "InsufficientEvidence"
	Recalled               TerminationReason = "Recalled"
	Deleted                TerminationReason = "Deleted"
)
