package gateway

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/journal"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/protocol"
)

const maxItems = 16

type receipt struct {
	Outcome v1alpha1.AttemptOutcome `json:"outcome"`
}

// result seals the attempt with what the agent submits. A malformed submission
// seals it too, so that the node learns why and the next attempt is told.
func (g *Gateway) result(r *http.Request, c *caller) (receipt, error) {
	ctx := r.Context()
	seal := func(outcome v1alpha1.AttemptOutcome, note v1alpha1.Note, proposal *v1alpha1.Proposal) (receipt, error) {
		return receipt{Outcome: outcome}, g.write(ctx, c, func(attempt *v1alpha1.NodeAttempt) error {
			journal.Seal(&attempt.Status, outcome, note)
			attempt.Status.Proposal = proposal
			return nil
		})
	}
	malformed := func(err error) (receipt, error) {
		return seal(v1alpha1.GaveUp, v1alpha1.Notef("The submission is malformed: %v", err), nil)
	}

	submission, err := decode[protocol.Submission](r)
	if err != nil {
		return receipt{}, err
	}
	if submission.GaveUp != "" {
		return seal(v1alpha1.GaveUp, v1alpha1.Notef("%s", submission.GaveUp), nil)
	}
	if err := checkBounds(submission); err != nil {
		return malformed(err)
	}
	proposal, bodies, err := proposalOf(ctx, c, submission)
	if err != nil {
		return receipt{}, err
	}
	if err := c.run.PutBodies(ctx, bodies...); err != nil {
		return receipt{}, err
	}
	sealed, err := seal(v1alpha1.Submitted, "", proposal)
	if apierrors.IsInvalid(err) { // The schema bounds every field of a proposal.
		return malformed(err)
	}
	return sealed, err
}

// checkBounds refuses what would be costly or impossible to turn into a proposal.
func checkBounds(submission protocol.Submission) error {
	if max(len(submission.Tasks), len(submission.Verdicts), len(submission.Report)) > maxItems {
		return fmt.Errorf("it has more than %d tasks, verdicts or remarks", maxItems)
	}
	for _, task := range submission.Tasks {
		switch {
		case strings.TrimSpace(task.Task) == "":
			return errors.New("a task is empty")
		case task.Weight < 1 || task.Weight > kernel.MaxWeight:
			return fmt.Errorf("a weight must be from 1 to %d", kernel.MaxWeight)
		case task.Deliverable != v1alpha1.Section && task.Deliverable != v1alpha1.Notes:
			return errors.New("a deliverable must be Section or Notes")
		}
	}
	for _, remark := range submission.Report {
		if !slices.Contains(protocol.RemarkKinds, remark.Kind) {
			return fmt.Errorf("a remark must be one of %v", protocol.RemarkKinds)
		}
	}
	return nil
}
