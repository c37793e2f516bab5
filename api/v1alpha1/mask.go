package v1alpha1

// Mask is what is legal and affordable at one moment. The agent offers the
// model nothing else, and the kernel checks the proposal against it again.
type Mask struct {
	// stateRevision is the state that the mask describes. If the node moves on,
	// the attempt is sealed and its proposal is void.
	StateRevision int32 `json:"stateRevision"`
	// actions are the next actions to choose from. While any child is to be
	// waited for, only WaitChildren, SpawnChildren and Replan are legal.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=7
	Actions []ParentNextAction `json:"actions"`
	// reasons are those that a Return may give.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=7
	Reasons []ReturnReason `json:"reasons,omitempty"`
	// authority is the most that the node may do, and may let a child do.
	// +optional
	Authority Authority `json:"authority,omitzero"`
	// fundable is how many children can be set to work at once, new or not.
	// +optional
	Fundable int32 `json:"fundable,omitempty"`
	// maxChildren is how many of those can be new.
	// +optional
	MaxChildren int32 `json:"maxChildren,omitempty"`
	// spawned is how many paths under the node are used.
	// +optional
	Spawned int32 `json:"spawned,omitempty"`
	// returns lists the returns that must each get a verdict.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Returns []VerdictMask `json:"returns,omitempty"`
	// reopenable lists the completed and parked children that can be set to work again.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Reopenable []NodePath `json:"reopenable,omitempty"`
	// restorable lists the parked children whose work can be accepted as it is.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Restorable []NodePath `json:"restorable,omitempty"`
	// impacts lists the ImpactProposals that must each get a ruling.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	Impacts []ImpactProposal `json:"impacts,omitempty"`
	// replaceable lists the children that Replan can give a new goal.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Replaceable []NodePath `json:"replaceable,omitempty"`
	// open lists the children that are queued or at work.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Open []NodePath `json:"open,omitempty"`
	// remainders are the fates that the open children can be given.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=3
	Remainders []Remainder `json:"remainders,omitempty"`
	// topUp is what a Return for Budget would ask for.
	// +optional
	TopUp Resources `json:"topUp,omitzero"`
}

// VerdictMask is the legal answers to one return.
type VerdictMask struct {
	// child is who returned.
	Child NodePath `json:"child"`
	// dispositions are the answers to choose from.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=6
	Dispositions []ChildDisposition `json:"dispositions"`
	// stale means that the work was done for an earlier plan, or from work that has since been replaced.
	// +optional
	Stale bool `json:"stale,omitempty"`
}
