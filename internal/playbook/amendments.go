package playbook

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/validate"
)

// Amended applies approved changes to a brief. Each holds only for the version
// that it was proposed for, so an edit makes them all lapse. It returns those that held.
func Amended(brief v1alpha1.Brief, changes []v1alpha1.IntentChange) (v1alpha1.Brief, []v1alpha1.IntentChange) {
	for i, change := range changes {
		if change.Base != document.Brief.Encode(brief).Digest {
			return brief, changes[:i]
		}
		kept, waived := &brief.HardConstraints, change.Waive
		brief.Goal = cmp.Or(change.Goal, brief.Goal)
		kept.Rules = without(kept.Rules, waived.Rules)
		kept.MustInclude = without(kept.MustInclude, waived.MustInclude)
		kept.MustNotInclude = without(kept.MustNotInclude, waived.MustNotInclude)
		if waived.Length == kept.Length {
			kept.Length = v1alpha1.Length{}
		}
		if waived.Duration != (v1alpha1.Duration{}) {
			kept.Duration, brief.Format = v1alpha1.Duration{}, v1alpha1.Video
		}
	}
	return brief, changes
}

func without[T comparable](list, waived []T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return slices.Contains(waived, item) })
}

func within[T comparable](list, allowed []T) []T { return without(list, without(list, allowed)) }

// NewChange is the part of a request that would change the root's terms, or nil if none would.
func NewChange(root v1alpha1.Terms, goal string, waive v1alpha1.Constraints, reason v1alpha1.Note) *v1alpha1.IntentChange {
	checks := root.Checks
	change := v1alpha1.IntentChange{Base: root.Brief, Reason: reason, Waive: v1alpha1.Constraints{
		Rules:          within(checks.Rules, waive.Rules),
		MustInclude:    within(checks.MustInclude, waive.MustInclude),
		MustNotInclude: within(checks.MustNotInclude, waive.MustNotInclude),
	}}
	if waive.Length != (v1alpha1.Length{}) {
		change.Waive.Length = checks.Length
	}
	if waive.Duration != (v1alpha1.Duration{}) {
		change.Waive.Duration = checks.Duration
	}
	if goal != root.Goal.Statement {
		change.Goal = goal
	}
	waived := change.Waive
	if change.Goal == "" && validate.Bounds(waived) == (v1alpha1.Length{}) && len(waived.Rules)+len(waived.MustInclude)+len(waived.MustNotInclude) == 0 {
		return nil
	}
	return &change
}
