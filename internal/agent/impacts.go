package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/lineage"
	"ramify.dev/ramify/internal/protocol"
)

type ruling string

const (
	dismiss  ruling = "dismiss"
	rework   ruling = "rework"
	withdraw ruling = "withdraw"
)

type impactView struct {
	v1alpha1.ImpactProposal
	protocol.Impact
	Options []choice[ruling]
}

// ruleOnImpacts answers each challenge to work that this node has accepted.
func (a *agent) ruleOnImpacts(ctx context.Context) error {
	mask := a.input.Mask
	for i, impact := range mask.Impacts {
		owner := impact.Target.Producer
		options := []choice[ruling]{{dismiss, "the item is right as it is"}}
		if a.isSentBack(owner) || slices.Contains(mask.Reopenable, owner) && a.sentBack() < mask.Fundable {
			options = append(options, choice[ruling]{rework, "the item is wrong, and its helper is to replace it"})
		}
		options = append(options, choice[ruling]{withdraw, "the item is wrong, and the piece can do without it"})
		p := promptFor(a, fmt.Sprint("impact/", i), "impact", impactView{impact, a.input.Impacts[i], options})
		p.class, p.material = v1alpha1.Standard, a.sourceBlocks(a.input.Impacts[i].Disputed)
		answer, err := ask[struct {
			Reason v1alpha1.Note
			Ruling ruling
		}](ctx, a, p, form{name: "impact", fields: []field{{name: "reason", hint: "one sentence"}, {name: "ruling", choices: names(options)}}})
		if err != nil {
			return err
		}
		a.submission.Rulings = append(a.submission.Rulings, v1alpha1.ImpactRuling{Target: impact.Target, Upheld: answer.Ruling != dismiss, Reason: answer.Reason})
		if answer.Ruling == rework && !a.isSentBack(owner) {
			a.submission.Verdicts = append(a.submission.Verdicts, protocol.Verdict{
				Child: owner, Disposition: v1alpha1.RequestRevision, With: a.branchOf(impact.Source, owner),
				Reason: v1alpha1.Notef("This speaks against your work: %s", a.input.Impacts[i].Grounds),
			})
		}
	}
	return nil
}

// branchOf is the child, other than owner, from whose branch source speaks.
func (a *agent) branchOf(source, owner v1alpha1.NodePath) v1alpha1.NodePath {
	steps, depth := strings.Split(string(source), "."), int(a.input.Node.Depth())
	if len(steps) <= depth || owner.Contains(source) {
		return ""
	}
	return v1alpha1.NodePath(strings.Join(steps[:depth+1], "."))
}

// unrefuted is work less the items that this attempt has ruled against. It is nil if that leaves none.
func (a *agent) unrefuted(work *protocol.Writing) *protocol.Writing {
	var refuted []v1alpha1.ItemID
	for _, ruled := range a.submission.Rulings {
		if ruled.Upheld && ruled.Target.Producer == work.Producer {
			refuted = append(refuted, ruled.Target.Item)
		}
	}
	left := lineage.Without(work.Work, refuted)
	if left == nil {
		return nil
	}
	kept := *work
	kept.Work = *left
	return &kept
}

// heads is the work that will stand once this attempt's answers are committed.
func (a *agent) heads(producer v1alpha1.NodePath) (*v1alpha1.Work, bool) {
	works := a.builtOn()
	if i := slices.IndexFunc(works, func(work *protocol.Writing) bool { return work.Producer == producer }); i >= 0 {
		return &works[i].Work, true
	}
	part := a.input.Part(producer)
	if a.isSentBack(producer) && part.Standing == v1alpha1.PartAccepted {
		if left := a.unrefuted(part.Work); left != nil {
			return &left.Work, true
		}
		return nil, true
	}
	pending := part.Standing == v1alpha1.PartOpen || a.isSentBack(producer) || part.Standing == v1alpha1.PartReturned && a.verdictOn(producer) == nil
	return nil, producer.Parent() == a.input.Node && !pending
}

func (a *agent) isStale(base []v1alpha1.Version) bool {
	return lineage.Heads(a.heads).Broken(base) != nil
}

// awaitsRework reports whether work rests on that of a child which is being sent back.
func (a *agent) awaitsRework(base []v1alpha1.Version) bool {
	return slices.ContainsFunc(base, func(dependency v1alpha1.Version) bool { return a.isSentBack(dependency.Producer) })
}

// dropStale stops building on what no longer stands, and has it redone where the
// mask allows. What waits for another child's rework comes up again after that.
func (a *agent) dropStale() {
	for {
		i := slices.IndexFunc(a.accepted, func(part protocol.Part) bool { return a.isStale(part.Base) })
		if i < 0 {
			break
		}
		part, mask := a.accepted[i], a.input.Mask
		a.accepted = slices.Delete(a.accepted, i, i+1)
		if slices.Contains(mask.Reopenable, part.Child) && a.verdictOn(part.Child) == nil && a.sentBack() < mask.Fundable && !a.awaitsRework(part.Base) {
			a.submission.Verdicts = append(a.submission.Verdicts, protocol.Verdict{
				Child: part.Child, Disposition: v1alpha1.RequestRevision, Retargets: true, Reason: "What you built on has changed. Fit your work to it as it is now.",
			})
		}
	}
	if draft := a.input.Draft; draft != nil && !hasCheck(draft.Faults, v1alpha1.CheckCurrent) {
		if broken := lineage.Heads(a.heads).Broken(lineage.Base(draft.Content.RestsOn)); broken != nil {
			draft.Faults = append(draft.Faults, kernel.StaleFault(broken.Producer))
		}
	}
}
