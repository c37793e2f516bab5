package v1alpha1

// Proposal is what an agent asks the kernel to commit. It stands or falls whole.
type Proposal struct {
	// integration says what becomes of the node's children.
	// +optional
	Integration IntegrationPlan `json:"integration,omitzero"`
	// action is what the node does next.
	Action ParentNextAction `json:"action"`
	// reason is why. For Pivot it is the new direction.
	// +optional
	Reason Note `json:"reason,omitempty"`
	// execution is the mode that the attempt worked in, and why.
	// +optional
	Execution ModeChoice `json:"execution,omitzero"`
	// patch goes with SpawnChildren and Replan.
	// +optional
	Patch *GraphPatch `json:"patch,omitempty"`
	// draft goes with ExecuteLocal.
	// +optional
	Draft *DraftProposal `json:"draft,omitempty"`
	// appeal goes with a Return that is not Normal.
	// +optional
	Appeal *Appeal `json:"appeal,omitempty"`
	// report addresses what the agent has to tell the parent besides the work:
	// its evidence, assumptions, gaps, risks and suggestions.
	// +optional
	Report Digest `json:"report,omitempty"`
}

// DraftProposal is a new version of a node's work.
type DraftProposal struct {
	Text `json:",inline"`

	// node is whose work it is a version of. It must be one that the contract owns.
	Node NodePath `json:"node"`
	// expectedBaseVersion is the version that it follows. It must be the node's newest.
	// +optional
	ExpectedBaseVersion int32 `json:"expectedBaseVersion,omitempty"`
	// uses lists the work that it depends on, directly or not.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	Uses []Version `json:"uses,omitempty"`
	// impacts dispute items of that work.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	Impacts []ImpactProposal `json:"impacts,omitempty"`
	// evaluation addresses the critics' report.
	// +optional
	Evaluation Digest `json:"evaluation,omitempty"`
	// wanting means that the critics ask for a revision.
	// +optional
	Wanting bool `json:"wanting,omitempty"`
}

// IntegrationPlan is a parent's whole answer to its children.
type IntegrationPlan struct {
	// expectedStateRevision is the state that the plan was made for.
	// +optional
	ExpectedStateRevision int32 `json:"expectedStateRevision,omitempty"`
	// rulings answer every ImpactProposal that the mask lists.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	Rulings []ImpactRuling `json:"rulings,omitempty"`
	// verdicts answer every return that the mask lists, and may reopen or restore
	// children. A return may wait if it depends on a child that is sent back.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Verdicts []Verdict `json:"verdicts,omitempty"`
	// remaining is what becomes of the children that are still open.
	// +optional
	Remaining Remainder `json:"remaining,omitempty"`
	// gaps are what is still missing after the verdicts.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=3
	Gaps []Note `json:"gaps,omitempty"`
}

// Remainder is the fate of children that a parent has not waited for.
// +kubebuilder:validation:Enum=Wait;Cancel;Park
type Remainder string

// What can become of the remaining children.
const (
	WaitForRest Remainder = "Wait"
	CancelRest  Remainder = "Cancel"
	ParkRest    Remainder = "Park"
)

// Verdict answers one return. RequestRevision also rebases a stale return,
// resumes a parked child and reopens a completed one.
type Verdict struct {
	// child is who returned.
	Child NodePath `json:"child"`
	// disposition is the answer.
	Disposition ChildDisposition `json:"disposition"`
	// reason is why. A revision reads it as feedback.
	// +optional
	Reason Note `json:"reason,omitempty"`
	// scores rate the work from 1 to 5 on each criterion of its contract.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	Scores []int32 `json:"scores,omitempty"`
	// amendment is a new contract for the child. It goes with RequestRevision.
	// +optional
	Amendment *Offer `json:"amendment,omitempty"`
	// newGoal means that the amendment changes the child's goal.
	// +optional
	NewGoal bool `json:"newGoal,omitempty"`
	// with names a sibling whose work the revision is to merge in, or to answer.
	// +optional
	With NodePath `json:"with,omitempty"`
}

