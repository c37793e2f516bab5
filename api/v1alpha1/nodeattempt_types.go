package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// NodeAttempt is one round of a node's work: judge what children returned,
// decide, execute, submit. It runs as one Job of the same name.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=na,categories=ramify
// +kubebuilder:printcolumn:name=Node,type=string,JSONPath=.spec.node
// +kubebuilder:printcolumn:name=Outcome,type=string,JSONPath=.status.outcome
// +kubebuilder:printcolumn:name=Action,type=string,JSONPath=.status.proposal.action
// +kubebuilder:printcolumn:name=Tokens,type=integer,JSONPath=.status.spent.tokens
// +kubebuilder:printcolumn:name=Waiting,type=string,JSONPath=.status.obstacle.reason
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type NodeAttempt struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the attempt's whole input. Immutable.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable"
	Spec NodeAttemptSpec `json:"spec"`
	// status is the attempt's call journal and result.
	// +optional
	Status NodeAttemptStatus `json:"status,omitzero"`
}

// NodeAttemptList is a list of NodeAttempts.
// +kubebuilder:object:root=true
type NodeAttemptList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []NodeAttempt `json:"items"`
}

// NodeAttemptSpec names all that an agent may read, spend and propose.
type NodeAttemptSpec struct {
	// run is the run that the attempt belongs to.
	Run RunRef `json:"run"`
	// node is the path of its node.
	Node NodePath `json:"node"`
	// number counts the node's attempts from 1.
	Number int32 `json:"number"`
	// contract is the contract that it works under.
	Contract ContractRef `json:"contract"`
	// lease is the most that it may spend.
	Lease Resources `json:"lease"`
	// mask is what it may propose.
	Mask Mask `json:"mask"`
	// parts is the work of the node's children that is accepted or awaits a
	// verdict, in the order planned.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Parts []Part `json:"parts,omitempty"`
	// draft is the node's best draft so far.
	// +optional
	Draft *Work `json:"draft,omitempty"`
	// feedback is why the parent asked for a revision.
	// +optional
	Feedback Note `json:"feedback,omitempty"`
	// lastStall is why the attempt before this one was fruitless.
	// +optional
	LastStall Note `json:"lastStall,omitempty"`
}

// Part is a child's return, as its parent's agent sees it.
type Part struct {
	// child is the child's path.
	Child NodePath `json:"child"`
	// contract is the child's contract.
	Contract ContractRef `json:"contract"`
	// completion is how complete the work is.
	Completion CompletionStatus `json:"completion"`
	// note is the child's explanation of unfinished work.
	// +optional
	Note Note `json:"note,omitempty"`
	// deliverable is the work, if there is any.
	// +optional
	Deliverable *Work `json:"deliverable,omitempty"`
}

// Mask is what is legal and affordable at one moment. The agent offers the
// model nothing else, and the kernel checks the proposal against it again.
type Mask struct {
	// actions are the next actions to choose from. WaitChildren is the only
	// action once a revision is requested, and is not legal otherwise.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Actions []ParentNextAction `json:"actions"`
	// maxChildren is the widest fan-out that SpawnChildren can fund.
	// +optional
	MaxChildren int32 `json:"maxChildren,omitempty"`
	// maxRevisions is how many children can be sent back at once.
	// +optional
	MaxRevisions int32 `json:"maxRevisions,omitempty"`
	// returns lists the returns that must each get a verdict.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Returns []VerdictMask `json:"returns,omitempty"`
}

// VerdictMask is the legal answers to one return.
type VerdictMask struct {
	// child is who returned.
	Child NodePath `json:"child"`
	// dispositions are the answers to choose from.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=6
	Dispositions []ChildDisposition `json:"dispositions"`
}
