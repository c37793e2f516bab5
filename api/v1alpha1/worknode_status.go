package v1alpha1

// NodePhase is a node's place in the protocol. It is never a stage of the work.
// +kubebuilder:validation:Enum=Proposed;Contracting;Ready;Running;WaitingChildren;Synthesizing;ReadyToReturn;Returned;Completed;Suspended;Rejected;Cancelled;Superseded
type NodePhase string

// The phases of a node.
const (
	// NodeProposed is a child that its parent has planned but not yet funded.
	NodeProposed        NodePhase = "Proposed"
	NodeContracting     NodePhase = "Contracting"
	NodeReady           NodePhase = "Ready"
	NodeRunning         NodePhase = "Running"
	NodeWaitingChildren NodePhase = "WaitingChildren"
	NodeSynthesizing    NodePhase = "Synthesizing"
	NodeReadyToReturn   NodePhase = "ReadyToReturn"
	NodeReturned        NodePhase = "Returned"
	NodeCompleted       NodePhase = "Completed"
	NodeSuspended       NodePhase = "Suspended"
	NodeRejected        NodePhase = "Rejected"
	NodeCancelled       NodePhase = "Cancelled"
	NodeSuperseded      NodePhase = "Superseded"
)

// WorkNodeStatus is a node's whole state. Replaying its event log rebuilds it.
type WorkNodeStatus struct {
	// phase moves from Contracting through Ready, Running, WaitingChildren,
	// Synthesizing and ReadyToReturn to Returned. The parent's answer then makes
	// it Completed, Suspended, Rejected, Cancelled, Superseded or Ready again.
	// +optional
	Phase NodePhase `json:"phase,omitempty"`
	// log is the head of the event log.
	// +optional
	Log LogHead `json:"log,omitzero"`
	// stateRevision counts committed decisions. A child's return is not one.
	// +optional
	StateRevision int32 `json:"stateRevision,omitempty"`
	// spawnGeneration rises when the node discards its plan.
	// +optional
	SpawnGeneration int32 `json:"spawnGeneration,omitempty"`
	// directive is the number of the last directive taken in.
	// +optional
	Directive int32 `json:"directive,omitempty"`
	// contract is the contract that the node works under.
	// +optional
	Contract ContractRef `json:"contract,omitzero"`
	// balance is the node's books.
	// +optional
	Balance Balance `json:"balance,omitzero"`

	// attempts counts the attempts started.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`
	// attempt is the live attempt. There is at most one.
	// +optional
	Attempt *LiveAttempt `json:"attempt,omitempty"`
	// revisions counts the times that work was redone under this contract.
	// +optional
	Revisions int32 `json:"revisions,omitempty"`
	// stalls counts the fruitless attempts under this contract.
	// +optional
	Stalls int32 `json:"stalls,omitempty"`
	// feedback is why the parent asked for a revision.
	// +optional
	Feedback Note `json:"feedback,omitempty"`
	// lastStall is why the last attempt was fruitless. The next one is told.
	// +optional
	LastStall Note `json:"lastStall,omitempty"`

	// latest is the node's newest Artifact, under whichever contract.
	// +optional
	Latest *ArtifactSpec `json:"latest,omitempty"`
	// best is its best draft under this contract.
	// +optional
	Best *Work `json:"best,omitempty"`

	// spawned counts the children ever planned.
	// +optional
	Spawned int32 `json:"spawned,omitempty"`
	// children are the node's direct children, in the order planned.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	Children []Child `json:"children,omitempty"`
	// inbox has a receipt for each return of those children, in order of arrival.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1024
	Inbox []Receipt `json:"inbox,omitempty"`

	// ending is set once the node has stopped taking on work.
	// +optional
	Ending *Ending `json:"ending,omitempty"`
	// return is what the node last handed to its parent.
	// +optional
	Return *ReturnEnvelope `json:"return,omitempty"`
}

// LogHead names the newest commit of a node's hash-chained event log.
type LogHead struct {
	// sequence counts commits from 1.
	Sequence int32 `json:"sequence"`
	// hash is the commit's digest.
	Hash Digest `json:"hash"`
}

// LiveAttempt is the attempt that holds a lease.
type LiveAttempt struct {
	// number counts the node's attempts from 1.
	Number int32 `json:"number"`
	// lease is what it may spend.
	Lease Resources `json:"lease"`
	// stateRevision is the state that it decides on. If the node has moved on,
	// the attempt is sealed and its proposal is void.
	StateRevision int32 `json:"stateRevision"`
	// mask is what it may propose.
	Mask Mask `json:"mask"`
}

// ChildState is how a parent sees a child.
// +kubebuilder:validation:Enum=Queued;Working;Returned;Closed;Lost
type ChildState string

// The states of a child.
const (
	// ChildQueued waits for a parallel slot, and holds no lease.
	ChildQueued ChildState = "Queued"
	// ChildWorking holds a lease.
	ChildWorking ChildState = "Working"
	// ChildReturned waits for an answer.
	ChildReturned ChildState = "Returned"
	// ChildClosed has been answered for good.
	ChildClosed ChildState = "Closed"
	// ChildLost was deleted by someone else.
	ChildLost ChildState = "Lost"
)

// Child is a parent's record of one direct child. The child's spec follows from it.
type Child struct {
	// path is the child's path.
	Path NodePath `json:"path"`
	// state is Queued, Working, Returned, Closed or Lost.
	State ChildState `json:"state"`
	// weight is the child's claim on the budget, against its siblings'.
	Weight int32 `json:"weight"`
	// directive is the latest word to the child. Its number is 0 until the child starts.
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
	// return is the child's last return.
	// +optional
	Return *ReturnEnvelope `json:"return,omitempty"`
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

// Ending is why a node stops.
type Ending struct {
	// reason is why the node returns now.
	Reason ReturnReason `json:"reason"`
	// termination is what cut the work short. It is unset if the work is finished.
	// +optional
	Termination TerminationReason `json:"termination,omitempty"`
	// note gives the details.
	// +optional
	Note Note `json:"note,omitempty"`
}

// ReturnEnvelope is what a child hands to its parent. It never closes the parent.
type ReturnEnvelope struct {
	Ending `json:",inline"`

	// directive is the number of the directive that this answers.
	Directive int32 `json:"directive"`
	// contract is the version of the contract that the work was done under.
	Contract int32 `json:"contract"`
	// origin repeats the directive's origin.
	// +optional
	Origin Origin `json:"origin,omitzero"`
	// completion is how complete the work is.
	Completion CompletionStatus `json:"completion"`
	// deliverable is the work, if there is any.
	// +optional
	Deliverable *Work `json:"deliverable,omitempty"`
	// spent is all that the node and those below it have ever spent. The rest
	// of the grant goes back to the parent.
	Spent Resources `json:"spent"`
	// revisions is how many revisions the node has used.
	// +optional
	Revisions int32 `json:"revisions,omitempty"`
	// stalls is how many fruitless attempts it has made.
	// +optional
	Stalls int32 `json:"stalls,omitempty"`
}
