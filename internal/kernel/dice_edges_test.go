package kernel_test

import (
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/lineage"
)

func itemID(n int) v1alpha1.ItemID { return v1alpha1.ItemID(fmt.Sprintf("%08x", n)) }

// weave gives a draft items, edges to some of what its attempt was given, and scores.
func (d *dice) weave(proposal *v1alpha1.Proposal, spec v1alpha1.NodeAttemptSpec) {
	draft := proposal.Draft
	draft.Annex = d.newDigest()
	if spec.Node != v1alpha1.RootPath && d.chance(0.7) {
		for _, n := range d.Perm(10)[:1+d.IntN(8)] { // From few enough that versions share some.
			draft.Items = append(draft.Items, itemID(n))
		}
	}
	given := slices.DeleteFunc(slices.Clone(spec.Inputs), func(input v1alpha1.Work) bool { return input.Aside })
	for _, part := range spec.Parts {
		accepted := slices.ContainsFunc(proposal.Integration.Verdicts, func(v v1alpha1.Verdict) bool { return v.Child == part.Child && v.Disposition == v1alpha1.Accept })
		if part.Deliverable != nil && (accepted || part.Standing == v1alpha1.PartAccepted) {
			given = append(given, *part.Deliverable)
		}
	}
	var edges []v1alpha1.Ref
	for _, work := range given {
		ref := v1alpha1.Ref{Producer: work.Producer, Version: work.Version}
		edges = appendWhen(edges, ref, len(work.Items) == 0)
		for _, ref.Item = range work.Items {
			edges = appendWhen(edges, ref, d.chance(0.5))
			if len(draft.Impacts) < v1alpha1.MaxImpacts && d.chance(0.15) {
				draft.Impacts = append(draft.Impacts, v1alpha1.ImpactProposal{Source: spec.Node, Target: ref, Relation: v1alpha1.RequiresChange, Digest: d.newDigest()})
			}
		}
	}
	draft.Uses = lineage.Base(edges)
	if len(draft.Faults) == 0 && d.chance(0.6) {
		for range v1alpha1.Dimensions {
			draft.Quality = append(draft.Quality, v1alpha1.Score(d.IntN(6)))
		}
		draft.Evaluation, draft.Wanting = d.newDigest(), d.chance(0.6)
	}
	if d.chance(0.1) {
		proposal.Execution = v1alpha1.ModeChoice{Mode: v1alpha1.AskPerson, Reason: "The critics disagree."}
	}
}

// rule answers the impacts, and now and then restores or merges.
func (d *dice) rule(plan *v1alpha1.IntegrationPlan, mask v1alpha1.Mask) {
	for _, impact := range mask.Impacts {
		plan.Rulings = append(plan.Rulings, v1alpha1.ImpactRuling{Target: impact.Target, Upheld: d.chance(0.6), Reason: longNote})
	}
	for i, verdict := range plan.Verdicts {
		if other := oneOf(d, plan.Verdicts).Child; verdict.Disposition == v1alpha1.RequestRevision && other != verdict.Child {
			plan.Verdicts[i].With = other
		}
	}
	if len(mask.Restorable) > 0 && d.chance(0.7) {
		plan.Verdicts = append(plan.Verdicts, v1alpha1.Verdict{Child: oneOf(d, mask.Restorable), Disposition: v1alpha1.Accept})
	}
}

func appendWhen[T any](list []T, item T, wanted bool) []T {
	if wanted {
		return append(list, item)
	}
	return list
}
