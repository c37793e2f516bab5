package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

// maxInputs bounds what a node inherits from all its ancestors.
const maxInputs = 32

// Effects is what should exist because of a committed status.
type Effects struct {
	// Artifact is the node's newest version.
	Artifact *v1alpha1.ArtifactSpec
	// Children are the specs of the children that have been sent a directive.
	Children []v1alpha1.WorkNodeSpec
	// Attempt is the attempt to run. A void attempt is not to be created, but sealed.
	Attempt *v1alpha1.NodeAttemptSpec
}

// EffectsOf derives the effects of a status.
func EffectsOf(spec v1alpha1.WorkNodeSpec, status *Status) Effects {
	effects := Effects{Artifact: status.Latest}
	for _, child := range status.Children {
		if child.State == v1alpha1.ChildWorking || child.State == v1alpha1.ChildClosed {
			effects.Children = append(effects.Children, v1alpha1.WorkNodeSpec{
				Run:       spec.Run,
				Path:      child.Path,
				Limits:    spec.Limits,
				Grant:     child.Grant,
				Deadline:  child.Deadline,
				Inputs:    nearest(slices.Concat(status.Inputs, child.Inputs)),
				Directive: child.Directive,
			})
		}
	}
	if live := status.Attempt; live != nil && !IsVoid(status) {
		effects.Attempt = &v1alpha1.NodeAttemptSpec{
			Run:       spec.Run,
			Node:      spec.Path,
			Number:    live.Number,
			Contract:  status.Contract,
			Lease:     live.Lease,
			Mask:      live.Mask,
			Parts:     parts(status, live.Mask),
			Inputs:    status.Inputs,
			Approach:  status.Approach,
			Draft:     draftToRevise(status),
			Feedback:  status.Feedback,
			LastStall: status.LastStall,
		}
	}
	return effects
}

func nearest(inputs []v1alpha1.Work) []v1alpha1.Work { return inputs[max(len(inputs)-maxInputs, 0):] }
