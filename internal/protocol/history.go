package protocol

import "ramify.dev/ramify/api/v1alpha1"

// History is a run's event logs as they are stored, for the reader to check.
type History struct {
	Nodes []NodeHistory `json:"nodes"`
}

// NodeHistory is one node's log.
type NodeHistory struct {
	Path v1alpha1.NodePath `json:"path"`
	// Commits are the stored bytes, oldest first, up to the head that the node's status named.
	Commits [][]byte `json:"commits"`
	// Faults says what storage could not give: a commit, a marker or a body.
	Faults []string `json:"faults,omitempty"`
}
