package kernel

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// leaseCeiling is the most minimum leases that one attempt gets, so that an
// attempt which is charged in full does not take the node's whole budget with it.
const leaseCeiling = 6

func (n *node) startAttempt() {
	mask := n.mask(budget.Sub(n.Balance.Free, n.spec.Limits.MinimumLease))
	n.emit(AttemptStarted{v1alpha1.LiveAttempt{
		Number: n.Attempts + 1, Lease: n.attemptLease(), StateRevision: n.StateRevision, Mask: mask,
	}})
	if len(parts(n.Status)) > 0 {
		n.enter(v1alpha1.NodeSynthesizing)
	} else {
		n.enter(v1alpha1.NodeRunning)
	}
}

// attemptLease is the ceiling in tokens, and the same share of everything else.
func (n *node) attemptLease() v1alpha1.Resources {
	free, ceiling := n.Balance.Free, budget.Times(n.spec.Limits.MinimumLease, leaseCeiling)
	free.Nodes = 0
	share := budget.Share(free, min(ceiling.Tokens, free.Tokens), free.Tokens)
	return budget.Min(free, budget.Max(ceiling, share))
}

// collectAttempt settles the live attempt, and commits its proposal if it is legal.
func (n *node) collectAttempt() {
	live, report := n.Attempt, n.facts.Attempt
	if live == nil || report == nil || report.Number != live.Number {
		return
	}
	void := IsVoid(n.Status)
	n.emit(AttemptSettled{Outcome: report.Outcome, Spent: report.Spent})
	proposal := report.Proposal

	switch {
	case void:
		if proposal != nil && proposal.Draft != nil {
			n.emit(Produced{Artifact: n.newDraft(*proposal.Draft)}) // Paid for, so kept, but only as a candidate.
		}
	case proposal == nil:
		n.emit(Stalled{Note: cmp.Or(report.Note, v1alpha1.Notef("The attempt ended as %s.", report.Outcome))})
	default:
		if err := permits(n.mask(n.Balance.Free), proposal); err != nil {
			n.emit(Stalled{Note: v1alpha1.Notef("The proposal was refused: %v.", err)})
			return
		}
		n.commit(proposal)
	}
}

// IsVoid reports whether the node has moved on from what its live attempt is deciding on.
func IsVoid(s *Status) bool { return s.Attempt != nil && s.Attempt.StateRevision != s.StateRevision }

func (n *node) commit(proposal *v1alpha1.Proposal) {
	n.emit(Decided{Action: proposal.Action, Reason: proposal.Reason})
	for _, verdict := range proposal.Verdicts {
		n.emit(ChildAnswered{Child: verdict.Child, Disposition: verdict.Disposition, Note: verdict.Reason})
	}
	switch proposal.Action {
	case v1alpha1.SpawnChildren:
		for _, child := range proposal.Children {
			n.emit(ChildPlanned{
				Child:    n.spec.Path.Child(n.Spawned + 1),
				Contract: v1alpha1.ContractRef{Version: 1, Digest: child.Terms, Title: child.Title},
				Weight:   child.Weight,
			})
		}
	case v1alpha1.ExecuteLocal:
		n.commitDraft(*proposal.Draft)
	case v1alpha1.Return:
		ending := v1alpha1.Ending{Reason: v1alpha1.ReturnNormal, Note: proposal.Reason}
		if !isSound(n.Best) {
			ending.Termination = v1alpha1.MarginalGainTooLow
		}
		n.emit(Ended{ending})
	case v1alpha1.WaitChildren: // The verdicts have queued the children to wait for.
	}
}

// commitDraft keeps a draft. One that passes its checks goes to the parent
// without the cost of another attempt; one that fails is revised.
func (n *node) commitDraft(text v1alpha1.Text) {
	draft := n.newDraft(text)
	n.emit(Produced{Artifact: draft, Best: n.Best == nil || compareFaults(text.Faults, n.Best.Faults) <= 0})
	switch {
	case len(text.Faults) == 0:
		n.emit(Ended{v1alpha1.Ending{Reason: v1alpha1.ReturnNormal}})
	case n.Revisions < n.spec.Limits.MaxRevisions:
		n.emit(Revising{})
	default:
		n.emit(Ended{v1alpha1.Ending{
			Reason:      v1alpha1.ReturnEscalation,
			Termination: v1alpha1.RevisionLimitReached,
			Note:        v1alpha1.Notef("No draft passed its checks in %d revisions; raise budget.maxRevisionsPerNode to go on.", n.Revisions),
		}})
	}
}

func (n *node) newDraft(text v1alpha1.Text) v1alpha1.ArtifactSpec {
	inputs := deliverables(parts(n.Status))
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

// draftToRevise is the best draft, unless the parent sent that back and the
// node has since written one whose faults are what is left to mend.
func draftToRevise(s *Status) *v1alpha1.Work {
	if isSound(s.Best) {
		return &s.Latest.Work
	}
	return s.Best
}

func isSound(work *v1alpha1.Work) bool { return work != nil && len(work.Faults) == 0 }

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
