package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RootIntentChangeProposal is a run's request to change what it was asked for.
// It has no effect unless a person approves its digest at the gate IntentChange.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=ricp,categories=ramify
// +kubebuilder:printcolumn:name=Intent,type=string,JSONPath=.spec.run.intent
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=.spec.change.reason
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type RootIntentChangeProposal struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the request. Immutable.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="is immutable"
	Spec RootIntentChangeProposalSpec `json:"spec"`
}

// RootIntentChangeProposalList is a list of RootIntentChangeProposals.
// +kubebuilder:object:root=true
type RootIntentChangeProposalList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []RootIntentChangeProposal `json:"items"`
}

// RootIntentChangeProposalSpec ties a change to the run that asks for it.
type RootIntentChangeProposalSpec struct {
	// run is the run that asks.
	Run RunRef `json:"run"`
	// digest is what an Approval has to name.
	Digest Digest `json:"digest"`
	// change is what would change.
	Change IntentChange `json:"change"`
}

// IntentChange is a change to one version of an intent.
type IntentChange struct {
	// base is the digest of the brief that it changes. It lapses when you edit the intent.
	Base Digest `json:"base"`
	// reason is why the run asks.
	Reason Note `json:"reason"`
	// goal, if set, replaces the goal.
	// +optional
	// +kubebuilder:validation:MaxLength=2000
	Goal string `json:"goal,omitempty"`
	// waive lists the hard constraints that would no longer apply.
	// +optional
	Waive Constraints `json:"waive,omitzero"`
}
