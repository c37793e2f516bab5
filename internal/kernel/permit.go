package kernel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

// permit says what is wrong with a proposal, in words that the next attempt is
// shown. What is affordable is worked out again, now that the attempt's cost is known.
func (n *node) permit(mask v1alpha1.Mask, proposal *v1alpha1.Proposal) error {
	n.maskMeans(&mask, n.uncommitted())
	action, plan := proposal.Action, proposal.Integration
	patches := action == v1alpha1.SpawnChildren || action == v1alpha1.Replan
	switch {
	case plan.ExpectedStateRevision != n.StateRevision:
		return fmt.Errorf("it was made for state revision %d, and the node is at %d", plan.ExpectedStateRevision, n.StateRevision)
	case !slices.Contains(mask.Actions, action):
		return fmt.Errorf("%s is not among the legal actions %v", action, mask.Actions)
	case (action == v1alpha1.ExecuteLocal) != (proposal.Draft != nil):
		return errors.New("ExecuteLocal and a draft go together")
	case patches != (proposal.Patch != nil):
		return errors.New("a graph patch goes with SpawnChildren and Replan, and they with it")
	case action != v1alpha1.Return && proposal.Appeal != nil:
		return errors.New("an appeal goes with Return")
	}
	if err := cmp.Or(permitRulings(mask, plan.Rulings), n.permitVerdicts(mask, plan.Verdicts), permitWaiting(mask, proposal)); err != nil {
		return err
	}
	switch {
	case patches:
		mask.Replaceable = slices.DeleteFunc(slices.Clone(mask.Replaceable), func(child v1alpha1.NodePath) bool {
			return slices.ContainsFunc(plan.Verdicts, func(v v1alpha1.Verdict) bool { return v.Child == child && v.Disposition == v1alpha1.RequestRevision })
		})
		return n.checkPatch(mask, proposal.Patch, action == v1alpha1.Replan)
	case action == v1alpha1.Return:
		return n.permitAppeal(mask, appealOf(proposal))
	case action == v1alpha1.ExecuteLocal && proposal.Draft.Node != n.spec.Path:
		return outsideOwns(n.spec.Path, proposal.Draft.Node)
	case action == v1alpha1.ExecuteLocal:
		return n.permitEdges(proposal.Draft)
	case action == v1alpha1.Pivot && proposal.Reason == "":
		return errors.New("a pivot needs a direction")
	}
	return nil
}

func (n *node) permitVerdicts(mask v1alpha1.Mask, verdicts []v1alpha1.Verdict) error {
	given := map[v1alpha1.NodePath]bool{}
	var sentBack, newGoals []v1alpha1.NodePath
	for _, verdict := range verdicts {
		legal := appendIf(slices.Clone(answersTo(mask, verdict.Child)), v1alpha1.RequestRevision, slices.Contains(mask.Reopenable, verdict.Child))
		legal = appendIf(legal, v1alpha1.Accept, slices.Contains(mask.Restorable, verdict.Child))
		switch {
		case verdict.Child.Parent() != n.spec.Path:
			return outsideOwns(n.spec.Path, verdict.Child)
		case given[verdict.Child]:
			return fmt.Errorf("%s has two verdicts", verdict.Child)
		case !slices.Contains(legal, verdict.Disposition):
			return fmt.Errorf("%s is not among the legal answers to %s, %v", verdict.Disposition, verdict.Child, legal)
		}
		if err := n.permitVerdict(mask, verdict); err != nil {
			return err
		}
		given[verdict.Child] = true
		sentBack = appendIf(sentBack, verdict.Child, verdict.Disposition == v1alpha1.RequestRevision)
		newGoals = appendIf(newGoals, verdict.Child, verdict.Disposition == v1alpha1.Accept && childAt(n.Status, verdict.Child).Directive.Contract.SetsGoal)
	}
	if len(newGoals) > 1 {
		return fmt.Errorf("only one of %v can be accepted, since each would be the node's goal", newGoals)
	}
	for _, answers := range mask.Returns {
		base := childAt(n.Status, answers.Child).Return.Base
		if !given[answers.Child] && !slices.ContainsFunc(sentBack, func(path v1alpha1.NodePath) bool { return dependsOn(base, path) }) {
			return fmt.Errorf("the return of %s has no verdict", answers.Child)
		}
	}
	return nil
}

