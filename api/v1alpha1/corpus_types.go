package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Corpus is a set of documents that runs can search and cite. Each version of it
// is indexed once, and a run keeps the version that it started with.
// `ramify corpus add` creates one from your files.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=corpora,singular=corpus,categories=ramify
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Documents,type=integer,JSONPath=.status.documents
// +kubebuilder:printcolumn:name=Passages,type=integer,JSONPath=.status.passages
// +kubebuilder:printcolumn:name=Unread,type=integer,JSONPath=.status.unreadCount
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=.metadata.creationTimestamp
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Corpus struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec says where the documents are.
	// +optional
	Spec CorpusSpec `json:"spec,omitzero"`
	// status is the newest version.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status CorpusStatus `json:"status,omitzero"`
}

// The reasons of a Corpus's conditions.
const (
	CorpusIndexing   = "Indexing"
	CorpusIndexed    = "Indexed"
	CorpusUnreadable = "Unreadable"
)

// WhyNotReady is empty once the status has the version that the spec asks for.
func (c *Corpus) WhyNotReady() string {
	for _, condition := range c.Status.Conditions {
		if condition.Type == ConditionReady && condition.ObservedGeneration == c.Generation {
			if condition.Status == metav1.ConditionTrue {
				return ""
			}
			return condition.Message
		}
	}
	return "The operator has yet to read it."
}

// CorpusList is a list of Corpora.
// +kubebuilder:object:root=true
type CorpusList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Corpus `json:"items"`
}

// CorpusSpec lists where a corpus's documents come from.
type CorpusSpec struct {
	// sources are places that the operator reads. They are read again whenever this
	// spec or one of the ConfigMaps changes.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	Sources []CorpusSource `json:"sources,omitempty"`

	// uploads addresses the documents that `ramify corpus add` has stored. That command writes it.
	// +optional
	Uploads Digest `json:"uploads,omitempty"`

	// refresh is any text. Changing it has the sources read again.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	Refresh string `json:"refresh,omitempty"`
}

// CorpusSource is one place, and what to assume of the documents there that do not say for themselves.
// +kubebuilder:validation:ExactlyOneOf=configMap;s3;url
type CorpusSource struct {
	Provenance `json:",inline"`

	// configMap names a ConfigMap in this namespace. Each key is a file name. It
	// needs the label ramify.dev/corpus, of any value, which opens it to all who can read results here.
	// +optional
	ConfigMap ObjectName `json:"configMap,omitempty"`

	// s3 is a prefix, as s3://bucket/folder/, inside one that the operator's --corpus-s3-prefix allows.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:Pattern=`^s3://[^/]+(/.*)?$`
	S3 string `json:"s3,omitempty"`

	// url is one document, on a host that the operator's --fetch-allow-host allows.
	// +optional
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:Pattern=`^https?://\S+$`
	URL string `json:"url,omitempty"`
}

// CorpusStatus describes the newest version of a corpus.
type CorpusStatus struct {
	// observedGeneration is the metadata.generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// inputs is a hash of the spec and the ConfigMaps that the version was made from.
	// +optional
	Inputs Digest `json:"inputs,omitempty"`

	// version addresses the documents. The same documents give the same version.
	// +optional
	Version Digest `json:"version,omitempty"`

	// documents counts those that can be searched.
	// +optional
	Documents int `json:"documents"`

	// passages counts the pieces that they are cut into.
	// +optional
	Passages int `json:"passages"`

	// unreadCount counts the documents, and parts of them, that could not be read.
	// +optional
	UnreadCount int `json:"unreadCount"`

	// unread names the first twenty of those, with the cause. `ramify corpus list` names all.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=20
	Unread []Note `json:"unread,omitempty"`

	// conditions are Ready, Reconciling and Stalled.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=4
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// CorpusPin is the version of a Corpus that a run keeps to.
type CorpusPin struct {
	Pin `json:",inline"`
	// documents is how many that version has.
	// +optional
	Documents int `json:"documents,omitempty"`
}

// Selection narrows a corpus to some of its documents.
type Selection struct {
	// role keeps those of one role: Case, Data or Knowledge.
	// +optional
	Role Role `json:"role,omitempty"`
	// since keeps those dated then or later, and drops those without a date.
	// +optional
	Since Date `json:"since,omitempty"`
	// until keeps those dated then or earlier, and drops those without a date.
	// +optional
	Until Date `json:"until,omitempty"`
}

// EvidencePolicy says which sources a run may use, and how much support its report needs.
type EvidencePolicy struct {
	// minTrust is the least trust of a source that is used: Low (the default), Medium or High.
	// +optional
	MinTrust Level `json:"minTrust,omitempty"`

	// types, if set, are the only types of source that are used.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=8
	Types []SourceType `json:"types,omitempty"`

	// excludePublishers names publishers, or hosts with their subdomains, that are not used.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=200
	ExcludePublishers []string `json:"excludePublishers,omitempty"`

	Support `json:",inline"`
}

// Support is the least that a report has to rest on to succeed.
type Support struct {
	// minSources is how many independent sources a report must cite. Copies of one
	// text count as one. Defaults to 2, or to 1 if the intent has just one document.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=32
	MinSources int `json:"minSources,omitempty"`

	// requiredTypes lists types of source of which a report must cite one each.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=8
	RequiredTypes []SourceType `json:"requiredTypes,omitempty"`
}

// CitationRule says whether every statement of fact needs a citation.
// +kubebuilder:validation:Enum=Required;Optional
type CitationRule string

// The rules on citations.
const (
	CitationsRequired CitationRule = "Required"
	CitationsOptional CitationRule = "Optional"
)
