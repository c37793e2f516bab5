package v1alpha1

// ItemID is the fingerprint of one item of an Artifact, such as a claim or a
// piece of evidence. An item that a new version leaves as it was keeps its id.
// +kubebuilder:validation:MaxLength=8
// +kubebuilder:validation:Pattern=`^[0-9a-f]{8}$`
type ItemID string

// Version identifies an Artifact within its run.
type Version struct {
	// producer is the path of the node that made it.
	Producer NodePath `json:"producer"`
	// version counts that node's work from 1.
	Version int32 `json:"version"`
	// items, if set, narrow a dependency to these items, in whichever version they stand.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Items []ItemID `json:"items,omitempty"`
}

// Ref is the end of an edge: one item, or a whole version of prose.
type Ref struct {
	// producer is the path of the node that made it.
	Producer NodePath `json:"producer"`
	// version counts that node's work from 1.
	Version int32 `json:"version"`
	// item is unset for prose.
	// +optional
	Item ItemID `json:"item,omitempty"`
}

// Relation is the meaning of a semantic edge. None of them makes anything stale.
// +kubebuilder:validation:Enum=Supports;Contradicts;AnalogousTo;AlternativeTo;RequiresChange;Invalidates
type Relation string

// The relations.
const (
	Supports       Relation = "Supports"
	Contradicts    Relation = "Contradicts"
	AnalogousTo    Relation = "AnalogousTo"
	AlternativeTo  Relation = "AlternativeTo"
	RequiresChange Relation = "RequiresChange"
	Invalidates    Relation = "Invalidates"
)

// Disputes reports whether the relation asks the owner of its target for a ruling.
func (r Relation) Disputes() bool { return r == Contradicts || r == RequiresChange || r == Invalidates }

// MaxImpacts is how many ImpactProposals one node holds at a time.
const MaxImpacts = 4

// ImpactProposal disputes an item of another node's work. It changes nothing
// until the node that accepted that work upholds it.
type ImpactProposal struct {
	// source is the node that raised it.
	Source NodePath `json:"source"`
	// target is the disputed item.
	Target Ref `json:"target"`
	// relation is Contradicts, RequiresChange or Invalidates.
	Relation Relation `json:"relation"`
	// digest addresses its grounds and the change that it proposes.
	Digest Digest `json:"digest"`
}

// ImpactRuling is the owner's answer to an ImpactProposal.
type ImpactRuling struct {
	// target is the disputed item.
	Target Ref `json:"target"`
	// upheld refutes the item, which makes all that depends on it stale.
	// +optional
	Upheld bool `json:"upheld,omitempty"`
	// reason is why.
	// +optional
	Reason Note `json:"reason,omitempty"`
}
