package gateway

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/evidence"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
)

const (
	maxGoalBytes = 2000
	maxWords     = 100_000
)

// drafter turns a submission into a proposal, and collects the bodies that the proposal names.
type drafter struct {
	*protocol.Input
	submission protocol.Submission
	// tokens is what the attempt has spent.
	tokens int64
	// snapshot addresses the blackboard that goes with new questions.
	snapshot v1alpha1.Digest
	bodies   []document.Body
}

// proposal moves the submission's texts into bodies, writes its contracts, and
// runs the hard validators. Whether the result is legal is for the kernel to say.
func (d *drafter) proposal() *v1alpha1.Proposal {
	submission := d.submission
	if submission.Board != nil {
		d.snapshot = d.keep(evidence.BoardFormat.Encode(*submission.Board))
	}
	proposal := &v1alpha1.Proposal{
		Integration: v1alpha1.IntegrationPlan{ExpectedStateRevision: d.Mask.StateRevision, Remaining: submission.Remaining},
		Action:      submission.Action,
		Reason:      bounded(submission.Reason),
		Execution:   *cmp.Or(submission.Trace.Referral, &submission.Trace.Profile.ModeChoice),
		Patch:       d.patch(submission),
		Draft:       d.draft(submission.Draft),
		Appeal:      d.appeal(submission),
		Report:      d.report(submission.Report),
	}
	proposal.Execution.Reason = bounded(proposal.Execution.Reason)
	plan := &proposal.Integration
	for _, gap := range submission.Gaps {
		plan.Gaps = append(plan.Gaps, bounded(gap))
	}
	for _, ruling := range submission.Rulings {
		ruling.Reason = bounded(ruling.Reason)
		plan.Rulings = append(plan.Rulings, ruling)
	}
	for _, given := range submission.Verdicts {
		plan.Verdicts = append(plan.Verdicts, d.verdict(given))
	}
	return proposal
}

func (d *drafter) keep(body document.Body) v1alpha1.Digest {
	d.bodies = append(d.bodies, body)
	return body.Digest
}

func (d *drafter) offer(terms v1alpha1.Terms) v1alpha1.Offer {
	offer, body := d.Offer(terms)
	d.keep(body)
	return offer
}

func (d *drafter) verdict(given protocol.Verdict) v1alpha1.Verdict {
	verdict := v1alpha1.Verdict{Child: given.Child, Disposition: given.Disposition, Reason: bounded(given.Reason), Scores: given.Scores, With: given.With}
	terms := d.Part(given.Child).Terms
	if terms.Owns == "" {
		return verdict
	}
	if aim := cmp.Or(d.aim(), d.Terms.Goal.Aim); given.Retargets && aim != terms.Goal.Aim && !d.Book.Type(terms.Type).SetsGoal {
		terms.Goal.Aim, verdict.NewGoal = aim, true
	}
	if given.Amends {
		terms = playbook.Amend(terms, verdict.Reason)
	}
	if asked := given.Question; asked != nil && terms.Deliverable == v1alpha1.Findings {
		terms, verdict.NewGoal = playbook.Inquire(terms, asked.Text, asked.Query, d.snapshot), true
	}
	if given.Amends || verdict.NewGoal {
		verdict.Amendment = new(d.offer(terms))
	}
	return verdict
}

// aim is the accepted work that the node has made its goal, as a GoalSpec holds it.
func (d *drafter) aim() string {
	part := d.Part(d.submission.Aim)
	accepted := slices.ContainsFunc(d.submission.Verdicts, func(v protocol.Verdict) bool { return v.Child == part.Child && v.Disposition == v1alpha1.Accept })
	work := part.Work
	if part.Standing == v1alpha1.PartReturned && !accepted {
		work = part.Earlier
	}
	if work == nil {
		return ""
	}
	return work.Aim()
}

func (d *drafter) patch(submission protocol.Submission) *v1alpha1.GraphPatch {
	if len(submission.Tasks) == 0 {
		return nil
	}
	patch := &v1alpha1.GraphPatch{Group: submission.Group}
	division := playbook.Division{
		Tasks: submission.Tasks, Group: submission.Group, Rationale: bounded(submission.Reason), Aim: d.aim(), Blackboard: d.snapshot,
		Words: min(max(submission.Words, 0), cmp.Or(d.Terms.TargetWords, maxWords)),
		Extends: submission.Action == v1alpha1.SpawnChildren &&
			slices.ContainsFunc(d.Parts, func(part protocol.Part) bool { return part.Terms.Deliverable == v1alpha1.Section }),
	}
	for i, terms := range d.Book.Divide(d.Terms, d.Mask.Authority, division) {
		task := submission.Tasks[i]
		patch.Children = append(patch.Children, v1alpha1.ChildProposal{Schedule: task.Schedule, Path: task.Path, Contract: d.offer(terms)})
	}
	return patch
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
	change := playbook.NewChange(d.Terms, v1alpha1.Clip(submission.Change.Goal, maxGoalBytes), submission.Change.Waive, bounded(submission.Reason))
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