// IntegrationResult is what came of an IntegrationPlan.
type IntegrationResult struct {
	// committed lists the children whose work was accepted.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Committed []NodePath `json:"committed,omitempty"`
	// setAside lists those that were parked, rejected, cancelled or superseded.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	SetAside []NodePath `json:"setAside,omitempty"`
	// invalidated lists those whose work is to be done again.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=48
	Invalidated []NodePath `json:"invalidated,omitempty"`
	// gaps are what is still missing.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=3
	Gaps []Note `json:"gaps,omitempty"`
	// contractMet says whether the node then had work that passes its own checks.
	// +optional
	ContractMet bool `json:"contractMet,omitempty"`
}

// GraphPatch is a change to a node's children and the edges between them.
type GraphPatch struct {
	// children are added, or with Replan may take the place of a child's goal.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Children []ChildProposal `json:"children"`
	// group says when the node is to look at their returns.
	// +optional
	Group Group `json:"group,omitzero"`
}

// ChildProposal asks for one child.
type ChildProposal struct {
	Schedule `json:",inline"`

	// path is the next unused path under the node or, with Replan, an existing child's.
	Path NodePath `json:"path"`
	// contract is what the child is to work under.
	Contract Offer `json:"contract"`
}

// Schedule is a child's place in its parent's plan.
type Schedule struct {
	// weight is its claim on the budget against its siblings', from 1 to 5.
	Weight int32 `json:"weight"`
	// priority orders the children that are ready; the highest starts first.
	// +optional
	Priority int32 `json:"priority,omitempty"`
	// dependsOn lists the siblings whose accepted work it starts from.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	DependsOn []NodePath `json:"dependsOn,omitempty"`
	// timeoutSeconds bounds each spell of its work.
	// +optional
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`
}

// GroupPolicy says when a parent re-enters. It always does once no child is at work.
// +kubebuilder:validation:Enum=All;Quorum;FirstValid;Deadline;Streaming
type GroupPolicy string

// The group policies.
const (
	// All waits for every child.
	All GroupPolicy = "All"
	// Quorum re-enters once enough children have returned valid work.
	Quorum GroupPolicy = "Quorum"
	// FirstValid re-enters once one has.
	FirstValid GroupPolicy = "FirstValid"
	// Deadline has the children return what they have at a set time.
	Deadline GroupPolicy = "Deadline"
	// Streaming re-enters on every return.
	Streaming GroupPolicy = "Streaming"
)

// Group is a policy with its setting.
type Group struct {
	// policy is All (the default), Quorum, FirstValid, Deadline or Streaming.
	// +optional
	Policy GroupPolicy `json:"policy,omitempty"`
	// quorum goes with Quorum.
	// +optional
	Quorum int32 `json:"quorum,omitempty"`
	// seconds goes with Deadline.
	// +optional
	Seconds int32 `json:"seconds,omitempty"`
}

// Appeal is why a node returns unfinished, and what it asks for.
type Appeal struct {
	// reason is why the node returns now.
	Reason ReturnReason `json:"reason"`
	// topUp goes with Budget.
	// +optional
	TopUp *TopUp `json:"topUp,omitempty"`
	// needs goes with DependencyBlocked: the node whose work this one waits for.
	// It is a sibling of the node, or of one of its ancestors.
	// +optional
	Needs NodePath `json:"needs,omitempty"`
	// question goes with the root's Escalation: what a person has to approve.
	// +optional
	Question *Question `json:"question,omitempty"`
}

// TopUp asks a parent for more budget.
type TopUp struct {
	// amount is the least that would help.
	Amount Resources `json:"amount"`
	// expectedGain is what it would do for the work, from 1 (little) to 5 (the
	// work depends on it). A parent grants from 3 up, if it has the amount free.
	ExpectedGain int32 `json:"expectedGain"`
}