func (n *node) permitVerdict(mask v1alpha1.Mask, verdict v1alpha1.Verdict) error {
	minimums := childAt(n.Status, verdict.Child).Directive.Contract.MinimumScores
	keepsItsScores := len(verdict.Scores) == 0 && slices.Contains(mask.Restorable, verdict.Child)
	switch {
	case verdict.Disposition == v1alpha1.Accept && !keepsItsScores && !MeetsMinimums(verdict.Scores, minimums):
		return fmt.Errorf("%s cannot be accepted with the scores %v: its contract asks for %v", verdict.Child, verdict.Scores, minimums)
	case verdict.With != "" && (verdict.With == verdict.Child || !n.owns(verdict.With)):
		return fmt.Errorf("%s is not a sibling of %s", verdict.With, verdict.Child)
	case verdict.Amendment == nil && verdict.NewGoal:
		return errors.New("a new goal needs an amendment")
	case verdict.Amendment == nil:
		return nil
	case verdict.Disposition != v1alpha1.RequestRevision:
		return errors.New("an amendment goes with RequestRevision")
	}
	return checkAuthority(mask, verdict.Child, *verdict.Amendment)
}

// MeetsMinimums reports whether there is a score for each minimum, and none falls short.
func MeetsMinimums(scores, minimums []int32) bool {
	return slices.EqualFunc(scores, minimums, func(score, minimum int32) bool { return score >= minimum })
}

// permitWaiting sees to it that every open child is waited for or stopped, and every waited one funded.
func permitWaiting(mask v1alpha1.Mask, proposal *v1alpha1.Proposal) error {
	plan, starting := proposal.Integration, 0
	for _, verdict := range plan.Verdicts {
		if verdict.Disposition == v1alpha1.RequestRevision {
			starting++
		}
	}
	waits := starting > 0 || plan.Remaining == v1alpha1.WaitForRest
	if proposal.Patch != nil {
		starting += len(proposal.Patch.Children)
	}
	needsFate := len(mask.Open) > 0 && proposal.Action != v1alpha1.Replan // A new plan stops them all.
	switch {
	case needsFate && !slices.Contains(mask.Remainders, plan.Remaining):
		return fmt.Errorf("the open children %v need one of the fates %v", mask.Open, mask.Remainders)
	case !needsFate && plan.Remaining != "":
		return errors.New("no child remains to be given a fate")
	case starting > int(mask.Fundable):
		return fmt.Errorf("the limits allow %d children to be set to work, not %d", mask.Fundable, starting)
	case proposal.Patch == nil && waits != (proposal.Action == v1alpha1.WaitChildren):
		return errors.New("WaitChildren and a child to wait for go together")
	}
	return nil
}

func (n *node) permitAppeal(mask v1alpha1.Mask, appeal v1alpha1.Appeal) error {
	path, needs := n.spec.Path, appeal.Needs
	switch {
	case !slices.Contains(mask.Reasons, appeal.Reason):
		return fmt.Errorf("%s is not among the reasons %v that the node may return for", appeal.Reason, mask.Reasons)
	case (appeal.Reason == v1alpha1.ReturnBudget) != (appeal.TopUp != nil):
		return errors.New("the reason Budget and a top-up go together")
	case appeal.TopUp != nil && (appeal.TopUp.Amount != mask.TopUp || appeal.TopUp.ExpectedGain < 1 || appeal.TopUp.ExpectedGain > MaxGain):
		return fmt.Errorf("a top-up is for the amount in the mask, with an expected gain from 1 to %d", MaxGain)
	case (appeal.Reason == v1alpha1.ReturnDependencyBlocked) != (needs != ""):
		return errors.New("the reason DependencyBlocked and a node that is needed go together")
	case needs != "" && (needs.Contains(path) || path.Contains(needs) || !needs.Parent().Contains(path) || n.hasInput(needs)):
		return fmt.Errorf("%s is not a sibling of %s or of one of its ancestors, or its work is at hand already", needs, path)
	case appeal.Question != nil && (path != v1alpha1.RootPath || appeal.Reason != v1alpha1.ReturnEscalation || appeal.Question.Gate != v1alpha1.GateIntentChange):
		return errors.New("only the root can ask a person, by escalating with a change to the intent")
	}
	return nil
}

func appealOf(proposal *v1alpha1.Proposal) v1alpha1.Appeal {
	return *cmp.Or(proposal.Appeal, &v1alpha1.Appeal{Reason: v1alpha1.ReturnNormal})
}
