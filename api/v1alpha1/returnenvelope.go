package v1alpha1

// Ending is why a node stops.
type Ending struct {
	Appeal `json:",inline"`

	// termination is what cut the work short. It is unset if the work is finished.
	// +optional
	Termination TerminationReason `json:"termination,omitempty"`
	// note gives the details.
	// +optional
	Note Note `json:"note,omitempty"`
}

// ReturnEnvelope is what a child hands to its parent. It never closes the parent.
type ReturnEnvelope struct {
	Ending  `json:",inline"`
	Grounds `json:",inline"`

	// run is the id of the run.
	Run RunID `json:"run"`
	// node is who returns.
	Node NodePath `json:"node"`
	// directive is the number of the directive that this answers. With node it
	// names the lease that is settled, and is the return's idempotency key.
	Directive int32 `json:"directive"`
	// attempts is the number of the node's last attempt, whose spec is the input that it worked from.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`
	// contract is the version of the contract that the work was done under.
	Contract int32 `json:"contract"`
	// trace is the sequence number from which the node's event log holds the return.
	Trace int32 `json:"trace"`

	// completion is how complete the work is.
	Completion CompletionStatus `json:"completion"`
	// deliverable is the work that the parent may accept, with the validators' findings.
	// +optional
	Deliverable *Work `json:"deliverable,omitempty"`
	// report addresses the evidence, assumptions, unresolved gaps, risks, sibling
	// proposals, and the parent's assumptions that it should reconsider.
	// +optional
	Report Digest `json:"report,omitempty"`
	// impacts are the ImpactProposals from this branch that are for an ancestor to rule on.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	Impacts []ImpactProposal `json:"impacts,omitempty"`
	// recommended is the disposition that the return calls for.
	Recommended ChildDisposition `json:"recommended"`
	// sideEffects lists what a recalled node had done that cannot be undone.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	SideEffects []Note `json:"sideEffects,omitempty"`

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

// Grounds are what a piece of work was done for, and from. Work is stale once either has changed.
type Grounds struct {
	// origin is the parent's goal, contract and generation.
	// +optional
	Origin Origin `json:"origin,omitzero"`
	// base lists the work of other nodes that it depends on, directly or not.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=96
	Base []Version `json:"base,omitempty"`
}
