package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/view"
)

const (
	pickPoll     = 100 * time.Millisecond
	pickPatience = time.Minute
)

func pickCommand() *cobra.Command {
	var artifact string
	command := &cobra.Command{
		Use:   "pick NAME --artifact VERSION",
		Short: "Make an earlier draft the result",
		Long: `Make an earlier draft the result. It costs nothing, and counts as your approval.
The draft has to meet the intent's hard constraints as they are now.`,
		Example: `  ramify artifacts google-effect
  ramify pick google-effect --artifact 1@1`,
	}
	command.Flags().StringVar(&artifact, "artifact", "", artifactUsage)
	cobra.CheckErr(command.MarkFlagRequired("artifact"))
	return onRun(command, func(cmd *cobra.Command, reader *view.Reader, name string, output format) error {
		approval, err := reader.Pick(cmd.Context(), name, artifact)
		if err != nil {
			return err
		}
		var run view.Summary
		if err := wait.PollUntilContextTimeout(cmd.Context(), pickPoll, pickPatience, true, func(ctx context.Context) (ended bool, err error) {
			run, ended, err = reader.HasEndedWith(ctx, name, approval.Spec.Digest)
			return ended, err
		}); err != nil {
			return fmt.Errorf("the pick is recorded, and %s has yet to take it up: %w", name, err)
		}
		if output == formatJSON {
			err = printJSON(cmd.OutOrStdout(), run)
		} else {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s with %s. %s\n", name, run.Phase, oneLine(artifact), oneLine(run.Message))
		}
		if err == nil && run.Phase != v1alpha1.RunSucceeded {
			return errUnfinished
		}
		return err
	})
}
