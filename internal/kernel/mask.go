package kernel

import (
	"errors"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

// MaxWeight is the largest weight that a child can be given; the least is 1.
const MaxWeight = 5

// mask lists what is legal now, and affordable out of free.
func (n *node) mask(free v1alpha1.Resources) v1alpha1.Mask {
	limits := n.spec.Limits
	// Children can have only what is left after the node's own next attempt.
	forChildren := budget.Sub(free, limits.MinimumLease)

	mask := v1alpha1.Mask{Actions: []v1alpha1.ParentNextAction{v1alpha1.ExecuteLocal}}
	if n.spec.Path.Depth() < limits.MaxDepth {
		mask.MaxChildren = atMost(limits.MaxChildren-n.currentChildren(), budget.Fits(forChildren, budget.Add(limits.MinimumLease, oneNode)))
	}
	if mask.MaxChildren > 0 {
		mask.Actions = append(mask.Actions, v1alpha1.SpawnChildren)
	}

	fundable := budget.Fits(forChildren, limits.MinimumLease)
	var revisable int32
	for child := range n.children(v1alpha1.ChildReturned) {
		answers := v1alpha1.VerdictMask{Child: child.Path}
		if isSound(child.Return.Deliverable) {
			answers.Dispositions = append(answers.Dispositions, v1alpha1.Accept)
		}
		if fundable > 0 && canRevise(child.Return, limits) {
			answers.Dispositions = append(answers.Dispositions, v1alpha1.RequestRevision)
			revisable++
		}
		answers.Dispositions = append(answers.Dispositions, v1alpha1.Reject)
		mask.Returns = append(mask.Returns, answers)
	}
	if mask.MaxRevisions = atMost(revisable, fundable); mask.MaxRevisions > 0 {
		mask.Actions = append(mask.Actions, v1alpha1.WaitChildren)
	}

	// The root may not give up while it can work: the gate would only send it back.
	if n.spec.Path != v1alpha1.RootPath && (n.Best != nil || len(deliverables(parts(n.Status))) > 0) {
		mask.Actions = append(mask.Actions, v1alpha1.Return)
	}
	return mask
}

func canRevise(returned *v1alpha1.ReturnEnvelope, limits v1alpha1.Limits) bool {
	return returned.Revisions < limits.MaxRevisions && returned.Stalls < limits.MaxStalls
}

func atMost(wanted int32, affordable int64) int32 {
	return int32(max(min(int64(wanted), affordable), 0)) //nolint:gosec // At most wanted.
}

// permits says what is wrong with a proposal, in words that the next attempt is shown.
func permits(mask v1alpha1.Mask, proposal *v1alpha1.Proposal) error {
	revisions, err := permitsVerdicts(mask, proposal.Verdicts)
	spawns, executes := proposal.Action == v1alpha1.SpawnChildren, proposal.Action == v1alpha1.ExecuteLocal
	switch {
	case err != nil:
		return err
	case !slices.Contains(mask.Actions, proposal.Action):
		return fmt.Errorf("%s is not among the legal actions %v", proposal.Action, mask.Actions)
	case revisions > int(mask.MaxRevisions):
		return fmt.Errorf("the budget covers %d revisions, not %d", mask.MaxRevisions, revisions)
	case (revisions > 0) != (proposal.Action == v1alpha1.WaitChildren):
		return errors.New("WaitChildren and a request for a revision go together")
	case executes != (proposal.Draft != nil):
		return errors.New("ExecuteLocal and a draft go together")
	case spawns != (len(proposal.Children) > 0):
		return errors.New("SpawnChildren and a list of children go together")
	case len(proposal.Children) > int(mask.MaxChildren):
		return fmt.Errorf("the limits allow %d more children, not %d", mask.MaxChildren, len(proposal.Children))
	case slices.ContainsFunc(proposal.Children, func(c v1alpha1.ChildProposal) bool { return c.Weight < 1 || c.Weight > MaxWeight }):
		return fmt.Errorf("a weight must be from 1 to %d", MaxWeight)
	}
	return nil
}

func permitsVerdicts(mask v1alpha1.Mask, verdicts []v1alpha1.Verdict) (revisions int, err error) {
	if len(verdicts) != len(mask.Returns) {
		return 0, fmt.Errorf("%d returns await a verdict, and %d were given", len(mask.Returns), len(verdicts))
	}
	for _, answers := range mask.Returns {
		i := slices.IndexFunc(verdicts, func(v v1alpha1.Verdict) bool { return v.Child == answers.Child })
		switch {
		case i < 0:
			return 0, fmt.Errorf("the return of %s has no verdict", answers.Child)
		case !slices.Contains(answers.Dispositions, verdicts[i].Disposition):
			return 0, fmt.Errorf("%s is not among the legal answers to %s, %v", verdicts[i].Disposition, answers.Child, answers.Dispositions)
		case verdicts[i].Disposition == v1alpha1.RequestRevision:
			revisions++
		}
	}
	return revisions, nil
}
