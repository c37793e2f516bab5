// Package document is how Ramify writes what it stores: bodies addressed by
// their digest, and JSON that names its own format and version.
package document

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"ramify.dev/ramify/api/v1alpha1"
)

// Body is stored bytes and their address.
type Body struct {
	Digest v1alpha1.Digest
	Bytes  []byte
}

// NewBody addresses data.
func NewBody(data []byte) Body {
	return Body{Digest: v1alpha1.Digest(fmt.Sprintf("sha256:%x", sha256.Sum256(data))), Bytes: data}
}

// Format is the name and version of one kind of stored JSON, whose content is a T.
type Format[T any] string

// The formats of the API types that are stored.
const (
	Brief    Format[v1alpha1.Brief]              = "ramify.dev/brief/v1"
	Terms    Format[v1alpha1.Terms]              = "ramify.dev/terms/v1"
	Plan     Format[v1alpha1.GraphPatch]         = "ramify.dev/plan/v1"
	Change   Format[v1alpha1.IntentChange]       = "ramify.dev/change/v1"
	Decision Format[v1alpha1.Proposal]           = "ramify.dev/decision/v1"
	Playbook Format[v1alpha1.PlaybookSpec]       = "ramify.dev/playbook/v1"
	Account  Format[v1alpha1.AccountProfileSpec] = "ramify.dev/account/v1"
	Assembly Format[[]v1alpha1.Work]             = "ramify.dev/assembly/v1"
)

type envelope[T any] struct {
	Format  Format[T] `json:"format"`
	Content T         `json:"content"`
}

// Encode writes content. Equal content gives an equal digest.
func (f Format[T]) Encode(content T) Body {
	data, err := json.Marshal(envelope[T]{Format: f, Content: content})
	if err != nil {
		panic(fmt.Sprintf("format %s holds a type that JSON cannot: %v", f, err))
	}
	return NewBody(data)
}

// Decode reads what Encode wrote.
func (f Format[T]) Decode(data []byte) (T, error) {
	var stored envelope[T]
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Format != "" && stored.Format != f:
		return stored.Content, fmt.Errorf("found format %s where this release reads %s", stored.Format, f)
	case err != nil:
		return stored.Content, fmt.Errorf("reading %s: %w", f, err)
	case stored.Format == "":
		return stored.Content, fmt.Errorf("reading %s: the document names no format", f)
	}
	return stored.Content, nil
}
