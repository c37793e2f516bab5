package kernel_test

import (
	"cmp"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
)

// proposal reads the command "propose". Its options are:
//
//	note=TEXT, spend=TOKENS, rest=Wait|Cancel|Park      with any action
//	fault=CHECK, by=N, for=NODE                         with ExecuteLocal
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

func (s *story) verdict(spec v1alpha1.NodeAttemptSpec, detail line) v1alpha1.Verdict {
	verdict := v1alpha1.Verdict{
		Child: path(detail.words[1]), Disposition: v1alpha1.ChildDisposition(detail.words[2]),
		Reason: v1alpha1.Note(detail.options["note"]), Scores: []int32{number(detail, "score", int32(5))},
	}
	if detail.has("amend") {
		verdict.Amendment = new(s.offer(spec, parse("child clarified")))
	}
	return verdict
}

func (s *story) offer(spec v1alpha1.NodeAttemptSpec, detail line) v1alpha1.Offer {
	offer := v1alpha1.Offer{
		Digest: s.dice.newDigest(), Title: v1alpha1.Title(detail.words[1]), Authority: spec.Mask.Authority, MinimumScores: []int32{3}, OnFailure: everyAppeal,
	}
	if detail.has("needs") {
		offer.Authority = v1alpha1.Authority{Capabilities: list[v1alpha1.Capability](detail, "needs")}
	}
	return offer
}
