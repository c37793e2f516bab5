package catalog

import (
	"context"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

// Recheck reads a draft with the faults that it has under standard, which need not be the one that it was made under.
func Recheck(ctx context.Context, run blob.Run, draft *v1alpha1.ArtifactSpec, standard validate.Standard) (*protocol.Writing, error) {
	written, err := run.Writing(ctx, &draft.Work)
	var madeUnder v1alpha1.Terms
	if err == nil && draft.Terms != "" {
		madeUnder, err = blob.Load(ctx, run, document.Terms, draft.Terms)
	}
	if err != nil {
		return nil, err
	}
	rules, rulings := standard.Terms.Checks.Rules, written.Content.Rulings
	if !slices.Equal(rules, madeUnder.Checks.Rules) {
		rulings = nil
	}
	written.Faults = append(written.Content.Faults(standard), validate.Rules(rules, rulings)...)
	if slices.Contains(draft.Faults, validate.CutOff()) {
		written.Faults = append(written.Faults, validate.CutOff())
	}
	return written, nil
}
