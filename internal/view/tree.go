package view

import (
	"context"

	"ramify.dev/ramify/api/v1alpha1"
)

// Tree is a run and its nodes.
type Tree struct {
	Summary
	// Root is nil until the run has started.
	Root *Node `json:"root,omitempty"`
}

// Node is one WorkNode, or a child that waits to become one.
type Node struct {
	Path      v1alpha1.NodePath  `json:"path"`
	Title     v1alpha1.Title     `json:"title"`
	Phase     v1alpha1.NodePhase `json:"phase"`
	Attempts  int32              `json:"attempts"`
	Revisions int32              `json:"revisions"`
	// Tokens is what the node and all below it have settled.
	Tokens int64 `json:"tokens"`
	// Note is the parent's latest word on the node.
	Note v1alpha1.Feedback `json:"note,omitempty"`
	// DependsOn lists the siblings whose work it starts from.
	DependsOn []v1alpha1.NodePath `json:"dependsOn,omitempty"`
	// Policy is how it waits for its children.
	Policy v1alpha1.GroupPolicy `json:"policy,omitempty"`
	// TerminationReason is why its work ended, once it is closed.
	TerminationReason v1alpha1.TerminationReason `json:"terminationReason,omitempty"`
	Children          []*Node                    `json:"children,omitempty"`
}

// Tree reads the tree of an intent's current run.
func (r *Reader) Tree(ctx context.Context, name string) (Tree, error) {
	intent, err := r.intent(ctx, name)
	if err != nil {
		return Tree{}, err
	}
	var list v1alpha1.WorkNodeList
	if err := r.listRun(ctx, intent, &list); err != nil {
		return Tree{}, err
	}
	nodes := make(map[v1alpha1.NodePath]*v1alpha1.WorkNode, len(list.Items))
	for i := range list.Items {
		nodes[list.Items[i].Spec.Path] = &list.Items[i]
	}
	tree := Tree{Summary: summarize(intent)}
	if root := nodes[v1alpha1.RootPath]; root != nil {
		tree.Root = branch(root, nodes)
	}
	return tree, nil
}

func branch(from *v1alpha1.WorkNode, nodes map[v1alpha1.NodePath]*v1alpha1.WorkNode) *Node {
	status, order := from.Status, from.Spec.Directive
	node := &Node{
		Path: from.Spec.Path, Title: order.Contract.Title, Phase: status.Phase, Note: order.Note,
		Attempts: status.Attempts, Revisions: status.Revisions, Tokens: status.Balance.Spent.Tokens,
		Policy: status.Group.Policy, TerminationReason: status.TerminationReason,
	}
	planned := make(map[v1alpha1.NodePath]v1alpha1.Child, len(status.Children))
	for _, child := range status.Children {
		planned[child.Path] = child
	}
	for n := range status.Spawned {
		path := from.Spec.Path.Child(n + 1)
		record, isPlanned := planned[path]
		var child *Node
		switch {
		case nodes[path] != nil:
			child = branch(nodes[path], nodes)
		case isPlanned && record.Return == nil && record.State != v1alpha1.ChildLost:
			child = &Node{Path: path, Title: record.Directive.Contract.Title, Phase: v1alpha1.NodeProposed}
		default:
			continue
		}
		child.DependsOn = record.DependsOn
		node.Children = append(node.Children, child)
	}
	return node
}
