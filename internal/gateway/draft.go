package gateway

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/lineage"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/quality"
	"ramify.dev/ramify/internal/validate"
)

// draft stores new work with its annex, and tells the kernel what code and the critics found in it.
func (d *drafter) draft(draft *protocol.Draft) *v1alpha1.DraftProposal {
	if draft == nil {
		return nil
	}
	draft.Pace = playbook.Pace(d.Terms, draft.Prose())
	proposal := &v1alpha1.DraftProposal{Node: cmp.Or(draft.Node, d.Terms.Owns), ExpectedBaseVersion: draft.Base, Text: v1alpha1.Text{
		Digest: d.keep(document.NewBody([]byte(draft.Markdown()))), Words: draft.Words(), Faults: d.faults(draft),
	}}
	for i := range draft.Items {
		item := &draft.Items[i]
		item.RestsOn, proposal.Items = d.closure(slices.Concat(draft.Uses, item.Uses)), append(proposal.Items, item.ID())
		for _, link := range item.Links {
			if raised := d.Draft != nil && slices.Contains(d.Draft.Items, item.ID()); link.Relation.Disputes() && !raised {
				d.dispute(proposal, link, item.String())
			}
		}
	}
	annex := protocol.Annex{Piece: draft.Piece, RestsOn: d.closure(draft.Edges()), Rulings: draft.Rulings, Trace: d.submission.Trace}
	proposal.Uses = lineage.Base(slices.DeleteFunc(slices.Clone(annex.RestsOn), func(ref v1alpha1.Ref) bool { return !lineage.InSight(d.Node, ref.Producer) }))
	if draft.Evaluation != nil && len(proposal.Faults) == 0 {
		annex.Evaluation = draft.Evaluation
		d.evaluate(proposal, draft.Evaluation)
	}
	proposal.Annex = d.keep(protocol.AnnexFormat.Encode(annex))
	return proposal
}

func (d *drafter) faults(draft *protocol.Draft) []v1alpha1.Fault {
	found := draft.Faults(d.Standard(d.Terms))
	if draft.CutOff {
		found = slices.DeleteFunc(found, func(f v1alpha1.Fault) bool {
			return f.Check == v1alpha1.CheckFinished || f.Check == v1alpha1.CheckStaged
		})
		found = slices.Insert(found, 0, validate.CutOff())
	}
	if i := slices.IndexFunc(draft.Items, func(item piece.Item) bool { return slices.Contains(d.Refuted, item.ID()) }); i >= 0 {
		found = append(found, v1alpha1.Fault{Check: v1alpha1.CheckCurrent, By: 1, Note: v1alpha1.Notef("The item %s has been refuted, and must change.", draft.Items[i].Name)})
	}
	if len(found) > 0 && len(draft.Rulings) == 0 {
		return found // It fails already, so no critic need have been paid.
	}
	return append(found, validate.Rules(d.Terms.Checks.Rules, draft.Rulings)...)
}

// evaluate asks for no revision that would be wasted: of a candidate that may not
// be chosen, or of work whose fault lies in what an ancestor has to rule on.
func (d *drafter) evaluate(proposal *v1alpha1.DraftProposal, evaluation *quality.Evaluation) {
	evaluation.PassMark = d.Book.PassMark
	proposal.Quality = evaluation.Vector(quality.CostEfficiency(d.tokens, proposal.Words))
	for _, given := range d.given() {
		if given.Digest == proposal.Digest && given.Quality != nil { // It is a child's, and cost what the child spent.
			proposal.Quality = given.Quality
		}
	}
	proposal.Evaluation = d.keep(quality.ReportFormat.Encode(*evaluation))
	proposal.Wanting = evaluation.IsWanting() && !d.Terms.Alternative
	for _, complaint := range evaluation.Complaints() {
		if blamed := complaint.Blames; blamed != nil {
			d.dispute(proposal, piece.Link{Relation: v1alpha1.RequiresChange, To: *blamed}, string(complaint.Advice))
			proposal.Wanting = proposal.Wanting && blamed.Producer.Parent() == d.Node
		}
	}
}

// dispute raises an ImpactProposal, if the link's target is an item that the attempt was given.
func (d *drafter) dispute(proposal *v1alpha1.DraftProposal, link piece.Link, grounds string) {
	for _, given := range d.given() {
		if disputed, found := given.Find(link.To); found && len(proposal.Impacts) < v1alpha1.MaxImpacts {
			proposal.Impacts = append(proposal.Impacts, v1alpha1.ImpactProposal{
				Source: d.Node, Target: link.To, Relation: link.Relation,
				Digest: d.keep(protocol.ImpactFormat.Encode(protocol.Impact{Disputed: disputed.String(), Grounds: grounds})),
			})
			return
		}
	}
}

// closure adds to edges every item that their targets rest on.
func (d *drafter) closure(edges []v1alpha1.Ref) []v1alpha1.Ref {
	edges = lineage.Distinct(edges)
	all := slices.Clone(edges)
	for _, edge := range edges {
		for _, given := range d.given() {
			restsOn := given.Content.RestsOn
			if item, found := given.Find(edge); found {
				restsOn = item.RestsOn
			} else if edge != given.Ref() {
				continue
			}
			// Stale prose is withdrawn by its owner, one step at a time.
			all = append(all, slices.DeleteFunc(slices.Clone(restsOn), func(ref v1alpha1.Ref) bool { return ref.Item == "" })...)
			break
		}
	}
	return lineage.Distinct(all)
}

// given lists the work that the attempt could build on.
func (d *drafter) given() []*protocol.Writing {
	works := slices.Clone(d.Inputs)
	for _, part := range d.Parts {
		works = append(works, part.Work, part.Earlier)
	}
	return slices.DeleteFunc(works, func(work *protocol.Writing) bool { return work == nil || work.Aside })
}
