package v1alpha1

// ChildState is how a parent sees a child.
// +kubebuilder:validation:Enum=Queued;Working;Returned;Closed;Lost
type ChildState string

// The states of a child.
const (
	// ChildQueued waits for its dependencies or a parallel slot, and holds no lease.
	ChildQueued ChildState = "Queued"
	// ChildWorking holds a lease.
	ChildWorking ChildState = "Working"
	// ChildReturned waits for an answer.
	ChildReturned ChildState = "Returned"
	// ChildClosed has been answered.
	ChildClosed ChildState = "Closed"
	// ChildLost was deleted by someone else.
	ChildLost ChildState = "Lost"
)

// Child is a parent's record of one direct child. The child's spec follows from it.
type Child struct {
	Schedule `json:",inline"`

	// path is the child's path.
	Path NodePath `json:"path"`
	// state is Queued, Working, Returned, Closed or Lost.
	State ChildState `json:"state"`
	// directive is the latest word to the child or, while it is Queued, the next
	// one under the latest number.
	Directive Directive `json:"directive"`
	// grant is the child's spec.grant. While it works, grant - spent is on lease.
	// +optional
	Grant Resources `json:"grant,omitzero"`
	// spent is what the child had spent at its last return.
	// +optional
	Spent Resources `json:"spent,omitzero"`
	// deadline is the child's spec.deadline.
	// +optional
	Deadline RunTime `json:"deadline,omitempty"`
	// inputs is the work of its dependencies that it was started with.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=18
	Inputs []Work `json:"inputs,omitempty"`
	// return is the child's last return.
	// +optional
	Return *ReturnEnvelope `json:"return,omitempty"`

	// reworks counts the times that it was sent back, reopened or given a new goal.
	// +optional
	Reworks int32 `json:"reworks,omitempty"`
	// appeals counts the top-ups and dependencies that it has been granted.
	// +optional
	Appeals int32 `json:"appeals,omitempty"`
	// heard means that the appeal in its last return has had its answer by rule.
	// +optional
	Heard bool `json:"heard,omitempty"`
	// unjudged means that it was parked because the node had to stop. It gets
	// its verdict if the node goes on.
	// +optional
	Unjudged bool `json:"unjudged,omitempty"`
	// passed means that its last return has been judged good enough to accept.
	// +optional
	Passed bool `json:"passed,omitempty"`
	// refuted lists the items of its work that have been found wrong.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Refuted []ItemID `json:"refuted,omitempty"`
	// with is the sibling whose work its revision is to merge in, or to answer.
	// +optional
	With NodePath `json:"with,omitempty"`
	// replacement is the contract that it gets once it has answered a recall.
	// +optional
	Replacement *Offer `json:"replacement,omitempty"`
	// rollback is the work that was accepted before it was reopened or given a
	// new goal. It stands again unless the new work is accepted.
	// +optional
	Rollback *Rollback `json:"rollback,omitempty"`
}

// Rollback is accepted work to fall back on.
type Rollback struct {
	// terms addresses the contract that it was done under.
	Terms Digest `json:"terms"`
	// work is the work.
	Work Work `json:"work"`
	// base is what it depends on.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=96
	Base []Version `json:"base,omitempty"`
}

// Receipt records one return. child and directive are its idempotency key.
type Receipt struct {
	// child is who returned.
	Child NodePath `json:"child"`
	// directive is the number of the directive that the return answers.
	Directive int32 `json:"directive"`
	// completion is how complete the work was.
	Completion CompletionStatus `json:"completion"`
	// disposition is the node's answer, once it has given one.
	// +optional
	Disposition ChildDisposition `json:"disposition,omitempty"`
}
