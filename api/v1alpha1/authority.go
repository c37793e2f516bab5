package v1alpha1

// Capability is a kind of thing that a node may do.
// +kubebuilder:validation:Enum=Compose;Gather;Delegate;Replan
type Capability string

// The capabilities.
const (
	// Compose writes finished text.
	Compose Capability = "Compose"
	// Gather writes notes for another node.
	Gather Capability = "Gather"
	// Delegate spawns children.
	Delegate Capability = "Delegate"
	// CanReplan gives children new goals.
	CanReplan Capability = "Replan"
)

// Authority is a lease on doing things. A child's is never wider than its parent's.
type Authority struct {
	// capabilities are Compose (write the text), Gather (write notes for another
	// node), Delegate (spawn children) and Replan (give children new goals).
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=4
	Capabilities []Capability `json:"capabilities,omitempty"`
	// tools names the tools that may be called, and so bounds side effects.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=16
	Tools []Tool `json:"tools,omitzero"`
}

// Recipe is a way for an agent to go about writing.
// +kubebuilder:validation:Enum=Direct;Deliberate
type Recipe string

// The recipes, in the order in which Reassign takes them.
const (
	// Direct writes in one call, from the draft so far.
	Direct Recipe = "Direct"
	// Deliberate sketches the beats first, then writes without sight of the draft.
	Deliberate Recipe = "Deliberate"
)
