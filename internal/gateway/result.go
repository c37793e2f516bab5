package gateway

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/journal"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

const maxTasks = 16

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
	if err := checkTasks(submission.Tasks); err != nil {
		return malformed(err)
	}
	terms, err := blob.Load(ctx, c.run, document.Terms, c.attempt.Spec.Contract.Digest)
	if err != nil {
		return receipt{}, err
	}
	proposal, bodies := proposalOf(submission, terms)
	if err := c.run.PutBodies(ctx, bodies...); err != nil {
		return receipt{}, err
	}
	sealed, err := seal(v1alpha1.Submitted, "", proposal)
	if apierrors.IsInvalid(err) { // The schema bounds every field of a proposal.
		return malformed(err)
	}
	return sealed, err
}

func checkTasks(tasks []playbook.Task) error {
	if len(tasks) > maxTasks {
		return fmt.Errorf("it has %d tasks", len(tasks))
	}
	for _, task := range tasks {
		switch {
		case strings.TrimSpace(task.Task) == "":
			return errors.New("a task is empty")
		case task.Weight < 1 || task.Weight > kernel.MaxWeight:
			return fmt.Errorf("a weight must be from 1 to %d", kernel.MaxWeight)
		}
	}
	return nil
}

// proposalOf moves a submission's texts into bodies, and runs the hard validators.
func proposalOf(submission protocol.Submission, terms v1alpha1.Terms) (proposal *v1alpha1.Proposal, bodies []document.Body) {
	proposal = &v1alpha1.Proposal{Action: submission.Action, Reason: v1alpha1.Notef("%s", submission.Reason)}
	for _, verdict := range submission.Verdicts {
		verdict.Reason = v1alpha1.Notef("%s", verdict.Reason)
		proposal.Verdicts = append(proposal.Verdicts, verdict)
	}
	for i, child := range playbook.Divide(terms, submission.Tasks) {
		body := document.Terms.Encode(child)
		bodies = append(bodies, body)
		proposal.Children = append(proposal.Children,
			v1alpha1.ChildProposal{Title: child.Goal.Title, Terms: body.Digest, Weight: submission.Tasks[i].Weight})
	}
	if draft := submission.Draft; draft != nil {
		body := document.NewBody([]byte(draft.Text))
		bodies = append(bodies, body)
		proposal.Draft = &v1alpha1.Text{Digest: body.Digest, Words: validate.Words(draft.Text), Faults: faults(draft, terms)}
	}
	return proposal, bodies
}

func faults(draft *protocol.Draft, terms v1alpha1.Terms) []v1alpha1.Fault {
	found := validate.Text(draft.Text, terms)
	if draft.CutOff {
		found = slices.DeleteFunc(found, func(f v1alpha1.Fault) bool { return f.Check == v1alpha1.CheckFinished })
		found = slices.Insert(found, 0, validate.CutOff())
	}
	if len(found) > 0 && len(draft.Rulings) == 0 {
		return found // It fails already, so no critic need have been paid.
	}
	return append(found, validate.Rules(terms.Checks.Rules, draft.Rulings)...)
}
