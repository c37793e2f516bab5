package protocol

import (
	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/validate"
)

// Input is all that an attempt's agent gets to read.
type Input struct {
	Node     v1alpha1.NodePath `json:"node"`
	Brief    v1alpha1.Brief    `json:"brief"`
	Terms    v1alpha1.Terms    `json:"terms"`
	Mask     v1alpha1.Mask     `json:"mask"`
	Approach v1alpha1.Approach `json:"approach,omitzero"`
	// Inputs is the accepted work of the nodes that this one depends on.
	Inputs    []Writing         `json:"inputs,omitempty"`
	Parts     []Part            `json:"parts,omitempty"`
	Draft     *Writing          `json:"draft,omitempty"`
	Feedback  v1alpha1.Feedback `json:"feedback,omitempty"`
	LastStall v1alpha1.Note     `json:"lastStall,omitempty"`
}

// Part is a child: what it was asked for, and what it returned.
type Part struct {
	Child       v1alpha1.NodePath         `json:"child"`
	Terms       v1alpha1.Terms            `json:"terms"`
	Standing    v1alpha1.Standing         `json:"standing"`
	Completion  v1alpha1.CompletionStatus `json:"completion,omitempty"`
	Reason      v1alpha1.ReturnReason     `json:"reason,omitempty"`
	Recommended v1alpha1.ChildDisposition `json:"recommended,omitempty"`
	Note        v1alpha1.Note             `json:"note,omitempty"`
	Work        *Writing                  `json:"work,omitempty"`
	// Earlier is work that was accepted before, and stands again unless Work is accepted.
	Earlier *Writing `json:"earlier,omitempty"`
	Report  Report   `json:"report,omitempty"`
}

// Writing is the content of an Artifact.
type Writing struct {
	Producer v1alpha1.NodePath `json:"producer"`
	Text     string            `json:"text"`
	Words    int32             `json:"words"`
	Faults   []v1alpha1.Fault  `json:"faults,omitempty"`
	Report   Report            `json:"report,omitempty"`
}

// ReportFormat is how a Report is stored.
const ReportFormat document.Format[Report] = "ramify.dev/report/v1"

// Report is what a node tells its parent besides the work.
type Report []Remark

// Remark is one line of a report.
type Remark struct {
	Kind RemarkKind    `json:"kind"`
	Note v1alpha1.Note `json:"note"`
}

// RemarkKind says what a remark is about.
type RemarkKind string

// The kinds of remark.
const (
	// Evidence names a source that the work rests on.
	Evidence RemarkKind = "Evidence"
	// Assumption is something that the node took for granted.
	Assumption RemarkKind = "Assumption"
	// Gap is a question that it leaves open.
	Gap RemarkKind = "Gap"
	// Risk is a harm that the work could do.
	Risk RemarkKind = "Risk"
	// Suggestion proposes a sibling, which only the parent can create.
	Suggestion RemarkKind = "Suggestion"
	// Reconsider questions an assumption of the parent's.
	Reconsider RemarkKind = "Reconsider"
)

// RemarkKinds lists them all.
var RemarkKinds = []RemarkKind{Evidence, Assumption, Gap, Risk, Suggestion, Reconsider}

// Submission is an agent's last word: a proposal, or why it has none. Texts are
// given in full; the gateway stores them, and passes the kernel their digests.
type Submission struct {
	GaveUp string `json:"gaveUp,omitempty"`

	Verdicts  []Verdict          `json:"verdicts,omitempty"`
	Remaining v1alpha1.Remainder `json:"remaining,omitempty"`
	Gaps      []v1alpha1.Note    `json:"gaps,omitempty"`

	Action v1alpha1.ParentNextAction `json:"action,omitempty"`
	Reason v1alpha1.Note             `json:"reason,omitempty"`
	Tasks  []playbook.Task           `json:"tasks,omitempty"`
	// Words is the length that the tasks share. Zero means the contract's.
	Words  int32            `json:"words,omitempty"`
	Group  v1alpha1.Group   `json:"group,omitzero"`
	Draft  *Draft           `json:"draft,omitempty"`
	Appeal *v1alpha1.Appeal `json:"appeal,omitempty"`
	// Change is what the root asks a person to change about the intent.
	Change *v1alpha1.IntentChange `json:"change,omitempty"`
	Report Report                 `json:"report,omitempty"`
}

// Verdict answers one return.
type Verdict struct {
	Child       v1alpha1.NodePath         `json:"child"`
	Disposition v1alpha1.ChildDisposition `json:"disposition"`
	Reason      v1alpha1.Note             `json:"reason,omitempty"`
	Scores      []int32                   `json:"scores,omitempty"`
	// Amends writes the reason into a new version of the child's contract.
	Amends bool `json:"amends,omitempty"`
}

// Draft is newly written text.
type Draft struct {
	// Node is whose work it is a version of. It defaults to what the contract owns.
	Node v1alpha1.NodePath `json:"node,omitempty"`
	Text string            `json:"text"`
	// CutOff means that the model reached its output cap.
	CutOff bool `json:"cutOff,omitempty"`
	// Rulings has a critic's finding for each rule of the contract, in order.
	Rulings []validate.Ruling `json:"rulings,omitempty"`
}
