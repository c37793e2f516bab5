package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"ramify.dev/ramify/internal/view"
)

func verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify NAME",
		Short: "Replay a run's event logs, and check its hashes, state and books",
		Long: `Replay every event log of a run on this machine. It checks each hash chain and
the bodies that it names, that each node's status is the fold of its log, that
spent + leased + free = granted after every commit, and that what each parent and
attempt booked is what was returned and charged. It exits with 1 on any fault.`,
		Example: "  ramify verify google-effect",
	}
	return onRun(command, func(cmd *cobra.Command, reader *view.Reader, name string, output format) error {
		result, err := reader.Verify(cmd.Context(), name)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if output == formatJSON {
			err = printJSON(out, result)
		} else {
			for _, fault := range result.Faults {
				fmt.Fprintln(out, oneLine(fault))
			}
			fmt.Fprintf(out, "%s: replayed %s of %s, and found %s.\n",
				name, counted(result.Commits, "commit"), counted(result.Nodes, "node"), counted(len(result.Faults), "fault"))
		}
		if len(result.Faults) > 0 {
			return fmt.Errorf("%s does not verify", name)
		}
		return err
	})
}
