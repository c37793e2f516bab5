package agent

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/lineage"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

const (
	maxRemarks = 16
	// maxContinuations is how often a reply that the output cap has cut off is taken up again.
	maxContinuations = 2
)

type writeView struct {
	Beats     string
	MayObject bool
	Revises   bool
	// Labelled means that there are items for a paragraph to name.
	Labelled bool
}

// write produces the node's next draft, or the objection that the model makes instead.
func (a *agent) write(ctx context.Context) error {
	if draft := a.input.Draft; draft != nil && !a.hasNoteToApply() && (kernel.IsOnlyUnjudged(draft.Faults) || a.failsOnlyInStaging()) {
		a.submission.Draft = &protocol.Draft{Piece: draft.Content.Piece}
		return nil
	}
	if err := a.search(ctx); err != nil {
		return err
	}
	if a.kind.Shape == v1alpha1.Items {
		return a.writeItems(ctx)
	}
	if revised, err := a.reviseInPlace(ctx); revised || err != nil {
		return err
	}
	if mended, err := a.mendLength(ctx); mended || err != nil {
		return err
	}
	draft := a.input.Draft // With no length set, a draft may have grown long by being continued.
	grown := a.input.Terms.TargetWords == 0 && draft != nil && draft.Words > a.replyWords(a.profile().ModelClass) && !hasCheck(draft.Faults, v1alpha1.CheckFinished)
	if grown || a.profile().Has(v1alpha1.Long) {
		return a.writeInParts(ctx)
	}
	return a.writeAtOnce(ctx)
}

func (a *agent) writeAtOnce(ctx context.Context) error {
	shown := writeView{MayObject: a.input.Node != v1alpha1.RootPath && len(a.objections()) > 0, Labelled: a.hasLabels()}
	if a.input.Approach.Recipe == v1alpha1.Deliberate {
		sketch, err := a.prose(ctx, promptFor(a, "sketch", "sketch", struct{}{}))
		if err != nil {
			return err
		}
		shown.Beats = sketch.text
	}
	own := a.draftBlocks()
	if a.profile().Continuity == v1alpha1.IsolatedContext && a.input.Revision == nil {
		own = nil
	}
	shown.Revises = own != nil
	answer, err := a.proseToItsEnd(ctx, writerPrompt(a, "write", "write", shown, "", own...))
	if err != nil {
		return err
	}
	if problem, objects := strings.CutPrefix(answer.text, "OBJECTION:"); objects && shown.MayObject {
		return a.object(ctx, v1alpha1.Notef("%s", problem))
	}
	a.submission.Draft = &protocol.Draft{Piece: piece.Piece{Paragraphs: a.paragraphsOf(answer), Uses: a.aimRefs()}, CutOff: answer.cutOff}
	return nil
}

// prose asks for plain text: inside JSON, a quotation mark can end it early.
func (a *agent) prose(ctx context.Context, p prompt) (reply, error) {
	answer, err := a.complete(ctx, p, openai.ChatCompletionNewParamsResponseFormatUnion{})
	if answer.text = withoutEcho(unwrapped(answer.text), a.input.Brief.Goal); err == nil && answer.text == "" {
		err = unusableReply("The model's reply was empty.")
	}
	return answer, err
}

// proseToItsEnd goes on from the last whole sentence of a reply that was cut off,
// unless that is too long already. What cannot be finished stays marked as cut off.
func (a *agent) proseToItsEnd(ctx context.Context, p prompt) (reply, error) {
	answer, err := a.prose(ctx, p)
	longest := validate.Bounds(a.input.Terms.Checks).Max
	for i := 0; err == nil && answer.cutOff && i < maxContinuations; i++ {
		kept := passage.WholeSentences(answer.text)
		if kept == "" || longest > 0 && validate.Words(kept) >= longest {
			break
		}
		rest, restErr := a.prose(ctx, writerPrompt(a, fmt.Sprintf("%s/on/%d", p.step, i), "continue", p.task, "", a.endingBlock(kept)))
		if isDeadEnd(restErr) {
			break
		}
		answer, err = reply{text: strings.TrimSpace(kept) + "\n\n" + rest.text, cutOff: rest.cutOff, seen: answer.seen}, restErr
	}
	return answer, err
}

// endingBlock is the last few passages of the text so far.
func (a *agent) endingBlock(text string) block {
	const passagesShown = 4
	b := a.ownBlock("the text so far", "Your text so far:", text)
	if extra := len(b.passages) - passagesShown; extra > 0 {
		b.name, b.passages = "the end of the text so far", b.passages[extra:]
		b.passages[0] = omission + b.passages[0]
	}
	b.worth = b.worth[:len(b.passages)]
	for i := range b.worth {
		b.worth[i] = float64(i)
	}
	return b
}

var (
	labelPattern = regexp.MustCompile(`\d+(?:\.\d+)+/\w+`)
	labelMarks   = regexp.MustCompile(`[ \t]*[\[【(（](?:\s*` + labelPattern.String() + `\s*[,，;、]?)+[\]】)）]`)
)

// paragraphsOf gives each paragraph of a reply its edges: to the prose that the
// writer saw, and to the items that it names. If it names none, it is taken to use all that it saw.
func (a *agent) paragraphsOf(answer reply) (paragraphs []piece.Paragraph) {
	if terms := a.input.Terms; len(terms.MustReport) > 0 && !terms.Deliverable.IsMaterial() {
		answer.text = withHeading(answer.text)
	}
	text, report := withoutRemarks(answer.text)
	a.remark(report...)
	items := labelsOf(a.builtOn())
	common := slices.DeleteFunc(slices.Clone(answer.seen), func(ref v1alpha1.Ref) bool { return ref.Item != "" && len(items.in(text)) > 0 })
	for _, paragraph := range piece.Paragraphs(text) {
		paragraph.Uses = lineage.Distinct(slices.Concat(common, items.in(paragraph.Text)))
		if len(items) > 0 {
			paragraph.Text = strings.TrimSpace(labelMarks.ReplaceAllString(paragraph.Text, ""))
		}
		if paragraph.Text != "" {
			paragraphs = append(paragraphs, paragraph)
		} else if last := len(paragraphs) - 1; last >= 0 { // The labels stood on a line of their own.
			paragraphs[last].Uses = lineage.Distinct(append(paragraphs[last].Uses, paragraph.Uses...))
		}
	}
	return paragraphs
}

// hasLabels reports whether there are items, besides the goal, for a writer to say that it uses.
func (a *agent) hasLabels() bool { return len(labelsOf(a.builtOn())) > len(a.aimRefs()) }

func (a *agent) remark(remarks ...protocol.Remark) {
	report := append(a.submission.Report, remarks...) //nolint:gocritic // Bounded on the next line.
	a.submission.Report = report[:min(len(report), maxRemarks)]
}

// failsOnly reports whether the draft fails one check, which is among those given.
func (a *agent) failsOnly(checks ...v1alpha1.Check) bool {
	draft := a.input.Draft
	return draft != nil && len(draft.Faults) == 1 && slices.Contains(checks, draft.Faults[0].Check)
}

func hasCheck(faults []v1alpha1.Fault, checks ...v1alpha1.Check) bool {
	return slices.ContainsFunc(faults, func(fault v1alpha1.Fault) bool { return slices.Contains(checks, fault.Check) })
}
