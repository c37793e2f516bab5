package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// NodeContract is one version of what a parent and a child agree "done" means.
// It is immutable: a change is a new version.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=nc,categories=ramify
// +kubebuilder:printcolumn:name=Node,type=string,JSONPath=.spec.node
// +kubebuilder:printcolumn:name=Version,type=integer,JSONPath=.spec.version
// +kubebuilder:printcolumn:name=Title,type=string,JSONPath=.spec.terms.goal.title
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type NodeContract struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the contract. Immutable.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable"
	Spec NodeContractSpec `json:"spec"`
}

// NodeContractList is a list of NodeContracts.
// +kubebuilder:object:root=true
type NodeContractList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []NodeContract `json:"items"`
}

// NodeContractSpec binds terms to a node.
type NodeContractSpec struct {
	// run is the run that the contract belongs to.
	Run RunRef `json:"run"`
	// node is the path of the node that works under it.
	Node NodePath `json:"node"`
	// version counts the node's contracts, and their goals, from 1.
	Version int32 `json:"version"`
	// digest addresses the stored copy of terms.
	Digest Digest `json:"digest"`
	// terms say what is to be delivered.
	Terms Terms `json:"terms"`
}

// Deliverable is the kind of text that a node owes.
// +kubebuilder:validation:Enum=Whole;Section;Notes
type Deliverable string

// The kinds of deliverable.
const (
	// Whole is the finished piece.
	Whole Deliverable = "Whole"
	// Section is finished prose for one stretch of the piece.
	Section Deliverable = "Section"
	// Notes are material for the parent to write from.
	Notes Deliverable = "Notes"
)

// Terms are the content of a contract.
type Terms struct {
	// brief addresses the stored goal, sources and preferences of the RootIntent.
	Brief Digest `json:"brief"`
	// goal is the result that the node answers for.
	Goal GoalSpec `json:"goal"`
	// deliverable is Whole, Section or Notes.
	Deliverable Deliverable `json:"deliverable"`
	// outline lists the titles of the sections planned with this one, in order.
	// The others are outside the node's scope.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Outline []Title `json:"outline,omitempty"`
	// position is this section's place in outline, from 1.
	// +optional
	Position int32 `json:"position,omitempty"`
	// targetWords is the length to aim for.
	// +optional
	TargetWords int32 `json:"targetWords,omitempty"`
	// checks are the minimum: work that fails one cannot be accepted.
	// +optional
	Checks Constraints `json:"checks,omitzero"`
	// language is the language that the text must be in, if the intent names one.
	// +optional
	// +kubebuilder:validation:MaxLength=35
	Language string `json:"language,omitempty"`
}

// GoalSpec is a desired result. It names no model and no method.
type GoalSpec struct {
	// title names the goal in a few words.
	Title Title `json:"title"`
	// statement is the goal in full.
	// +kubebuilder:validation:MaxLength=16000
	Statement string `json:"statement"`
}
