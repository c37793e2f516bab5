package agent

import (
	"context"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/lineage"
	"ramify.dev/ramify/internal/protocol"
)

const maxGaps = 3

// verdict is a disposition in an editor's terms. Three of them are RequestRevision.
type verdict string

const (
	accept    verdict = "accept"
	revise    verdict = "revise"
	rebase    verdict = "rebase"
	amend     verdict = "amend"
	park      verdict = "park"
	reject    verdict = "reject"
	cancel    verdict = "cancel"
	supersede verdict = "supersede"
)

var verdicts = map[verdict]struct {
	disposition v1alpha1.ChildDisposition
	when        string
}{
	accept:    {v1alpha1.Accept, "every score is 3 or more. You will polish the wording yourself"},
	revise:    {v1alpha1.RequestRevision, "it has a serious fault that the helper can mend from your critique"},
	rebase:    {v1alpha1.RequestRevision, "it is still wanted: the helper is to fit it to the present plan, as your critique says"},
	amend:     {v1alpha1.RequestRevision, "the helper is right: your critique becomes part of a new contract"},
	park:      {v1alpha1.Park, "keep it for later; your critique says when to take it up"},
	reject:    {v1alpha1.Reject, "it is useless, and another try would not help"},
	cancel:    {v1alpha1.Cancel, "the task is no longer needed"},
	supersede: {v1alpha1.Supersede, "another helper's work takes its place"},
}

// review judges each return in a call of its own, so that no prompt grows with the tree.
func (a *agent) review(ctx context.Context) error {
	for _, part := range a.input.Parts {
		if part.Standing == v1alpha1.PartAccepted && !a.isSentBack(part.Child) {
			a.build(part)
		}
	}
	for _, part := range a.input.Parts {
		switch {
		case part.Standing != v1alpha1.PartReturned || a.verdictOn(part.Child) != nil:
		case a.awaitsRework(part.Base) && a.answersTo(part).Stale: // Its turn comes when that is back.
		case a.isRival(part):
			if err := a.chooseAmong(ctx, slices.DeleteFunc(slices.Clone(a.input.Parts), func(other protocol.Part) bool {
				return other.Terms.Type != part.Terms.Type || !a.isRival(other)
			})); err != nil {
				return err
			}
		default:
			given, err := a.judge(ctx, part, a.answersTo(part))
			if err != nil {
				return err
			}
			a.enter(part, given)
		}
	}
	a.dropStale()
	slices.SortStableFunc(a.accepted, func(x, y protocol.Part) int {
		place := func(part protocol.Part) int {
			return slices.IndexFunc(a.input.Parts, func(planned protocol.Part) bool { return planned.Child == part.Child })
		}
		return place(x) - place(y)
	})
	return nil
}

// answersTo is the mask of a return, less what this attempt's earlier answers have ruled out.
func (a *agent) answersTo(part protocol.Part) (legal v1alpha1.VerdictMask) {
	if i := slices.IndexFunc(a.input.Mask.Returns, func(r v1alpha1.VerdictMask) bool { return r.Child == part.Child }); i >= 0 {
		legal = a.input.Mask.Returns[i]
	}
	legal.Stale = legal.Stale || part.Work != nil && a.isStale(part.Base)
	if legal.Stale || part.Terms.SetsGoal && a.hasNewGoal() {
		legal.Dispositions = slices.DeleteFunc(slices.Clone(legal.Dispositions), func(d v1alpha1.ChildDisposition) bool { return d == v1alpha1.Accept })
	}
	return legal
}

// enter submits a verdict, and keeps track of what the node can then build on.
func (a *agent) enter(part protocol.Part, given protocol.Verdict) {
	a.submission.Verdicts = append(a.submission.Verdicts, given)
	switch {
	case given.Disposition == v1alpha1.Accept:
		if part.Terms.SetsGoal { // The kernel parks the old goal, and drafts for it are not built on.
			a.accepted = slices.DeleteFunc(a.accepted, func(other protocol.Part) bool { return other.Terms.SetsGoal })
			a.input.Draft = nil
		}
		a.build(part)
	case given.Disposition == v1alpha1.RequestRevision:
	case part.Earlier != nil && (!part.Terms.SetsGoal || a.submission.Aim == ""):
		part.Work, part.Report, part.Base = part.Earlier, nil, lineage.Base(part.Earlier.Content.RestsOn)
		a.build(part)
	case !part.Terms.Alternative:
		a.setAside = append(a.setAside, part)
		a.noteGap(v1alpha1.Notef("Nothing covers %q.", part.Terms.Goal.Title))
	}
}

func (a *agent) build(part protocol.Part) {
	if part.Work = a.unrefuted(part.Work); part.Work == nil {
		return
	}
	if part.Terms.SetsGoal {
		a.submission.Aim = part.Child
	}
	a.accepted = append(a.accepted, part)
	a.passOn(part.Report)
}

func (a *agent) verdictOn(child v1alpha1.NodePath) *protocol.Verdict {
	if i := slices.IndexFunc(a.submission.Verdicts, func(v protocol.Verdict) bool { return v.Child == child }); i >= 0 {
		return &a.submission.Verdicts[i]
	}
	return nil
}

func (a *agent) isGiven(child v1alpha1.NodePath, disposition v1alpha1.ChildDisposition) bool {
	given := a.verdictOn(child)
	return given != nil && given.Disposition == disposition
}

