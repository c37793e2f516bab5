package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
)

// commitDraft keeps a draft. One that passes its checks goes to the parent
// without the cost of another attempt; one that fails is revised while that still pays.
func (n *node) commitDraft(text v1alpha1.Text) {
	comparison := -1
	if n.Best != nil {
		comparison = compareFaults(text.Faults, n.Best.Faults)
	}
	draft := n.newDraft(text)
	draft.Report = n.Report
	n.emit(Produced{Artifact: draft, Best: comparison <= 0})
	if comparison <= 0 {
		n.ground()
	}

	switch gained := comparison < 0; {
	case len(text.Faults) == 0:
		n.end(v1alpha1.ReturnNormal, "", "")
	case IsOnlyUnjudged(text.Faults): // The next attempt puts the same text to the critic again.
		n.emit(Stalled{Note: "The critic gave no usable ruling."})
	case n.Revisions >= n.spec.Limits.MaxRevisions:
		n.end(v1alpha1.ReturnEscalation, v1alpha1.RevisionLimitReached, v1alpha1.Notef(
			"No draft passed its checks in %d revisions; raise budget.maxRevisionsPerNode to go on.", n.Revisions))
	case !gained && n.Plateau >= n.spec.Limits.MaxStalls:
		n.end(v1alpha1.ReturnEscalation, v1alpha1.MarginalGainTooLow, v1alpha1.Notef(
			"%d drafts in a row came no closer than the best; change the intent or the model to go on.", n.Plateau+1))
	default:
		n.emit(Revising{Gained: gained})
	}
}

// IsOnlyUnjudged reports whether all that a draft lacks is a critic's ruling.
func IsOnlyUnjudged(faults []v1alpha1.Fault) bool {
	return len(faults) == 1 && faults[0].Check == v1alpha1.CheckJudged
}

func (n *node) newDraft(text v1alpha1.Text) v1alpha1.ArtifactSpec {
	inputs := slices.Concat(n.Inputs, childrensWork(n.Status))
	if base := draftToRevise(n.Status); base != nil {
		inputs = append(inputs, *base)
	}
	artifact := n.newArtifact(v1alpha1.Draft, text, inputs)
	artifact.Attempt = n.Attempts
	return artifact
}

func (n *node) newArtifact(kind v1alpha1.ArtifactType, text v1alpha1.Text, inputs []v1alpha1.Work) v1alpha1.ArtifactSpec {
	artifact := v1alpha1.ArtifactSpec{Run: n.spec.Run, Work: v1alpha1.Work{Text: text, Producer: n.spec.Path, Version: 1, Type: kind}}
	if n.Latest != nil {
		artifact.Version = n.Latest.Version + 1
	}
	for _, input := range inputs {
		artifact.DerivedFrom = append(artifact.DerivedFrom, n.spec.Run.ArtifactName(input.Producer, input.Version))
	}
	return artifact
}

// draftToRevise is the best draft with faults to mend. If the best is from
// before a pivot, or is sound and was sent back, it is the latest.
func draftToRevise(s *Status) *v1alpha1.Work {
	switch {
	case s.Best == nil || s.Latest.Version < s.Approach.Since:
		return nil
	case isSound(s.Best) || s.Best.Version < s.Approach.Since:
		return &s.Latest.Work
	}
	return s.Best
}

// bestWork is the best draft or, for want of one, the children's work in order.
func (n *node) bestWork() *v1alpha1.Work {
	if n.Best != nil {
		return n.Best.DeepCopy()
	}
	works := childrensWork(n.Status)
	if len(works) == 0 {
		return nil
	}
	body := document.Assembly.Encode(works)
	if n.Latest == nil || n.Latest.Digest != body.Digest {
		text := v1alpha1.Text{Digest: body.Digest, Faults: []v1alpha1.Fault{
			{Check: v1alpha1.CheckFinished, By: 1, Note: "These are separate parts, not yet made into one piece."},
		}}
		for _, work := range works {
			text.Words += work.Words
		}
		n.bodies = append(n.bodies, body)
		n.emit(Produced{Artifact: n.newArtifact(v1alpha1.Assembly, text, works)})
	}
	return n.Latest.Work.DeepCopy()
}

// compareFaults orders drafts from better to worse: finished before cut off,
// then by the number of failed checks, then by the size of the misses.
func compareFaults(a, b []v1alpha1.Fault) int {
	score := func(faults []v1alpha1.Fault) []int {
		unfinished, misses := 0, 0
		for _, fault := range faults {
			if fault.Check == v1alpha1.CheckFinished {
				unfinished = 1
			}
			misses += int(fault.By)
		}
		return []int{unfinished, len(faults), misses}
	}
	return slices.Compare(score(a), score(b))
}
