package kernel

import (
	"errors"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
)

// The bounds of a child's schedule. A weight starts from 1, and a priority from 0.
const (
	MaxWeight   = 5
	MaxPriority = 9
)

// checkPatch checks a graph patch for schema, ownership, budget, capability,
// cycles and termination. Nothing of a patch that fails is applied.
func (n *node) checkPatch(mask v1alpha1.Mask, patch *v1alpha1.GraphPatch, replans bool) error {
	if len(patch.Children) == 0 {
		return errors.New("the patch has no children")
	}
	edges, patched := n.edges(), map[v1alpha1.NodePath]bool{}
	var added int32
	for _, child := range patch.Children {
		existing := childAt(n.Status, child.Path)
		switch {
		case child.Path.Parent() != n.spec.Path:
			return outsideOwns(n.spec.Path, child.Path)
		case patched[child.Path]:
			return fmt.Errorf("%s is in the patch twice", child.Path)
		case child.Path == n.spec.Path.Child(n.Spawned+added+1):
			added++
		case !replans || !slices.Contains(mask.Replaceable, child.Path) || existing.State == v1alpha1.ChildLost:
			return fmt.Errorf("%s is neither the next new child nor one that can be given a new goal", child.Path)
		}
		if err := checkChild(mask, child); err != nil {
			return err
		}
		edges[child.Path], patched[child.Path] = child.DependsOn, true
	}
	if added > mask.MaxChildren {
		return fmt.Errorf("the limits allow %d more children, not %d", mask.MaxChildren, added)
	}
	for _, child := range patch.Children {
		if err := edges.check(child); err != nil {
			return err
		}
	}
	return checkGroup(patch.Group, len(patch.Children))
}

func checkChild(mask v1alpha1.Mask, child v1alpha1.ChildProposal) error {
	switch {
	case child.Weight < 1 || child.Weight > MaxWeight:
		return fmt.Errorf("a weight must be from 1 to %d", MaxWeight)
	case child.Priority < 0 || child.Priority > MaxPriority:
		return fmt.Errorf("a priority must be from 0 to %d", MaxPriority)
	case child.TimeoutSeconds < 0:
		return errors.New("a timeout cannot be negative")
	}
	return checkAuthority(mask, child.Path, child.Contract)
}

func checkAuthority(mask v1alpha1.Mask, child v1alpha1.NodePath, offer v1alpha1.Offer) error {
	for _, capability := range offer.Authority.Capabilities {
		if !slices.Contains(mask.Authority.Capabilities, capability) {
			return fmt.Errorf("%s would need the capability %s, which its parent does not have", child, capability)
		}
	}
	for _, tool := range offer.Authority.Tools {
		if !slices.Contains(mask.Authority.Tools, tool) {
			return fmt.Errorf("%s would need the tool %q, which its parent does not have", child, tool)
		}
	}
	return nil
}

func outsideOwns(owner, path v1alpha1.NodePath) error {
	return fmt.Errorf("%s is outside what the contract of %s owns", path, owner)
}

func (n *node) applyPatch(patch *v1alpha1.GraphPatch) {
	for _, child := range patch.Children {
		if childAt(n.Status, child.Path) == nil {
			n.emit(ChildPlanned{child})
		} else {
			n.emit(ChildRetasked{child})
		}
	}
	n.regroup(patch)

	if n.arePlansGated() {
		plan := document.Plan.Encode(*patch)
		n.bodies = append(n.bodies, plan)
		n.emit(Ended{v1alpha1.Ending{
			Appeal:      v1alpha1.Appeal{Reason: v1alpha1.ReturnEscalation, Question: &v1alpha1.Question{Gate: v1alpha1.GatePlan, Digest: plan.Digest}},
			Termination: v1alpha1.HumanJudgmentRequired, Note: "The plan needs a person's approval.",
		}})
	}
}

func (n *node) arePlansGated() bool {
	return n.spec.Limits.GatePlans && n.spec.Path == v1alpha1.RootPath
}

// graph holds, for each child, the siblings that it depends on.
type graph map[v1alpha1.NodePath][]v1alpha1.NodePath

func (n *node) edges() graph {
	edges := graph{}
	for _, child := range n.Children {
		edges[child.Path] = child.DependsOn
	}
	return edges
}

func (g graph) check(child v1alpha1.ChildProposal) error {
	for i, dependency := range child.DependsOn {
		if _, known := g[dependency]; !known || slices.Contains(child.DependsOn[:i], dependency) {
			return fmt.Errorf("%s depends on %s, which is not a sibling or is named twice", child.Path, dependency)
		}
	}
	if g.leadsTo(child.Path, child.Path) {
		return fmt.Errorf("the dependencies of %s make a cycle", child.Path)
	}
	return nil
}

// leadsTo reports whether from depends on to, directly or not.
func (g graph) leadsTo(from, to v1alpha1.NodePath) bool {
	reached := slices.Clone(g[from])
	for i := 0; i < len(reached); i++ {
		for _, next := range g[reached[i]] {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return slices.Contains(reached, to)
}
