// Package protocol is what the gateway, the agent and the CLI say to each other.
package protocol

import (
	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/validate"
)

// The gateway's paths.
const (
	APIPrefix    = "/v1"
	InputPath    = APIPrefix + "/attempt"
	ChatPath     = APIPrefix + "/chat/completions"
	ResultPath   = APIPrefix + "/result"
	ArtifactPath = APIPrefix + "/artifacts/"
)

// How an agent pod finds the gateway and proves who it is.
const (
	GatewayURLVariable = "RAMIFY_GATEWAY_URL"
	TokenFileVariable  = "RAMIFY_TOKEN_FILE" //nolint:gosec // A variable's name.
	Audience           = "gateway.ramify.dev"
	// IdempotencyHeader names a call, so that repeating it costs nothing.
	IdempotencyHeader = "Idempotency-Key"
)

// How people reach the gateway, through the API server's service proxy.
const (
	SystemNamespace = "ramify-system"
	GatewayService  = "ramify-gateway"
	GatewayPort     = "gateway"
	// ReaderAccount is the ServiceAccount whose token opens a namespace's results.
	ReaderAccount = "ramify-reader"
	// TokenHeader carries that token, since the proxy strips Authorization.
	TokenHeader = "X-Ramify-Token" //nolint:gosec // A header's name.
)

// Input is all that an attempt's agent gets to read.
type Input struct {
	Node      v1alpha1.NodePath `json:"node"`
	Brief     v1alpha1.Brief    `json:"brief"`
	Terms     v1alpha1.Terms    `json:"terms"`
	Mask      v1alpha1.Mask     `json:"mask"`
	Parts     []Part            `json:"parts,omitempty"`
	Draft     *Writing          `json:"draft,omitempty"`
	Feedback  v1alpha1.Note     `json:"feedback,omitempty"`
	LastStall v1alpha1.Note     `json:"lastStall,omitempty"`
}

// Part is what a child returned, and what it had been asked for.
type Part struct {
	Child      v1alpha1.NodePath         `json:"child"`
	Terms      v1alpha1.Terms            `json:"terms"`
	Completion v1alpha1.CompletionStatus `json:"completion"`
	Note       v1alpha1.Note             `json:"note,omitempty"`
	Work       *Writing                  `json:"work,omitempty"`
}

// Writing is the content of an Artifact.
type Writing struct {
	Text   string           `json:"text"`
	Words  int32            `json:"words"`
	Faults []v1alpha1.Fault `json:"faults,omitempty"`
}

// Submission is an agent's last word: a proposal, or why it has none.
type Submission struct {
	GaveUp   string                    `json:"gaveUp,omitempty"`
	Verdicts []v1alpha1.Verdict        `json:"verdicts,omitempty"`
	Action   v1alpha1.ParentNextAction `json:"action,omitempty"`
	Reason   string                    `json:"reason,omitempty"`
	Tasks    []playbook.Task           `json:"tasks,omitempty"`
	Draft    *Draft                    `json:"draft,omitempty"`
}

// Draft is newly written text.
type Draft struct {
	Text string `json:"text"`
	// CutOff means that the model reached its output cap.
	CutOff bool `json:"cutOff,omitempty"`
	// Rulings has a critic's finding for each rule of the contract, in order.
	Rulings []validate.Ruling `json:"rulings,omitempty"`
}
