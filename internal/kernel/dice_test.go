package kernel_test

import (
	"math/rand/v2"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
)

// dice stand in for a model. Most of its proposals keep to the mask, and some do not.
type dice struct {
	*rand.Rand
	digests int
	// eagerness is how often it spawns when it may.
	eagerness float64
	// edges makes its work have items, dependencies, impacts, goals and scores.
	edges bool
}

// Every text is as long as it can be, so that object sizes are at their worst.
var (
	longNote  = v1alpha1.Notef("%s", strings.Repeat("记", 400))
	longTitle = v1alpha1.NewTitle(string(longNote))
	policies  = []v1alpha1.GroupPolicy{v1alpha1.All, v1alpha1.Quorum, v1alpha1.FirstValid, v1alpha1.Deadline, v1alpha1.Streaming}
	actions   = []v1alpha1.ParentNextAction{
		v1alpha1.ExecuteLocal, v1alpha1.SpawnChildren, v1alpha1.WaitChildren, v1alpha1.Pivot, v1alpha1.Replan, v1alpha1.Reassign, v1alpha1.Return,
	}
	dispositions = []v1alpha1.ChildDisposition{
		v1alpha1.Accept, v1alpha1.RequestRevision, v1alpha1.Park, v1alpha1.Reject, v1alpha1.Cancel, v1alpha1.Supersede,
	}
)

func (d *dice) chance(p float64) bool { return d.Float64() < p }

func oneOf[T any](d *dice, options []T) T { return options[d.IntN(len(options))] }

func (d *dice) newDigest() v1alpha1.Digest {
	d.digests++
	return digest(d.digests)
}

func (d *dice) propose(spec v1alpha1.NodeAttemptSpec) *v1alpha1.Proposal {
	mask := spec.Mask
	proposal := &v1alpha1.Proposal{Reason: longNote, Report: d.newDigest(), Integration: d.integrate(mask)}
	plan, sentBack := &proposal.Integration, int32(0)
	for _, verdict := range plan.Verdicts {
		if verdict.Disposition == v1alpha1.RequestRevision {
			sentBack++
		}
	}
	waits := sentBack > 0 || plan.Remaining == v1alpha1.WaitForRest
	legal := slices.DeleteFunc(slices.Clone(mask.Actions), func(action v1alpha1.ParentNextAction) bool {
		if action == v1alpha1.SpawnChildren || action == v1alpha1.Replan {
			return sentBack >= mask.Fundable
		}
		return waits != (action == v1alpha1.WaitChildren)
	})
	proposal.Action = oneOf(d, legal)
	if slices.Contains(legal, v1alpha1.SpawnChildren) && mask.Spawned == 0 && d.chance(d.eagerness) {
		proposal.Action = v1alpha1.SpawnChildren
	} else if proposal.Action == v1alpha1.Return && slices.Contains(legal, v1alpha1.ExecuteLocal) && d.chance(0.5) {
		proposal.Action = v1alpha1.ExecuteLocal
	}

	switch proposal.Action {
	case v1alpha1.ExecuteLocal:
		proposal.Draft = d.draft(spec.Node)
		if proposal.Draft.ExpectedBaseVersion = spec.Latest; d.edges {
			d.weave(proposal, spec)
		}
	case v1alpha1.Replan:
		plan.Remaining, proposal.Patch = "", d.patch(spec, mask.Replaceable, mask.Fundable-sentBack)
	case v1alpha1.SpawnChildren:
		proposal.Patch = d.patch(spec, nil, mask.Fundable-sentBack)
	case v1alpha1.Return:
		proposal.Appeal = d.appeal(spec)
	default:
	}
	if d.chance(0.08) {
		d.spoil(proposal, spec.Node)
	}
	return proposal
}

func (d *dice) integrate(mask v1alpha1.Mask) v1alpha1.IntegrationPlan {
	plan := v1alpha1.IntegrationPlan{ExpectedStateRevision: mask.StateRevision, Gaps: []v1alpha1.Note{longNote, longNote, longNote}}
	funds := mask.Fundable
	answer := func(child path, disposition v1alpha1.ChildDisposition) {
		verdict := v1alpha1.Verdict{Child: child, Disposition: disposition, Reason: longNote, Scores: []int32{3 + d.Int32N(3), 5}}
		if disposition == v1alpha1.RequestRevision {
			if funds--; funds < 0 {
				verdict.Disposition = v1alpha1.Park
			} else if d.chance(0.2) {
				verdict.Amendment = new(d.offer(mask))
			}
		}
		plan.Verdicts = append(plan.Verdicts, verdict)
	}
	for _, returned := range mask.Returns {
		if d.chance(0.5) {
			answer(returned.Child, returned.Dispositions[0])
		} else {
			answer(returned.Child, oneOf(d, returned.Dispositions))
		}
	}
	if len(mask.Reopenable) > 0 && funds > 0 && d.chance(0.2) {
		answer(oneOf(d, mask.Reopenable), v1alpha1.RequestRevision)
	}
	if len(mask.Remainders) > 0 {
		plan.Remaining = oneOf(d, mask.Remainders)
	}
	if d.edges {
		d.rule(&plan, mask)
	}
	return plan
}

func (d *dice) offer(mask v1alpha1.Mask) v1alpha1.Offer {
	return v1alpha1.Offer{SetsGoal: d.edges && d.chance(0.4), Digest: d.newDigest(), Title: longTitle, Authority: mask.Authority, MinimumScores: []int32{3, 3}, OnFailure: everyAppeal}
}

