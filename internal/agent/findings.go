package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/evidence"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/source"
)

const (
	passagesPerCall   = 4
	sentencesPerQuote = 3
)

// answerQuestion is all that a worker does. Finding nothing is an answer too.
func (a *agent) answerQuestion(ctx context.Context) error {
	a.submission.Trace.Profile = a.resolve()
	goal := a.input.Terms.Goal
	findings, err := a.discover(ctx, evidence.Question{Text: goal.Statement, Query: goal.Query}, cmp.Or(a.input.Board, &evidence.Board{}))
	a.submission.Action, a.submission.Draft = v1alpha1.ExecuteLocal, &protocol.Draft{Piece: piece.Piece{Board: findings}, Base: a.input.Latest}
	return err
}

// discover retrieves passages for a question, and has a model pick quotes from those that the run has not quoted yet.
func (a *agent) discover(ctx context.Context, asked evidence.Question, known *evidence.Board) (*evidence.Board, error) {
	r := &retriever{agent: a, asked: asked}
	found, err := r.retrieve(ctx, a.input.Book.Research.PassagesPerQuestion)
	if err != nil {
		return nil, err
	}
	for _, each := range found {
		r.asked.Ranked = append(r.asked.Ranked, each.Key())
	}
	findings := &evidence.Board{Unread: r.unread, Memory: evidence.Memory{Questions: []evidence.Question{r.asked}}}
	found = slices.DeleteFunc(found, func(f evidence.Find) bool { return known.HasQuoted(f.Key()) })
	err = a.quote(ctx, asked.Text, found, findings)
	findings.Settle()
	return findings, err
}

type shownPassage struct {
	evidence.Find
	Key       string
	Sentences []string
}

type quoteView struct {
	Question string
	Passages []shownPassage
}

// quote has a model choose sentences by their numbers. It never writes a quote, so it cannot make one up.
func (a *agent) quote(ctx context.Context, question string, found []evidence.Find, into *evidence.Board) error {
	class := cmp.Or(a.input.Book.Type(a.input.Book.FindingsType()).ModelClass, v1alpha1.Standard)
	found = slices.DeleteFunc(found, func(f evidence.Find) bool { return len(f.Sentences()) == 0 })
	for _, batch := range batches(a, class, found, passagesPerCall, evidence.Find.Searchable) {
		shown, picks := quoteView{Question: question}, form{name: "quotes"}
		for i, each := range batch {
			one := shownPassage{Find: each, Key: fmt.Sprint("passage", i+1), Sentences: each.Sentences()}
			count := int32(len(one.Sentences)) //nolint:gosec // A passage is short.
			shown.Passages = append(shown.Passages, one)
			picks.fields = append(picks.fields, field{name: one.Key, fields: []field{{name: "first", choices: append(between(1, count), "0")}, {name: "last", choices: append(between(1, count), "0")}}})
		}
		answer, err := ask[map[string]struct{ First, Last int }](ctx, a, prompt{step: "quote", class: class, system: render("reader", a.input.Brief.Goal), task: render("quote", shown)}, picks)
		if unlessDeadEnd(err) != nil {
			return err
		}
		for _, each := range shown.Passages {
			if pick := answer[each.Key]; err != nil {
				into.NoteUnread(source.Unread{ID: each.Source.ID, Cause: v1alpha1.Notef("%v", err)})
			} else if pick.First > 0 {
				excerpt := strings.Join(each.Sentences[pick.First-1:min(max(pick.Last, pick.First), pick.First-1+sentencesPerQuote)], "")
				if quote, ok := each.Quote(excerpt); ok && !a.standard.Forbids(quote.InContext()) {
					into.Add(quote)
				}
			}
		}
	}
	return nil
}

// batches groups items into calls of at most count each, whose text takes at most a third of the window.
func batches[T any](a *agent, class v1alpha1.ModelClass, items []T, count int, text func(T) string) (groups [][]T) {
	room := 0
	for _, item := range items {
		size := passage.Tokens(text(item))
		if room -= size; room < 0 || len(groups) == 0 || len(groups[len(groups)-1]) == count {
			groups, room = append(groups, nil), a.input.Models[class].ContextWindow/3-size
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], item)
	}
	return groups
}
