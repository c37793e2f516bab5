package kernel

import (
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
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
	n.emit(Decided{Action: proposal.Action, Reason: proposal.Reason, Report: proposal.Report})
	if proposal.Action == v1alpha1.Replan {
		n.emit(Replanned{}) // First, so that a revision asked for below serves the new plan.
	}
	result := n.integrate(mask, proposal.Integration)

	approach := n.Approach
	switch proposal.Action {
	case v1alpha1.ExecuteLocal:
		n.commitDraft(proposal.Draft.Text)
	case v1alpha1.SpawnChildren, v1alpha1.Replan:
		for _, child := range proposal.Patch.Children {
			result.Invalidated = appendIf(result.Invalidated, child.Path, childAt(n.Status, child.Path) != nil)
		}
		n.applyPatch(proposal.Patch)
	case v1alpha1.Pivot:
		approach.Direction, approach.Since = proposal.Reason, n.Latest.Version+1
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
}

// integrate gives each return its verdict, and the children that were still open their fate.
func (n *node) integrate(mask v1alpha1.Mask, plan v1alpha1.IntegrationPlan) v1alpha1.IntegrationResult {
	result := v1alpha1.IntegrationResult{Gaps: plan.Gaps}
	for _, verdict := range plan.Verdicts {
		n.emit(ChildAnswered{Verdict: verdict})
		switch verdict.Disposition {
		case v1alpha1.Accept:
			result.Committed = append(result.Committed, verdict.Child)
		case v1alpha1.RequestRevision:
			result.Invalidated = append(result.Invalidated, verdict.Child)
		default:
			result.SetAside = append(result.SetAside, verdict.Child)
		}
	}
	// Accepting a new version withdraws what was built on the old one.
	for child := range n.children(v1alpha1.ChildClosed) {
		if isAccepted(child) && hasReplacedBase(n.Status, child) {
			n.emit(ChildRevisited{Child: child.Path})
			result.Invalidated = append(result.Invalidated, child.Path)
		}
	}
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
	if appeal.Reason == v1alpha1.ReturnNormal {
		n.ground() // The node stands by its work under what it now knows.
		if isSound(n.Best) {
			ending.Termination = ""
		}
	} else {
		n.emit(Appealed{Reason: appeal.Reason})
	}
	n.emit(Ended{ending})
}
