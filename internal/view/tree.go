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
	Note     v1alpha1.Note `json:"note,omitempty"`
	Children []*Node       `json:"children,omitempty"`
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
	}
	planned := make(map[v1alpha1.NodePath]v1alpha1.Child, len(status.Children))
	for _, child := range status.Children {
		planned[child.Path] = child
	}
	for n := range status.Spawned {
		path := from.Spec.Path.Child(n + 1)
		if child := nodes[path]; child != nil {
			node.Children = append(node.Children, branch(child, nodes))
		} else if child, ok := planned[path]; ok && child.Return == nil && child.State != v1alpha1.ChildLost {
			node.Children = append(node.Children, &Node{Path: path, Title: child.Directive.Contract.Title, Phase: v1alpha1.NodeProposed})
		}
	}
	return node
}
