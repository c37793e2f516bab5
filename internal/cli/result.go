package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/view"
)

func resultCommand() *cobra.Command {
	var artifact string
	command := &cobra.Command{
		Use:   "result NAME",
		Short: "Print the text that a run produced",
		Long: `Print the text that a run produced, and on standard error any gaps and risks
that its writers reported.

An Incomplete run prints its best work so far, says on standard error what is
missing, and exits with 3.`,
		Example: `  ramify result google-effect > script.md
  ramify result google-effect -o json`,
	}
	command.Flags().StringVar(&artifact, "artifact", "", "print this Artifact of the run, such as an earlier draft")
	return onRun(command, func(cmd *cobra.Command, reader *view.Reader, name string, output format) error {
		result, err := reader.Result(cmd.Context(), name, v1alpha1.ObjectName(artifact))
		if err != nil {
			return err
		}
		if output == formatJSON {
			err = printJSON(cmd.OutOrStdout(), result)
		} else {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), printable(result.Text))
			for _, remark := range result.Remarks {
				cmd.PrintErrf("%s: %s\n", remark.Kind, oneLine(remark.Note))
			}
		}
		if err == nil && artifact == "" && result.Phase == v1alpha1.RunIncomplete {
			cmd.PrintErrf("%s is %s. %s\n", name, result.Phase, oneLine(result.Message))
			return errUnfinished
		}
		return err
	})
}
