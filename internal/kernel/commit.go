package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
)

// appealTerminations says what it means for a model to return for each reason.
var appealTerminations = map[v1alpha1.ReturnReason]v1alpha1.TerminationReason{
	v1alpha1.ReturnNormal:            v1alpha1.MarginalGainTooLow,
	v1alpha1.ReturnContractChallenge: v1alpha1.ContractChallenged,
	v1alpha1.ReturnEscalation:        v1alpha1.HumanJudgmentRequired,
	v1alpha1.ReturnBudget:            v1alpha1.BudgetExhausted,
	v1alpha1.ReturnRisk:              v1alpha1.RiskEscalation,
	v1alpha1.ReturnDependencyBlocked: v1alpha1.DependencyBlocked,
}

// commit carries out a proposal that has been permitted.
func (n *node) commit(mask v1alpha1.Mask, proposal *v1alpha1.Proposal) {
	n.emit(Decided{Action: proposal.Action, Reason: proposal.Reason, Report: proposal.Report, Execution: proposal.Execution})
	if proposal.Execution.Mode == v1alpha1.AskPerson && n.Referred == "" {
		n.emit(Referred{Reason: proposal.Execution.Reason})
	}
	if proposal.Action == v1alpha1.Replan {
		n.emit(Replanned{}) // First, so that a revision asked for below serves the new plan.
	}
	result := n.integrate(mask, proposal.Integration)

	approach := n.Approach
	switch proposal.Action {
	case v1alpha1.ExecuteLocal:
		n.commitDraft(proposal.Draft)
	case v1alpha1.SpawnChildren, v1alpha1.Replan:
		for _, child := range proposal.Patch.Children {
			result.Invalidated = appendIf(result.Invalidated, child.Path, childAt(n.Status, child.Path) != nil)
		}
		n.applyPatch(proposal.Patch)
	case v1alpha1.Pivot:
		approach.Direction, approach.Since = proposal.Reason, latestVersion(n.Status)+1
		n.emit(Turned{approach})
	case v1alpha1.Reassign:
		approach.Recipe = v1alpha1.Deliberate
		n.emit(Turned{approach})
	case v1alpha1.Return:
		n.commitReturn(appealOf(proposal), proposal.Reason)
	case v1alpha1.WaitChildren: // The integration has left children to wait for.
	}

	if len(result.Committed)+len(result.SetAside)+len(result.Invalidated) > 0 {
		result.ContractMet = n.Ending != nil && n.Ending.Termination == ""
		n.emit(Integrated{result})
	}
	if plan := proposal.Integration; len(plan.Verdicts)+len(plan.Rulings) > 0 {
		record := document.Decision.Encode(v1alpha1.Proposal{Integration: plan, Action: proposal.Action, Reason: proposal.Reason, Execution: proposal.Execution})
		n.bodies = append(n.bodies, record)
		n.emit(Recorded{v1alpha1.Work{
			Text: v1alpha1.Text{Digest: record.Digest}, Producer: n.spec.Path, Version: n.Attempts, Attempt: n.Attempts, Type: v1alpha1.DecisionRecord,
		}})
	}
}

// integrate gives each return its verdict, and the children that were still open their fate.
func (n *node) integrate(mask v1alpha1.Mask, plan v1alpha1.IntegrationPlan) v1alpha1.IntegrationResult {
	result := v1alpha1.IntegrationResult{Gaps: plan.Gaps}
	for _, ruling := range plan.Rulings {
		n.emit(ImpactRuled{ruling})
	}
	for _, verdict := range plan.Verdicts {
		child := childAt(n.Status, verdict.Child)
		judged := slices.Contains(answersTo(mask, child.Path), v1alpha1.Accept) && MeetsMinimums(verdict.Scores, child.Directive.Contract.MinimumScores)
		n.emit(ChildAnswered{Verdict: verdict, Passed: judged || verdict.Disposition == v1alpha1.Accept})
		switch verdict.Disposition {
		case v1alpha1.Accept:
			result.Committed = append(result.Committed, verdict.Child)
		case v1alpha1.RequestRevision:
			result.Invalidated = append(result.Invalidated, verdict.Child)
		default:
			result.SetAside = append(result.SetAside, verdict.Child)
		}
	}
	for _, path := range result.Committed {
		n.promote(path, true)
	}
	result.Invalidated = append(result.Invalidated, n.withdrawStale()...)
	n.retireGroup()

	if plan.Remaining == v1alpha1.CancelRest || plan.Remaining == v1alpha1.ParkRest {
		fate := v1alpha1.ChildDisposition(plan.Remaining)
		// One that has returned since the plan was made is among them.
		for child := range n.children(v1alpha1.ChildQueued, v1alpha1.ChildWorking, v1alpha1.ChildReturned) {
			switch {
			case !slices.Contains(mask.Open, child.Path):
				continue
			case child.State == v1alpha1.ChildWorking:
				n.recall(child, fate)
			default:
				n.dismiss(child, fate, "The parent went on without it.")
			}
			result.SetAside = append(result.SetAside, child.Path)
		}
	}
	return result
}

func (n *node) commitReturn(appeal v1alpha1.Appeal, note v1alpha1.Note) {
	ending := v1alpha1.Ending{Appeal: appeal, Termination: appealTerminations[appeal.Reason], Note: note}
	if appeal.Reason != v1alpha1.ReturnNormal {
		n.emit(Appealed{Reason: appeal.Reason})
	} else if n.standOn(n.groundsOf(n.Grounds.Base)); isSound(n.Best) { // The node stands by its work under what it now knows.
		n.finish()
		return
	}
	n.emit(Ended{ending})
}
