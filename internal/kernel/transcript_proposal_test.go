package kernel_test

import (
	"cmp"
	"strconv"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/lineage"
)

// proposal reads the command "propose". Its options are:
//
//	note=TEXT, spend=TOKENS, rest=Wait|Cancel|Park      with any action
//	fault=CHECK, by=N, for=NODE, base=N                 with ExecuteLocal
//	items=N,..., uses=NODE/N,..., disputes=NODE/N       its items, and its edges to those of others
//	scores=DIGITS, wanting, refer                       what its critics made of it
//	policy=POLICY, quorum=N, seconds=N                  with SpawnChildren and Replan
//	reason=REASON, needs=NODE, gain=N, change           with Return
func (s *story) proposal(spec v1alpha1.NodeAttemptSpec, command line, details string) *v1alpha1.Proposal {
	options := command.options
	proposal := &v1alpha1.Proposal{
		Action: v1alpha1.ParentNextAction(command.words[2]), Reason: v1alpha1.Note(options["note"]),
		Integration: v1alpha1.IntegrationPlan{ExpectedStateRevision: spec.Mask.StateRevision, Remaining: v1alpha1.Remainder(options["rest"])},
	}
	switch proposal.Action {
	case v1alpha1.ExecuteLocal:
		proposal.Draft = &v1alpha1.DraftProposal{Node: cmp.Or(path(options["for"]), spec.Node), Text: v1alpha1.Text{Digest: s.dice.newDigest()}}
		s.edges(proposal, spec, command)
		if check := v1alpha1.Check(options["fault"]); check != "" {
			proposal.Draft.Faults = []v1alpha1.Fault{{Check: check, By: number(command, "by", int32(1)), Note: v1alpha1.Notef("It fails %s.", check)}}
		}
	case v1alpha1.SpawnChildren, v1alpha1.Replan:
		proposal.Patch = &v1alpha1.GraphPatch{Group: v1alpha1.Group{
			Policy: v1alpha1.GroupPolicy(options["policy"]), Quorum: number(command, "quorum", int32(0)), Seconds: number(command, "seconds", int32(0)),
		}}
	case v1alpha1.Return:
		proposal.Appeal = &v1alpha1.Appeal{Reason: v1alpha1.ReturnReason(cmp.Or(options["reason"], "Normal")), Needs: path(options["needs"])}
		if command.has("gain") {
			proposal.Appeal.TopUp = &v1alpha1.TopUp{Amount: spec.Mask.TopUp, ExpectedGain: number(command, "gain", int32(0))}
		}
		if command.has("change") {
			proposal.Appeal.Question = &v1alpha1.Question{Gate: v1alpha1.GateIntentChange, Digest: s.dice.newDigest()}
		}
	default:
	}

	next := spec.Mask.Spawned
	for text := range strings.Lines(details) {
		detail := parse(text)
		if detail.words[0] == "answer" {
			proposal.Integration.Verdicts = append(proposal.Integration.Verdicts, s.verdict(spec, detail))
			continue
		}
		if detail.has("uphold") || detail.has("dismiss") {
			plan := &proposal.Integration
			plan.Rulings = append(plan.Rulings, v1alpha1.ImpactRuling{Target: spec.Mask.Impacts[len(plan.Rulings)].Target, Upheld: detail.has("uphold")})
			continue
		}
		child := v1alpha1.ChildProposal{Path: path(detail.options["path"]), Contract: s.offer(spec, detail), Schedule: v1alpha1.Schedule{
			Weight: 1, DependsOn: list[path](detail, "after"), Priority: number(detail, "priority", int32(0)), TimeoutSeconds: number(detail, "timeout", int32(0)),
		}}
		if child.Path == "" {
			next++
			child.Path = spec.Node.Child(next)
		}
		proposal.Patch.Children = append(proposal.Patch.Children, child)
	}
	return proposal
}

func (s *story) edges(proposal *v1alpha1.Proposal, spec v1alpha1.NodeAttemptSpec, command line) {
	draft := proposal.Draft
	item := func(text string) v1alpha1.ItemID {
		n, _ := strconv.Atoi(text)
		return itemID(n)
	}
	refs := func(option string) (refs []v1alpha1.Ref) {
		for _, edge := range list[string](command, option) {
			producer, n, _ := strings.Cut(edge, "/")
			refs = append(refs, v1alpha1.Ref{Producer: path(producer), Version: s.nodes[path(producer)].status.Best.Version, Item: item(n)})
		}
		return refs
	}
	for _, n := range list[string](command, "items") {
		draft.Items = append(draft.Items, item(n))
	}
	for _, target := range refs("disputes") {
		draft.Impacts = append(draft.Impacts, v1alpha1.ImpactProposal{Source: spec.Node, Target: target, Relation: v1alpha1.Contradicts})
	}
	for _, digit := range command.options["scores"] {
		draft.Quality = append(draft.Quality, v1alpha1.Score(digit-'0'))
	}
	draft.ExpectedBaseVersion, draft.Uses, draft.Wanting = number(command, "base", spec.Latest), lineage.Base(refs("uses")), command.has("wanting")
	if command.has("refer") {
		proposal.Execution = v1alpha1.ModeChoice{Mode: v1alpha1.AskPerson, Reason: "The critics disagree."}
	}
}

func (s *story) verdict(spec v1alpha1.NodeAttemptSpec, detail line) v1alpha1.Verdict {
	verdict := v1alpha1.Verdict{
		Child: path(detail.words[1]), Disposition: v1alpha1.ChildDisposition(detail.words[2]),
		Reason: v1alpha1.Note(detail.options["note"]), Scores: []int32{number(detail, "score", int32(5))}, With: path(detail.options["with"]),
	}
	if detail.has("amend") {
		verdict.Amendment = new(s.offer(spec, parse("child clarified")))
	}
	return verdict
}

func (s *story) offer(spec v1alpha1.NodeAttemptSpec, detail line) v1alpha1.Offer {
	offer := v1alpha1.Offer{
		Digest: s.dice.newDigest(), Title: v1alpha1.Title(detail.words[1]), Authority: spec.Mask.Authority, MinimumScores: []int32{3}, OnFailure: everyAppeal,
		SetsGoal: detail.has("goal"),
	}
	if detail.has("needs") {
		offer.Authority = v1alpha1.Authority{Capabilities: list[v1alpha1.Capability](detail, "needs")}
	}
	return offer
}
