package v1alpha1

// Level is how much of something a node has.
// +kubebuilder:validation:Enum=Low;Medium;High
type Level string

// The levels.
const (
	Low    Level = "Low"
	Medium Level = "Medium"
	High   Level = "High"
)

// NodeProfile describes a node's work to the rules that choose how it is done. Each field is Low, Medium or High.
type NodeProfile struct {
	// decomposability is how well the work divides into independent parts.
	// +optional
	Decomposability Level `json:"decomposability,omitempty"`
	// sequentialDependency is how much each step depends on the one before.
	// +optional
	SequentialDependency Level `json:"sequentialDependency,omitempty"`
	// sharedContextNeed is how much those who do it must see of each other's work.
	// +optional
	SharedContextNeed Level `json:"sharedContextNeed,omitempty"`
	// uncertainty is how open the direction still is.
	// +optional
	Uncertainty Level `json:"uncertainty,omitempty"`
	// verifiability is how far code can check the result.
	// +optional
	Verifiability Level `json:"verifiability,omitempty"`
	// toolDensity is how much of the work is calling tools.
	// +optional
	ToolDensity Level `json:"toolDensity,omitempty"`
	// expectedValue is what more effort is likely to gain.
	// +optional
	ExpectedValue Level `json:"expectedValue,omitempty"`
	// subjectivity is how much is a matter of taste.
	// +optional
	Subjectivity Level `json:"subjectivity,omitempty"`
	// risk is the harm that a poor result could do.
	// +optional
	Risk Level `json:"risk,omitempty"`
}

// Signal is a fact about an attempt that code has established.
// +kubebuilder:validation:Enum=Root;Account;Sources;Overflowing;Checked;Divisible;Long;Alternative;Assembled;Drafted;SentBack;Stuck;Finished;Disputed
type Signal string

// The signals.
const (
	// IsRoot holds for the node that answers for the whole piece.
	IsRoot Signal = "Root"
	// HasAccount and HasSources hold if the intent names them.
	HasAccount Signal = "Account"
	HasSources Signal = "Sources"
	// Overflowing means that the sources do not fit the model's window.
	Overflowing Signal = "Overflowing"
	// Checked means that the contract has a required phrase, a length or a duration.
	Checked Signal = "Checked"
	// Divisible means that enough is left to do to be worth a helper.
	Divisible Signal = "Divisible"
	// Long means that the text will not fit one reply.
	Long Signal = "Long"
	// IsAlternative holds for one of several candidates.
	IsAlternative Signal = "Alternative"
	// Assembled means that the node has its children's work to build on.
	Assembled Signal = "Assembled"
	// Drafted means that it has a draft.
	Drafted Signal = "Drafted"
	// SentBack means that its parent, or a person, asked for a revision.
	SentBack Signal = "SentBack"
	// Stuck means that its last draft was no better than its best.
	Stuck Signal = "Stuck"
	// Finished means that the attempt's draft passes its checks.
	Finished Signal = "Finished"
	// Disputed means that the meta reviewer could not settle the critics' disagreement.
	Disputed Signal = "Disputed"
)

// Condition holds if all of its fields do. An empty one always holds.
type Condition struct {
	// types lists the types of work that it holds for.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	Types []ArtifactType `json:"types,omitempty"`
	// atLeast is the lowest profile that it holds for.
	// +optional
	AtLeast NodeProfile `json:"atLeast,omitzero"`
	// atMost is the highest.
	// +optional
	AtMost NodeProfile `json:"atMost,omitzero"`
	// signals must all hold. They are Root, Account, Sources, Overflowing, Checked,
	// Divisible, Long, Alternative, Assembled, Drafted, SentBack, Stuck, Finished and Disputed.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Signals []Signal `json:"signals,omitempty"`
}

// Conditions hold if any one does.
// +listType=atomic
// +kubebuilder:validation:MaxItems=8
type Conditions []Condition

// ExecutionMode is the shape of an attempt's work.
// +kubebuilder:validation:Enum=Continuous;ParallelParts;ParallelCandidates;ReviseLoop;Tools;ChangeRecipe;Person
type ExecutionMode string

// The modes.
const (
	// Continuous is one agent that writes it all.
	Continuous ExecutionMode = "Continuous"
	// ParallelParts lets the node give parts of the work to children.
	ParallelParts ExecutionMode = "ParallelParts"
	// ParallelCandidates has children each do all of it, for critics to compare.
	ParallelCandidates ExecutionMode = "ParallelCandidates"
	// ReviseLoop generates, validates and revises.
	ReviseLoop ExecutionMode = "ReviseLoop"
	// WithTools is one agent that calls tools before it writes.
	WithTools ExecutionMode = "Tools"
	// ChangeRecipe turns to another method, angle or plan.
	ChangeRecipe ExecutionMode = "ChangeRecipe"
	// AskPerson has a person confirm the result.
	AskPerson ExecutionMode = "Person"
)

// ModeChoice is a mode, and the reason of the rule that chose it.
type ModeChoice struct {
	// mode is the mode.
	Mode ExecutionMode `json:"mode"`
	// reason is why.
	Reason Note `json:"reason"`
}

// Continuity is what an agent sees of earlier work.
// +kubebuilder:validation:Enum=ReuseControlledSession;RebuildFromManifest;IsolatedFreshContext
type Continuity string

// The continuity policies.
const (
	// ReuseSession shows a writer its earlier text as its own turn of the conversation.
	ReuseSession Continuity = "ReuseControlledSession"
	// RebuildFromManifest shows stored work as material.
	RebuildFromManifest Continuity = "RebuildFromManifest"
	// IsolatedContext shows no earlier draft.
	IsolatedContext Continuity = "IsolatedFreshContext"
)

// ModelClass is a kind of model. A ModelProvider says which model serves each.
// +kubebuilder:validation:Enum=Fast;Standard;Strong
type ModelClass string

// The classes.
const (
	Fast     ModelClass = "Fast"
	Standard ModelClass = "Standard"
	Strong   ModelClass = "Strong"
)

// ModelClasses lists them all.
var ModelClasses = []ModelClass{Standard, Fast, Strong}

// Identifier names a part of a Playbook.
// +kubebuilder:validation:MaxLength=40
// +kubebuilder:validation:Pattern=`^[a-z][A-Za-z0-9_]*$`
type Identifier string
