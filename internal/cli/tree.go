package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/view"
)

const watchInterval = 500 * time.Millisecond

func treeCommand() *cobra.Command {
	var watch bool
	command := &cobra.Command{
		Use:   "tree NAME",
		Short: "Show a run's tree of nodes",
		Example: `  ramify tree google-effect
  ramify tree google-effect --watch`,
	}
	command.Flags().BoolVarP(&watch, "watch", "w", false, "print the tree each time that it changes, until the run ends; exit with 3 unless it succeeded")
	return onRun(command, func(cmd *cobra.Command, reader *view.Reader, name string, output format) error {
		for shown := ""; ; {
			tree, err := reader.Tree(cmd.Context(), name)
			if err != nil {
				return err
			}
			if shape := shapeOf(tree); shape != shown {
				if shown != "" && output == formatText {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				if err := printTree(cmd.OutOrStdout(), tree, output); err != nil {
					return err
				}
				shown = shape
			}
			switch {
			case !watch || tree.Phase == v1alpha1.RunSucceeded:
				return nil
			case tree.Phase.Final():
				return errUnfinished
			}
			select {
			case <-cmd.Context().Done():
				return cmd.Context().Err()
			case <-time.After(watchInterval):
			}
		}
	})
}

// shapeOf is the tree without its running total, which changes with every call.
func shapeOf(tree view.Tree) string {
	var shape strings.Builder
	tree.Spent = v1alpha1.Spent{}
	_ = printTree(&shape, tree, formatText) // A Builder takes every write.
	return shape.String()
}

func printTree(w io.Writer, tree view.Tree, output format) error {
	if output == formatJSON {
		return printJSON(w, tree)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s: %s (%s). %s\n", tree.Name, tree.Phase, bill(tree.Spent), oneLine(tree.Message))
	if tree.Root != nil {
		fmt.Fprintln(table, "NODE\tPHASE\tATTEMPTS\tREVISIONS\tTOKENS\tTASK")
		printNode(table, tree.Root, "", "")
	}
	return table.Flush()
}

// The title comes last, so that wide characters cannot put a column out of line.
func printNode(w io.Writer, node *view.Node, branch, indent string) {
	fmt.Fprintf(w, "%s%s\t%s\t%d\t%d\t%d\t%s\n", branch, node.Path, node.Phase, node.Attempts, node.Revisions, node.Tokens, oneLine(node.Title)+remarks(node))
	for i, child := range node.Children {
		if i < len(node.Children)-1 {
			printNode(w, child, indent+"├─ ", indent+"│  ")
		} else {
			printNode(w, child, indent+"└─ ", indent+"   ")
		}
	}
}

// remarks is what sets a node apart from one that simply did its work.
func remarks(node *view.Node) (text string) {
	if len(node.DependsOn) > 0 {
		text += fmt.Sprint(" after ", node.DependsOn)
	}
	if node.Policy != "" && node.Policy != v1alpha1.All {
		text += fmt.Sprintf(" [%s]", node.Policy)
	}
	if node.TerminationReason != "" && node.TerminationReason != v1alpha1.AcceptedByParent {
		text += fmt.Sprintf(" [%s]", node.TerminationReason)
	}
	return text
}