// draft fails the checks that a contract of its depth can have.
func (d *dice) draft(node path) *v1alpha1.DraftProposal {
	draft := &v1alpha1.DraftProposal{Node: node, Text: v1alpha1.Text{Digest: d.newDigest(), Words: 400}}
	const short = "The text has 100000 words and may have at most 100000, or is cut off."
	faults := []v1alpha1.Fault{
		{Check: v1alpha1.CheckFinished, Note: short}, {Check: v1alpha1.CheckLanguage, Note: short},
		{Check: v1alpha1.CheckMaxLength, Note: short}, {Check: v1alpha1.CheckMustNotInclude, Note: longNote},
	}
	if node == v1alpha1.RootPath {
		faults = append(faults, v1alpha1.Fault{Check: v1alpha1.CheckMustInclude, Note: longNote}, v1alpha1.Fault{Check: v1alpha1.CheckJudged, Note: longNote})
	}
	if d.chance(0.4) {
		draft.Faults = faults[d.IntN(len(faults)):]
		draft.Faults[0].By = d.Int32N(3)
	}
	return draft
}

func (d *dice) patch(spec v1alpha1.NodeAttemptSpec, replaceable []path, funds int32) *v1alpha1.GraphPatch {
	var paths, earlier []path
	for _, child := range replaceable {
		if d.chance(0.5) || len(paths) == 0 && spec.Mask.MaxChildren == 0 {
			paths = append(paths, child)
		}
	}
	for i := range spec.Mask.MaxChildren {
		if len(paths) > 0 && d.chance(0.2) {
			break
		}
		paths = append(paths, spec.Node.Child(spec.Mask.Spawned+i+1))
	}
	for _, part := range spec.Parts {
		earlier = append(earlier, part.Child)
	}

	patch := &v1alpha1.GraphPatch{Group: v1alpha1.Group{Policy: oneOf(d, policies)}}
	for _, at := range paths[:min(len(paths), int(funds))] {
		child := v1alpha1.ChildProposal{Path: at, Contract: d.offer(spec.Mask), Schedule: v1alpha1.Schedule{
			Weight: 1 + d.Int32N(kernel.MaxWeight), Priority: d.Int32N(3), TimeoutSeconds: oneOf(d, []int32{0, 0, 0, 60}),
		}}
		for _, other := range earlier {
			if other != at && !slices.Contains(child.DependsOn, other) && d.chance(0.2) {
				child.DependsOn = append(child.DependsOn, other)
			}
		}
		patch.Children, earlier = append(patch.Children, child), append(earlier, at)
	}
	switch patch.Group.Policy {
	case v1alpha1.Quorum:
		patch.Group.Quorum = 1 + d.Int32N(int32(len(patch.Children)))
	case v1alpha1.Deadline:
		patch.Group.Seconds = 1 + d.Int32N(120)
	default:
	}
	return patch
}

func (d *dice) appeal(spec v1alpha1.NodeAttemptSpec) *v1alpha1.Appeal {
	appeal := &v1alpha1.Appeal{Reason: oneOf(d, spec.Mask.Reasons)}
	switch {
	case appeal.Reason == v1alpha1.ReturnBudget:
		appeal.TopUp = &v1alpha1.TopUp{Amount: spec.Mask.TopUp, ExpectedGain: 1 + d.Int32N(kernel.MaxGain)}
	case appeal.Reason == v1alpha1.ReturnDependencyBlocked:
		ancestor := spec.Node.Parent()
		for ancestor != v1alpha1.RootPath && d.chance(0.5) {
			ancestor = ancestor.Parent()
		}
		appeal.Needs = ancestor.Child(1 + d.Int32N(3))
	case appeal.Reason == v1alpha1.ReturnEscalation && spec.Node == v1alpha1.RootPath && d.chance(0.7):
		appeal.Question = &v1alpha1.Question{Gate: v1alpha1.GateIntentChange, Digest: d.newDigest()}
	}
	return appeal
}

// spoil makes a proposal into something that no mask would have offered.
func (d *dice) spoil(proposal *v1alpha1.Proposal, node path) {
	plan := &proposal.Integration
	switch d.IntN(7) {
	case 0:
		proposal.Action = oneOf(d, actions)
	case 1:
		plan.Verdicts = append(plan.Verdicts, v1alpha1.Verdict{Child: node.Child(1 + d.Int32N(4)), Disposition: oneOf(d, dispositions)})
	case 2:
		for i := range plan.Verdicts {
			plan.Verdicts[i].Disposition, plan.Verdicts[i].Scores, plan.Verdicts[i].Amendment = v1alpha1.Accept, []int32{1 + d.Int32N(5), 5}, nil
		}
	case 3:
		plan.Verdicts = nil
	case 4:
		plan.Remaining = oneOf(d, []v1alpha1.Remainder{"", v1alpha1.WaitForRest, v1alpha1.CancelRest})
	case 5:
		if proposal.Patch != nil {
			child := &proposal.Patch.Children[0]
			child.DependsOn = append(child.DependsOn, node.Child(1+d.Int32N(4)))
			proposal.Patch.Children = append(proposal.Patch.Children, v1alpha1.ChildProposal{Path: node.Child(1 + d.Int32N(6)), Schedule: v1alpha1.Schedule{Weight: 1}})
		}
	default:
		proposal.Appeal = &v1alpha1.Appeal{Reason: oneOf(d, everyAppeal)}
	}
}
