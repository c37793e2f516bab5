package kernel

import (
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/lineage"
)

// A node sees only its children's work and that of its ancestors' children. So
// the owner of a disputed item is the nearest ancestor that it has in common
// with the disputer, and an ImpactProposal rides upward on returns until it is there.

// dropMootImpacts dismisses by rule the proposals against items that no longer stand.
func (n *node) dropMootImpacts() {
	for _, impact := range n.impactsToRule() {
		work, _ := headsOf(n.Status)(impact.Target.Producer)
		if !lineage.Holds(work, lineage.Base([]v1alpha1.Ref{impact.Target})[0]) {
			n.emit(ImpactRuled{v1alpha1.ImpactRuling{Target: impact.Target, Reason: "The item no longer stands."}})
		}
	}
}

func (n *node) impactsToRule() []v1alpha1.ImpactProposal {
	return slices.DeleteFunc(slices.Clone(n.Impacts), func(impact v1alpha1.ImpactProposal) bool { return !n.owns(impact.Target.Producer) })
}

func (n *node) impactsToPassUp() []v1alpha1.ImpactProposal {
	return slices.DeleteFunc(slices.Clone(n.Impacts), func(impact v1alpha1.ImpactProposal) bool { return n.owns(impact.Target.Producer) })
}

func permitRulings(mask v1alpha1.Mask, rulings []v1alpha1.ImpactRuling) error {
	if !slices.EqualFunc(mask.Impacts, rulings, func(impact v1alpha1.ImpactProposal, ruling v1alpha1.ImpactRuling) bool {
		return impact.Target == ruling.Target
	}) {
		return fmt.Errorf("each of the %d ImpactProposals needs one ruling, in order", len(mask.Impacts))
	}
	return nil
}

// permitEdges sees to it that a draft follows the newest version, and reaches only into what the node can see.
func (n *node) permitEdges(draft *v1alpha1.DraftProposal) error {
	if latest := latestVersion(n.Status); draft.ExpectedBaseVersion != latest {
		return fmt.Errorf("the draft follows version %d, and the node is at version %d", draft.ExpectedBaseVersion, latest)
	}
	for _, used := range draft.Uses {
		if !lineage.InSight(n.spec.Path, used.Producer) {
			return fmt.Errorf("%s cannot depend on the work of %s", n.spec.Path, used.Producer)
		}
	}
	for _, impact := range draft.Impacts {
		if impact.Source != n.spec.Path || !impact.Relation.Disputes() || impact.Target.Item == "" || !lineage.InSight(n.spec.Path, impact.Target.Producer) {
			return fmt.Errorf("%s can dispute only single items of work that it was given", n.spec.Path)
		}
	}
	return nil
}

// hold keeps one proposal for each item.
func hold(s *Status, impacts ...v1alpha1.ImpactProposal) {
	for _, impact := range impacts {
		if len(s.Impacts) < v1alpha1.MaxImpacts && !slices.ContainsFunc(s.Impacts, targets(impact.Target)) {
			s.Impacts = append(s.Impacts, impact)
		}
	}
}

func targets(item v1alpha1.Ref) func(v1alpha1.ImpactProposal) bool {
	return func(impact v1alpha1.ImpactProposal) bool {
		return impact.Target.Producer == item.Producer && impact.Target.Item == item.Item
	}
}
