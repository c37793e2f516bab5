package agent

import (
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

// Models cannot count, so a rewrite misses a length about as often as the first
// draft did, at the full price. Adding or cutting paragraphs converges.

// Up to three paragraphs, and a quarter of the text, may go before a rewrite is the better way.
const (
	maxCuts       = 3
	maxCutOptions = 12
	cutShare      = 4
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
	} else if after.Paragraphs = nil; draft.Faults[0].By <= draft.Words/cutShare {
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

// shorten has the model pick paragraphs to cut, from those whose loss would break no other check.
func (a *agent) shorten(ctx context.Context, paragraphs []piece.Paragraph) ([]piece.Paragraph, error) {
	for cut := range maxCuts {
		var options []choice[string]
		without := map[string][]piece.Paragraph{}
		for i := 1; i < len(paragraphs)-1; i += 1 + len(paragraphs)/maxCutOptions {
			rest := slices.Delete(slices.Clone(paragraphs), i, i+1)
			if faults := a.faultsOf(rest); len(faults) == 0 || len(faults) == 1 && faults[0].Check == v1alpha1.CheckMaxLength {
				name := fmt.Sprint("paragraph", i+1)
				options, without[name] = append(options, choice[string]{name, v1alpha1.Clip(paragraphs[i].Text, 80)}), rest
			}
		}
		if len(options) == 0 {
			break
		}
		answer, err := ask[struct{ Cut string }](ctx, a, promptFor(a, fmt.Sprint("shorten/", cut), "shorten", options),
			form{name: "cut", fields: []field{{name: "cut", choices: names(options)}}})
		if paragraphs = without[answer.Cut]; err != nil || len(a.faultsOf(paragraphs)) == 0 {
			return paragraphs, err
		}
	}
	return nil, nil
}

func (a *agent) faultsOf(paragraphs []piece.Paragraph) []v1alpha1.Fault {
	return a.standard.Text(piece.Piece{Paragraphs: paragraphs}.Prose())
}
