package protocol

import (
	"encoding/json"

	"ramify.dev/ramify/api/v1alpha1"
)

// ToolOffer is a tool that an attempt can call.
type ToolOffer struct {
	Tool v1alpha1.Tool    `json:"tool"`
	Use  v1alpha1.ToolUse `json:"use,omitempty"`
	// Description and Schema are the server's, for a tool that a model calls. Fault says why they are missing.
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"schema,omitempty"`
	Fault       v1alpha1.Note   `json:"fault,omitempty"`
}

// The bounds of a search.
const (
	MaxQueryBytes = 1000
	MaxHits       = 100
)

// ToolCall asks the gateway to call a tool. The answer is an evidence.Retrieved.
type ToolCall struct {
	Tool v1alpha1.Tool `json:"tool"`

	// Query goes with a search. Limit and Role go with search_sources.
	Query string        `json:"query,omitempty"`
	Limit int           `json:"limit,omitempty"`
	Role  v1alpha1.Role `json:"role,omitempty"`

	// URL goes with fetch. Via is the search that found it, unless the request names it.
	URL string          `json:"url,omitempty"`
	Via v1alpha1.Digest `json:"via,omitempty"`

	// Arguments are a model's, as it wrote them.
	Arguments string `json:"arguments,omitempty"`
}

// CorpusSearch is a person's search of a Corpus.
type CorpusSearch struct {
	v1alpha1.Selection
	Query   string              `json:"query"`
	Limit   int                 `json:"limit"`
	Account v1alpha1.ObjectName `json:"account,omitempty"`
}

// MaxUploadBytes bounds one body of a corpus.
const MaxUploadBytes = 128 << 20
