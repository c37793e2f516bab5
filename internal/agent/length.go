package agent

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

// Models cannot count, so a rewrite misses a length about as often as the first
// draft did, at the full price. Adding or cutting paragraphs converges.

// Up to three paragraphs, and a quarter of the text, may go before a rewrite is the better way.
const (
	maxCuts  = 3
	cutShare = 4
)

var paragraphBreak = regexp.MustCompile(`\n\s*\n`)

func (a *agent) onlyLengthIsWrong() bool {
	draft := a.input.Draft
	return draft != nil && len(draft.Faults) == 1 && slices.Contains([]v1alpha1.Check{v1alpha1.CheckMinLength, v1alpha1.CheckMaxLength}, draft.Faults[0].Check)
}

// mendLength reports whether it has made a new draft. If not, the draft needs a rewrite.
func (a *agent) mendLength(ctx context.Context) (mended bool, err error) {
	if !a.onlyLengthIsWrong() {
		return false, nil
	}
	before := paragraphBreak.Split(a.input.Draft.Text, -1)
	var after []string
	if a.input.Draft.Faults[0].Check == v1alpha1.CheckMinLength {
		after, err = a.lengthen(ctx, before)
	} else if a.input.Draft.Faults[0].By <= a.input.Draft.Words/cutShare {
		after, err = a.shorten(ctx, before)
	}
	if mended = err == nil && after != nil; mended {
		a.submission.Draft = &protocol.Draft{Text: strings.Join(after, "\n\n")}
	}
	return mended, err
}

// lengthen puts new paragraphs before the closing one, as many as fit.
func (a *agent) lengthen(ctx context.Context, paragraphs []string) ([]string, error) {
	draft, bounds := a.input.Draft, a.input.Terms.Checks.Length
	answer, err := a.prose(ctx, promptFor(a, "lengthen", "lengthen", max(a.input.Terms.TargetWords, bounds.Min)-draft.Words))
	if err != nil || answer.cutOff {
		return nil, err
	}
	var added []string
	words := draft.Words
	for _, paragraph := range paragraphBreak.Split(answer.text, -1) {
		if longer := words + validate.Words(paragraph); !strings.Contains(draft.Text, paragraph) && (bounds.Max == 0 || longer <= bounds.Max) {
			added, words = append(added, paragraph), longer
		}
	}
	if added == nil {
		return nil, nil
	}
	return slices.Insert(paragraphs, max(len(paragraphs)-1, 1), added...), nil
}

// shorten has the model pick paragraphs to cut, from those whose loss would break no other check.
func (a *agent) shorten(ctx context.Context, paragraphs []string) ([]string, error) {
	for cut := range maxCuts {
		var options []choice[string]
		without := map[string][]string{}
		for i := 1; i < len(paragraphs)-1; i++ {
			rest := slices.Delete(slices.Clone(paragraphs), i, i+1)
			if faults := a.faultsOf(rest); len(faults) == 0 || len(faults) == 1 && faults[0].Check == v1alpha1.CheckMaxLength {
				name := fmt.Sprint("paragraph", i+1)
				options, without[name] = append(options, choice[string]{name, v1alpha1.Clip(paragraphs[i], 80)}), rest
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

func (a *agent) faultsOf(paragraphs []string) []v1alpha1.Fault {
	return validate.Text(strings.Join(paragraphs, "\n\n"), a.input.Terms)
}
