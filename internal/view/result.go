package view

import (
	"context"
	"fmt"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
)

// Result is a run's text, and how far it can be trusted.
type Result struct {
	Summary
	Text      string              `json:"text"`
	Words     int32               `json:"words"`
	Citations []Citation          `json:"citations"`
	Artifact  v1alpha1.ObjectName `json:"artifact"`
	// Missing says what keeps the text from meeting its contract.
	Missing []v1alpha1.Note `json:"missing,omitempty"`
	// Remarks are the gaps and risks that its writers reported.
	Remarks protocol.Report `json:"remarks,omitempty"`
}

// Citation is a quote from a stored source. A script has none.
type Citation struct {
	Source string `json:"source"`
	Quote  string `json:"quote"`
}

// Result reads the result of an intent or, if artifact is set, that version of its work.
func (r *Reader) Result(ctx context.Context, name string, artifact v1alpha1.ObjectName) (Result, error) {
	intent, err := r.intent(ctx, name)
	if err != nil {
		return Result{}, err
	}
	result := Result{Summary: summarize(intent), Artifact: artifact, Citations: []Citation{}}
	if artifact == "" {
		final := intent.Status.Result
		if final == nil || !result.Phase.Final() && result.WaitingFor == nil {
			return result, fmt.Errorf("%s is %s and has no result. %s", name, result.Phase, result.Message)
		}
		result.Artifact, result.Missing = final.Artifact, final.Missing
	}
	writing, err := fromGateway[protocol.Writing](ctx, r, protocol.ArtifactPath+string(result.Artifact))
	result.Text, result.Words, result.Remarks = writing.Text, writing.Words, writing.Report
	if artifact != "" {
		for _, fault := range writing.Faults {
			result.Missing = append(result.Missing, fault.Note)
		}
	}
	return result, err
}
