package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Artifact is one immutable version of a node's work. Its body is in object
// storage; `ramify result NAME --artifact ARTIFACT` prints it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=ramify
// +kubebuilder:printcolumn:name=Producer,type=string,JSONPath=.spec.producer
// +kubebuilder:printcolumn:name=Version,type=integer,JSONPath=.spec.version
// +kubebuilder:printcolumn:name=Type,type=string,JSONPath=.spec.type
// +kubebuilder:printcolumn:name=Words,type=integer,JSONPath=.spec.words
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type Artifact struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec describes the version. Immutable.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable"
	Spec ArtifactSpec `json:"spec"`
}

// ArtifactList is a list of Artifacts.
// +kubebuilder:object:root=true
type ArtifactList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Artifact `json:"items"`
}

// ArtifactSpec is a piece of work and the run that made it.
type ArtifactSpec struct {
	Work `json:",inline"`

	// run is the run that the Artifact belongs to.
	Run RunRef `json:"run"`
	// report addresses the gaps, risks and other remarks that came with it.
	// +optional
	Report Digest `json:"report,omitempty"`
	// derivedFrom lists the Artifacts that the producer worked from.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	DerivedFrom []ObjectName `json:"derivedFrom,omitempty"`
}

// ArtifactType says how to read a body.
// +kubebuilder:validation:Enum=Draft;Assembly
type ArtifactType string

// The types of Artifact.
const (
	// Draft is UTF-8 text.
	Draft ArtifactType = "Draft"
	// Assembly lists other work, in order. The kernel makes one when it closes
	// a node that has only its children's work to show.
	Assembly ArtifactType = "Assembly"
)

// Work is a reference to an Artifact, with what the kernel needs to know of it.
type Work struct {
	Text `json:",inline"`

	// producer is the path of the node that made it.
	Producer NodePath `json:"producer"`
	// version counts that node's Artifacts from 1.
	Version int32 `json:"version"`
	// attempt is the number of the attempt that wrote it. It is unset for an Assembly.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`
	// type is Draft or Assembly.
	Type ArtifactType `json:"type"`
}

// Text is a stored body and what the hard validators found in it.
type Text struct {
	// digest addresses the body.
	Digest Digest `json:"digest"`
	// words is its length; each CJK character counts as one.
	// +optional
	Words int32 `json:"words,omitempty"`
	// faults lists the checks of the contract that it fails.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Faults []Fault `json:"faults,omitempty"`
}

// Check names a hard validator.
// +kubebuilder:validation:Enum=Finished;Language;MustInclude;MustNotInclude;MinLength;MaxLength;Rules;Judged
type Check string

// The hard validators.
const (
	CheckFinished       Check = "Finished"
	CheckLanguage       Check = "Language"
	CheckMustInclude    Check = "MustInclude"
	CheckMustNotInclude Check = "MustNotInclude"
	CheckMinLength      Check = "MinLength"
	CheckMaxLength      Check = "MaxLength"
	CheckRules          Check = "Rules"
	// CheckJudged fails when no critic could say whether a rule is kept.
	CheckJudged Check = "Judged"
)

// Fault is a failed check.
type Fault struct {
	// check is the validator.
	Check Check `json:"check"`
	// by is the size of the miss: words for a length, otherwise a count.
	By int32 `json:"by"`
	// note says what is wrong.
	Note Note `json:"note"`
}
