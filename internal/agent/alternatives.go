package agent

import (
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/quality"
)

const maxCandidates = 3

func angleKey(i int) string { return fmt.Sprint("angle", i+1) }

// planCandidates gives the node's whole task to several children, each with an angle of its own.
// The prompt names no helpers or critics, since a small model makes them the topic.
func (a *agent) planCandidates(ctx context.Context) error {
	mask := a.input.Mask
	count := int(min(mask.MaxChildren, maxCandidates))
	fields := make([]field, count)
	for i := range fields {
		fields[i] = field{name: angleKey(i), fields: []field{{name: "title", hint: "two or three words"}, {name: "task", hint: "one sentence: the angle"}}}
	}
	angles, err := ask[planForm](ctx, a, promptFor(a, "angles", "angles", count), form{name: "angles", fields: fields})
	for i := range count {
		task := fieldOf[playbook.Task](angles, angleKey(i))
		task.Path, task.Type, task.Candidate, task.Weight = a.input.Node.Child(mask.Spawned+int32(i)+1), a.kind.Name, true, 1
		task.DependsOn = a.materialAtHand()
		a.submission.Tasks = append(a.submission.Tasks, task)
	}
	return err
}

// isRival reports whether a return is a sound alternative, to be judged against the others and not on its own.
func (a *agent) isRival(part protocol.Part) bool {
	return part.Terms.Alternative && slices.Contains(a.answersTo(part).Dispositions, v1alpha1.Accept)
}

// chooseAmong takes one of the alternatives of a type. Code drops those that another
// beats on every score; the model chooses from the rest, which are parked, or merges two.
func (a *agent) chooseAmong(ctx context.Context, rivals []protocol.Part) error {
	front := quality.Front(rivals, func(part protocol.Part) v1alpha1.Quality { return part.Work.Quality })
	chosen := protocol.Verdict{Child: front[0].Child, Disposition: v1alpha1.Accept, Reason: "No other candidate matches it on the critics' scores."}
	if len(front) > 1 {
		var err error
		if chosen, err = a.askForChoice(ctx, front); err != nil {
			return err
		}
	}
	for _, rival := range rivals {
		given := protocol.Verdict{Child: rival.Child, Disposition: v1alpha1.Park, Reason: v1alpha1.Notef("%s was chosen instead.", chosen.Child)}
		if rival.Child == chosen.Child {
			given = chosen
		} else if !slices.ContainsFunc(front, func(part protocol.Part) bool { return part.Child == rival.Child }) {
			given.Disposition, given.Reason = v1alpha1.Supersede, "Another candidate is ahead of it, and behind on no score."
		}
		a.enter(rival, given)
	}
	return nil
}

func (a *agent) askForChoice(ctx context.Context, front []protocol.Part) (protocol.Verdict, error) {
	var paths []v1alpha1.NodePath
	var candidates []block
	for _, part := range front {
		paths = append(paths, part.Child)
		candidates = append(candidates, workBlock(part.Work, "part", fmt.Sprintf(" candidate=%q", part.Child), nil))
	}
	p := promptFor(a, "choose/"+string(paths[0]), "choose", front)
	p.class, p.material = v1alpha1.Standard, candidates
	answer, err := ask[struct {
		Reason        v1alpha1.Note
		Choice, Merge v1alpha1.NodePath
	}](ctx, a, p, form{name: "choice", fields: []field{
		{name: "reason", hint: "one sentence"}, {name: "choice", choices: oneOf(paths...)}, {name: "merge", choices: append(oneOf(noOne), oneOf(paths...)...)},
	}})
	chosen := protocol.Verdict{Child: answer.Choice, Disposition: v1alpha1.Accept, Reason: answer.Reason}
	mayRevise := a.sentBack() < a.input.Mask.Fundable && slices.Contains(a.answersTo(a.input.Part(answer.Choice)).Dispositions, v1alpha1.RequestRevision)
	if answer.Merge != noOne && answer.Merge != answer.Choice && mayRevise {
		chosen.Disposition, chosen.With = v1alpha1.RequestRevision, answer.Merge
		chosen.Reason = v1alpha1.Notef("Merge in the best of %s. %s", answer.Merge, answer.Reason)
	}
	return chosen, err
}

// restorable lists the parked work that could be accepted as it is. One attempt sets one goal.
func (a *agent) restorable() (paths []v1alpha1.NodePath) {
	for _, path := range a.input.Mask.Restorable {
		if part := a.input.Part(path); part.Work != nil && a.verdictOn(path) == nil && !a.isStale(part.Base) && (!part.Terms.SetsGoal || !a.hasNewGoal()) {
			paths = append(paths, path)
		}
	}
	return paths
}

// goBack accepts parked work after all, and goes on from it.
func (a *agent) goBack(ctx context.Context) error {
	paths := a.restorable()
	answer := struct{ Helper v1alpha1.NodePath }{paths[0]}
	if len(paths) > 1 {
		p := promptFor(a, "go_back", "goback", struct{}{})
		for _, path := range paths {
			p.material = append(p.material, workBlock(a.input.Part(path).Work, "text", fmt.Sprintf(" parked=%q", path), nil))
		}
		var err error
		if answer, err = ask[struct{ Helper v1alpha1.NodePath }](ctx, a, p, form{name: "return", fields: []field{{name: "helper", choices: oneOf(paths...)}}}); err != nil {
			return err
		}
	}
	a.enter(a.input.Part(answer.Helper), protocol.Verdict{Child: answer.Helper, Disposition: v1alpha1.Accept, Reason: a.submission.Reason})
	switch a.dropStale(); {
	case a.sentBack() > 0:
		a.submission.Action = v1alpha1.WaitChildren
	case a.adoptable() != nil:
		a.submission.Draft = a.joined()
	default:
		return a.write(ctx)
	}
	return nil
}