func (a *agent) isSentBack(child v1alpha1.NodePath) bool {
	return a.isGiven(child, v1alpha1.RequestRevision)
}
func (a *agent) hasNewGoal() bool { return a.isGiven(a.submission.Aim, v1alpha1.Accept) }

// passOn keeps an accepted child's gaps and risks in sight of those above.
func (a *agent) passOn(report protocol.Report) {
	for _, remark := range report {
		if remark.Kind == protocol.Gap {
			a.noteGap(remark.Note)
		}
		if remark.Kind == protocol.Gap || remark.Kind == protocol.Risk {
			a.remark(remark)
		}
	}
}

func (a *agent) noteGap(gap v1alpha1.Note) {
	if len(a.submission.Gaps) < maxGaps {
		a.submission.Gaps = append(a.submission.Gaps, gap)
	}
}

func (a *agent) verdictsFor(part protocol.Part, legal v1alpha1.VerdictMask) (options []choice[verdict]) {
	canSendBack := a.sentBack() < a.input.Mask.Fundable
	unusual := legal.Stale || part.Reason != v1alpha1.ReturnNormal || len(a.input.Mask.Remainders) > 1
	sensible := map[verdict]bool{
		accept:    true,
		revise:    canSendBack && !legal.Stale,
		rebase:    canSendBack && legal.Stale,
		amend:     canSendBack && part.Reason == v1alpha1.ReturnContractChallenge,
		park:      unusual,
		reject:    true,
		cancel:    true,
		supersede: unusual,
	}
	for _, name := range []verdict{accept, revise, rebase, amend, reject, park, cancel, supersede} {
		if sensible[name] && slices.Contains(legal.Dispositions, verdicts[name].disposition) {
			options = append(options, choice[verdict]{name, verdicts[name].when})
		}
	}
	return options
}

type reviewView struct {
	Part    protocol.Part
	Stale   bool
	Options []choice[verdict]
}

func (a *agent) judge(ctx context.Context, part protocol.Part, legal v1alpha1.VerdictMask) (protocol.Verdict, error) {
	options := a.verdictsFor(part, legal)
	switch {
	case len(options) == 1:
		return protocol.Verdict{Child: part.Child, Disposition: v1alpha1.Reject, Reason: "It cannot be accepted, or revised again."}, nil
	case options[0].Name == accept && len(part.Terms.Criteria) == 0:
		return protocol.Verdict{Child: part.Child, Disposition: v1alpha1.Accept, Reason: "It passes its checks, and its contract asks for no more."}, nil
	}
	fields := []field{{name: "critique", hint: "one sentence"}}
	var criteria []field
	if options[0].Name == accept {
		for _, criterion := range part.Terms.Criteria {
			criteria = append(criteria, field{name: string(criterion.Name), choices: numbers(5, 4, 3, 2, 1)})
		}
		fields = append(fields, field{name: "scores", fields: criteria})
	}
	p := promptFor(a, "review/"+string(part.Child), "review", reviewView{part, legal.Stale, options})
	p.class, p.material = v1alpha1.Standard, a.sourceBlocks(part.Terms.Goal.Statement) // A part is judged on its own.
	if part.Work != nil {
		p.material = append(p.material, proseBlock(nameOf(part.Work), "part", "", part.Work.Body, essential))
		if board := part.Work.Content.Board; board != nil {
			for _, quote := range board.Evidence {
				p.material = append(p.material, sourceBlock(quote.Source, quote.Excerpt, 0))
			}
		}
	}
	answer, err := ask[struct {
		Critique v1alpha1.Note
		Scores   map[v1alpha1.Title]int32
		Verdict  verdict
	}](ctx, a, p, form{name: "review", fields: append(fields, field{name: "verdict", choices: names(options)})})

	given := protocol.Verdict{Child: part.Child, Reason: answer.Critique, Amends: answer.Verdict == amend, Retargets: answer.Verdict == rebase}
	var minimums []int32
	for _, criterion := range part.Terms.Criteria[:len(criteria)] {
		given.Scores, minimums = append(given.Scores, answer.Scores[criterion.Name]), append(minimums, criterion.Minimum)
	}
	// Where the verdict contradicts the scores, the scores count: they are what the contract asks for.
	switch passes := kernel.MeetsMinimums(given.Scores, minimums); {
	case answer.Verdict == accept && !passes:
		answer.Verdict = options[1].Name
	case answer.Verdict == reject && passes && len(criteria) > 0:
		answer.Verdict = accept
	}
	given.Disposition = verdicts[answer.Verdict].disposition
	return given, err
}

func (a *agent) sentBack() (count int32) {
	for _, given := range a.submission.Verdicts {
		if given.Disposition == v1alpha1.RequestRevision {
			count++
		}
	}
	return count
}

// reopen sets a completed or parked child to work again.
func (a *agent) reopen(ctx context.Context) error {
	answer, err := ask[struct {
		Helper  v1alpha1.NodePath
		Request v1alpha1.Note
	}](ctx, a, promptFor(a, "reopen", "reopen", struct{}{}), form{name: "reopening", fields: []field{
		{name: "helper", choices: oneOf(a.input.Mask.Reopenable...)},
		{name: "request", hint: "what the helper is to do"},
	}})
	a.submission.Verdicts = append(a.submission.Verdicts, protocol.Verdict{Child: answer.Helper, Disposition: v1alpha1.RequestRevision, Reason: answer.Request, Retargets: true})
	return err
}
