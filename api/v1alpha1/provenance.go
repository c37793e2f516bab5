package v1alpha1

// Role is what a document is for: Case (a story or an example), Data (figures) or Knowledge.
// +kubebuilder:validation:Enum=Case;Data;Knowledge
type Role string

// The roles.
const (
	RoleCase      Role = "Case"
	RoleData      Role = "Data"
	RoleKnowledge Role = "Knowledge"
)

// Roles lists them all.
var Roles = []Role{RoleCase, RoleData, RoleKnowledge}

// SourceType is the kind of publication that a source is.
// +kubebuilder:validation:Enum=Paper;Official;Dataset;News;Document;Tool;Web;Forum
type SourceType string

// The types of source.
const (
	Paper        SourceType = "Paper"
	Official     SourceType = "Official"
	Dataset      SourceType = "Dataset"
	News         SourceType = "News"
	OwnDocument  SourceType = "Document"
	ToolResponse SourceType = "Tool"
	WebPage      SourceType = "Web"
	Forum        SourceType = "Forum"
)

// SourceTypes lists them all.
var SourceTypes = []SourceType{Paper, Official, Dataset, News, OwnDocument, ToolResponse, WebPage, Forum}

// Date is a year, a month or a day: "2024", "2024-03" or "2024-03-15".
// +kubebuilder:validation:MaxLength=10
// +kubebuilder:validation:Pattern=`^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$`
type Date string

// Provenance says where a document comes from, and what it is for.
type Provenance struct {
	// role is Case, Data or Knowledge. Defaults to Data for a table, and otherwise to Knowledge.
	// +optional
	Role Role `json:"role,omitempty"`

	// account, if set, keeps the document to the intents that name that account.
	// +optional
	Account ObjectName `json:"account,omitempty"`

	// date is when it was published: "2024", "2024-03" or "2024-03-15".
	// +optional
	Date Date `json:"date,omitempty"`

	// publisher is who stands behind it.
	// +optional
	// +kubebuilder:validation:MaxLength=200
	Publisher string `json:"publisher,omitempty"`

	// type is Paper, Official, Dataset, News, Document, Tool, Web or Forum.
	// Defaults to Document, or for a URL to what its host suggests.
	// +optional
	Type SourceType `json:"type,omitempty"`

	// trust is Low, Medium or High. Defaults to High for Paper, Official and
	// Dataset, to Low for Web and Forum, and otherwise to Medium.
	// +optional
	Trust Level `json:"trust,omitempty"`
}
