package gateway

import (
	"cmp"
	"context"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

const (
	maxGoalBytes = 2000
	maxWords     = 100_000
)

// drafter turns a submission into a proposal, and collects the bodies that the proposal names.
type drafter struct {
	spec   v1alpha1.NodeAttemptSpec
	terms  v1alpha1.Terms
	bodies []document.Body
}

// proposalOf moves a submission's texts into bodies, writes its contracts, and
// runs the hard validators. Whether the result is legal is for the kernel to say.
func proposalOf(ctx context.Context, c *caller, submission protocol.Submission) (*v1alpha1.Proposal, []document.Body, error) {
	terms, err := blob.Load(ctx, c.run, document.Terms, c.attempt.Spec.Contract.Digest)
	if err != nil {
		return nil, nil, err
	}
	d := &drafter{spec: c.attempt.Spec, terms: terms}
	proposal := &v1alpha1.Proposal{
		Integration: v1alpha1.IntegrationPlan{ExpectedStateRevision: d.spec.Mask.StateRevision, Remaining: submission.Remaining},
		Action:      submission.Action,
		Reason:      bounded(submission.Reason),
		Patch:       d.patch(submission),
		Draft:       d.draft(submission.Draft),
		Appeal:      d.appeal(submission),
		Report:      d.report(submission.Report),
	}
	for _, gap := range submission.Gaps {
		proposal.Integration.Gaps = append(proposal.Integration.Gaps, bounded(gap))
	}
	for _, given := range submission.Verdicts {
		verdict, err := d.verdict(ctx, c.run, given)
		if err != nil {
			return nil, nil, err
		}
		proposal.Integration.Verdicts = append(proposal.Integration.Verdicts, verdict)
	}
	return proposal, d.bodies, nil
}

func (d *drafter) keep(body document.Body) v1alpha1.Digest {
	d.bodies = append(d.bodies, body)
	return body.Digest
}

func (d *drafter) offer(terms v1alpha1.Terms) v1alpha1.Offer {
	offer, body := playbook.Offer(terms)
	d.keep(body)
	return offer
}

func (d *drafter) verdict(ctx context.Context, run blob.Run, given protocol.Verdict) (v1alpha1.Verdict, error) {
	verdict := v1alpha1.Verdict{Child: given.Child, Disposition: given.Disposition, Reason: bounded(given.Reason), Scores: given.Scores}
	i := slices.IndexFunc(d.spec.Parts, func(part v1alpha1.Part) bool { return part.Child == given.Child })
	if !given.Amends || i < 0 {
		return verdict, nil
	}
	terms, err := blob.Load(ctx, run, document.Terms, d.spec.Parts[i].Terms)
	verdict.Amendment = new(d.offer(playbook.Amend(terms, verdict.Reason)))
	return verdict, err
}

func (d *drafter) patch(submission protocol.Submission) *v1alpha1.GraphPatch {
	if len(submission.Tasks) == 0 {
		return nil
	}
	patch := &v1alpha1.GraphPatch{Group: submission.Group}
	division := playbook.Division{
		Tasks: submission.Tasks, Group: submission.Group, Rationale: bounded(submission.Reason),
		Words:   min(max(submission.Words, 0), cmp.Or(d.terms.TargetWords, maxWords)),
		Extends: submission.Action == v1alpha1.SpawnChildren && len(d.spec.Parts) > 0,
	}
	for i, terms := range playbook.Divide(d.terms, d.spec.Mask.Authority, division) {
		task := submission.Tasks[i]
		patch.Children = append(patch.Children, v1alpha1.ChildProposal{Schedule: task.Schedule, Path: task.Path, Contract: d.offer(terms)})
	}
	return patch
}

func (d *drafter) draft(draft *protocol.Draft) *v1alpha1.DraftProposal {
	if draft == nil {
		return nil
	}
	return &v1alpha1.DraftProposal{Node: cmp.Or(draft.Node, d.terms.Owns), Text: v1alpha1.Text{
		Digest: d.keep(document.NewBody([]byte(draft.Text))), Words: validate.Words(draft.Text), Faults: faults(draft, d.terms),
	}}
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

// appeal puts a question to a person only for a change that would change something.
func (d *drafter) appeal(submission protocol.Submission) *v1alpha1.Appeal {
	if submission.Appeal == nil {
		return nil
	}
	appeal := *submission.Appeal
	if appeal.Question = nil; submission.Change == nil {
		return &appeal
	}
	change := playbook.NewChange(d.terms, v1alpha1.Clip(submission.Change.Goal, maxGoalBytes), submission.Change.Waive, bounded(submission.Reason))
	if change != nil {
		appeal.Question = &v1alpha1.Question{Gate: v1alpha1.GateIntentChange, Digest: d.keep(document.Change.Encode(*change))}
	}
	return &appeal
}

func (d *drafter) report(report protocol.Report) v1alpha1.Digest {
	if len(report) == 0 {
		return ""
	}
	for i := range report {
		report[i].Note = bounded(report[i].Note)
	}
	return d.keep(protocol.ReportFormat.Encode(report))
}

func bounded(note v1alpha1.Note) v1alpha1.Note { return v1alpha1.Notef("%s", note) }
