package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

// Models cannot count, so a rewrite misses a length about as often as the first
// draft did, at the full price. Adding or cutting paragraphs converges.

const (
	maxCuts       = 6
	maxCutOptions = 12
	// A first draft that has to lose more than half is worth one rewrite. Small models
	// copy their draft out again, so any later one is cut.
	cutShare = 2
)

// mendLength reports whether it has made a new draft. If not, the draft needs a rewrite.
func (a *agent) mendLength(ctx context.Context) (mended bool, err error) {
	if !a.failsOnly(v1alpha1.CheckMinLength, v1alpha1.CheckMaxLength) {
		return false, nil
	}
	draft := a.input.Draft
	after := draft.Content.Piece
	if draft.Faults[0].Check == v1alpha1.CheckMinLength {
		after.Paragraphs, err = a.lengthen(ctx, after)
	} else if after.Paragraphs = nil; draft.Faults[0].By <= draft.Words/cutShare || draft.Version > 1 {
		after.Paragraphs, err = a.shorten(ctx, draft.Content.Paragraphs)
	}
	if mended = err == nil && after.Paragraphs != nil; mended {
		a.submission.Draft = &protocol.Draft{Piece: after}
	}
	return mended, err
}

// lengthen puts new passages before the closing paragraph, as long as they fit and are new.
func (a *agent) lengthen(ctx context.Context, text piece.Piece) (longer []piece.Paragraph, err error) {
	bounds := validate.Bounds(a.input.Terms.Checks)
	for i := 0; text.Words() < bounds.Min && i < maxParts; i++ {
		wanted := min(max(a.input.Terms.TargetWords, bounds.Min)-text.Words(), a.partWords())
		own := proseBlock(nameOf(a.input.Draft), "draft", "", text.Prose(), essential)
		answer, err := a.prose(ctx, writerPrompt(a, fmt.Sprint("lengthen/", i), "lengthen", wanted, "", own))
		if err != nil && (longer == nil || !isDeadEnd(err)) {
			return nil, err
		}
		added, before := unsaid(a.paragraphsOf(answer), text.Paragraphs), len(text.Paragraphs)
		if answer.cutOff {
			added = added[:max(len(added)-1, 0)]
		}
		for _, paragraph := range added {
			if bounds.Max == 0 || text.Words()+validate.Words(paragraph.Text) <= bounds.Max {
				at := len(text.Paragraphs) - min(before-1, 1)
				text.Paragraphs = slices.Insert(slices.Clone(text.Paragraphs), at, paragraph)
			}
		}
		if len(text.Paragraphs) == before {
			break
		}
		longer = text.Paragraphs
	}
	return longer, nil
}

// shorten has the model pick what to cut: paragraphs while one can go, and then sentences.
func (a *agent) shorten(ctx context.Context, paragraphs []piece.Paragraph) ([]piece.Paragraph, error) {
	for round := range maxCuts {
		cuts := a.harmless(paragraphCuts(paragraphs))
		if len(cuts) == 0 {
			cuts = a.harmless(sentenceCuts(paragraphs))
		}
		if len(cuts) == 0 {
			break
		}
		chosen, err := a.chooseCut(ctx, fmt.Sprint("shorten/", round), cuts)
		if paragraphs = chosen.rest; err != nil || len(a.faultsOf(paragraphs)) == 0 {
			return paragraphs, err
		}
	}
	return nil, nil
}

// cut is some text that could go, and the piece without it.
type cut struct {
	text string
	rest []piece.Paragraph
}

// paragraphCuts spares the opening and the end, as sentenceCuts does.
func paragraphCuts(paragraphs []piece.Paragraph) (cuts []cut) {
	for i := 1; i < len(paragraphs)-1; i += 1 + len(paragraphs)/maxCutOptions {
		cuts = append(cuts, cut{paragraphs[i].Text, slices.Delete(slices.Clone(paragraphs), i, i+1)})
	}
	return cuts
}

// sentenceCuts spares the first sentence of each paragraph too, since the others lean on it.
func sentenceCuts(paragraphs []piece.Paragraph) (cuts []cut) {
	for i, paragraph := range slices.Backward(paragraphs) {
		sentences := passage.Sentences(paragraph.Text)
		last := len(sentences) - 1
		if i == len(paragraphs)-1 {
			last--
		}
		for at := last; at > 0 && len(cuts) < maxCutOptions; at-- {
			rest := slices.Clone(paragraphs)
			rest[i].Text = strings.TrimSpace(strings.Join(slices.Concat(sentences[:at], sentences[at+1:]), ""))
			cuts = append(cuts, cut{sentences[at], rest})
		}
	}
	return cuts
}

// harmless keeps the cuts that would break no other check.
func (a *agent) harmless(cuts []cut) []cut {
	return slices.DeleteFunc(cuts, func(c cut) bool {
		return slices.ContainsFunc(a.faultsOf(c.rest), func(fault v1alpha1.Fault) bool { return fault.Check != v1alpha1.CheckMaxLength })
	})
}

func (a *agent) chooseCut(ctx context.Context, step string, cuts []cut) (cut, error) {
	if len(cuts) == 1 {
		return cuts[0], nil
	}
	var options []choice[string]
	named := map[string]cut{}
	for i, c := range cuts {
		name := fmt.Sprint("passage", i+1)
		options, named[name] = append(options, choice[string]{name, v1alpha1.Clip(c.text, 80)}), c
	}
	answer, err := ask[struct{ Cut string }](ctx, a, promptFor(a, step, "shorten", options), form{name: "cut", fields: []field{{name: "cut", choices: names(options)}}})
	return named[answer.Cut], err
}

func (a *agent) faultsOf(paragraphs []piece.Paragraph) []v1alpha1.Fault {
	return a.standard.Text(piece.Piece{Paragraphs: paragraphs}.Prose())
}
