package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AccountProfile is the identity of a channel or a brand. Any RootIntent in its
// namespace can name it in spec.account. A run keeps the version that it started
// with, so an edit applies to new runs and reruns.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=account,categories=ramify
// +kubebuilder:printcolumn:name=Audience,type=string,JSONPath=.spec.audience
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
type AccountProfile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec is the profile.
	Spec AccountProfileSpec `json:"spec"`
}

// AccountProfileList is a list of AccountProfiles.
// +kubebuilder:object:root=true
type AccountProfileList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []AccountProfile `json:"items"`
}

// AccountProfileSpec says whom an account speaks to, and how.
type AccountProfileSpec struct {
	// audience is who listens.
	// +optional
	Audience Statement `json:"audience,omitempty"`
	// values are what the account stands for.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Values []Statement `json:"values,omitempty"`
	// voice is how it sounds.
	// +optional
	Voice Statement `json:"voice,omitempty"`
	// bannedPhrases are checked by code, like an intent's mustNotInclude. No run can waive them.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=128
	BannedPhrases []Phrase `json:"bannedPhrases,omitempty"`
	// visualHabits guide the shots of a video.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	VisualHabits []Statement `json:"visualHabits,omitempty"`
	// examples are past scripts.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Examples []Example `json:"examples,omitempty"`
}
