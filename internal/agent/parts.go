package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/validate"
)

// maxParts leaves some of an attempt's calls for its critics. A later attempt takes up the rest.
const maxParts = 40

type partView struct {
	Number, Count int
	Plan, Topic   string
	Words         int32
	// Phrases are the required ones that this part has to bring in.
	Phrases  []v1alpha1.Phrase
	Labelled bool
}

// partWords leaves a writer room to run over.
func (a *agent) partWords() int32 { return a.replyWords(a.profile().ModelClass) * 3 / 4 }

// writeInParts makes a text that is longer than one reply, or revises one.
func (a *agent) writeInParts(ctx context.Context) error {
	draft := a.input.Draft
	switch {
	case draft == nil:
		return a.writeOn(ctx, nil)
	case hasCheck(draft.Faults, v1alpha1.CheckFinished):
		return a.writeOn(ctx, draft.Content.Paragraphs[:max(len(draft.Content.Paragraphs)-1, 0)])
	}
	return a.reviseInParts(ctx)
}

// writeOn writes part after part by one plan, each going on from the end of the
// last. If the lease runs out, what is paid for goes in as unfinished.
func (a *agent) writeOn(ctx context.Context, begun []piece.Paragraph) error {
	draft, size := &protocol.Draft{Piece: piece.Piece{Paragraphs: slices.Clone(begun), Uses: a.aimRefs()}}, a.partWords()
	target := a.input.Terms.TargetWords
	count := int(max((target-draft.Words()+size-1)/size, 1))
	plan, err := a.prose(ctx, writerPrompt(a, "plan", "plan", partView{Count: count, Words: draft.Words()}, "", a.soFar(draft)...))
	if err != nil {
		return err
	}
	topics := slices.DeleteFunc(strings.Split(plan.text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	a.submission.Draft = draft
	for i := range count {
		from := i * len(topics) / count
		shown := partView{
			Number: i + 1, Count: count, Labelled: a.hasLabels(),
			Plan:  v1alpha1.Clip(plan.text, a.replyTokens(a.profile().ModelClass)),
			Topic: v1alpha1.Clip(strings.Join(topics[from:max((i+1)*len(topics)/count, from+1)], " "), maxTopicBytes),
			Words: min(max((target-draft.Words())/int32(count-i), size/4), a.replyWords(a.profile().ModelClass)), //nolint:gosec // Parts are few.
		}
		if i == count-1 {
			shown.Phrases = a.standard.Missing(draft.Prose())
		}
		if draft.CutOff = i == maxParts; draft.CutOff {
			return nil
		}
		answer, err := a.proseToItsEnd(ctx, writerPrompt(a, fmt.Sprint("part/", i), "part", shown, shown.Topic, a.soFar(draft)...))
		if draft.CutOff = err != nil || answer.cutOff; err != nil && (i == 0 || !isDeadEnd(err)) {
			return err
		}
		if draft.Paragraphs = append(draft.Paragraphs, unsaid(a.paragraphsOf(answer), draft.Paragraphs)...); draft.CutOff {
			return nil
		}
	}
	return nil
}

const maxTopicBytes = 600

func (a *agent) soFar(draft *protocol.Draft) []block {
	if len(draft.Paragraphs) == 0 {
		return nil
	}
	return []block{a.endingBlock(draft.Prose())}
}

// unsaid drops the paragraphs that are there already, which models copy when they go on from a text.
func unsaid(paragraphs, said []piece.Paragraph) (kept []piece.Paragraph) {
	const shortest = 8 // A refrain or a heading may come twice.
	for _, paragraph := range paragraphs {
		repeats := func(other piece.Paragraph) bool { return strings.Contains(other.Text, paragraph.Text) }
		if validate.Words(paragraph.Text) < shortest || !slices.ContainsFunc(said, repeats) && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, paragraph)
		}
	}
	return kept
}

// reviseInParts rewrites the stretches that a fault is in, or all of them if code cannot tell which.
func (a *agent) reviseInParts(ctx context.Context) error {
	old := a.input.Draft
	draft := &protocol.Draft{Piece: piece.Piece{Uses: a.aimRefs()}}
	stretches := inStretches(old.Content.Paragraphs, a.partWords())
	local := []v1alpha1.Check{v1alpha1.CheckMustNotInclude, v1alpha1.CheckOriginal, v1alpha1.CheckMustInclude}
	everywhere := len(old.Faults) == 0 || slices.ContainsFunc(old.Faults, func(fault v1alpha1.Fault) bool { return !slices.Contains(local, fault.Check) })
	for i, stretch := range stretches {
		shown := partView{Number: i + 1, Count: len(stretches), Labelled: a.hasLabels(), Words: stretch.Words()}
		if hasCheck(old.Faults, v1alpha1.CheckMinLength, v1alpha1.CheckMaxLength) {
			shown.Words = int32(int64(shown.Words) * int64(a.input.Terms.TargetWords) / int64(max(old.Words, 1))) //nolint:gosec // At most the target.
		}
		others := piece.Piece{Paragraphs: slices.Clone(draft.Paragraphs)}
		for _, later := range stretches[i+1:] {
			others.Paragraphs = append(others.Paragraphs, later.Paragraphs...)
		}
		shown.Phrases = a.standard.Missing(others.Prose() + "\n" + stretch.Prose())
		if everywhere || len(shown.Phrases) > 0 || hasCheck(stretch.Faults(a.standard), v1alpha1.CheckMustNotInclude, v1alpha1.CheckOriginal) {
			shown.Phrases = a.standard.Missing(others.Prose())
			own := append(a.soFar(draft), proseBlock(fmt.Sprintf("part %d of %s", i+1, nameOf(old)), "draft", "", stretch.Prose(), essential))
			answer, err := a.proseToItsEnd(ctx, writerPrompt(a, fmt.Sprint("revise/", i), "revisepart", shown, stretch.Prose(), own...))
			switch {
			case err != nil && (i == 0 || !isDeadEnd(err)):
				return err
			case err == nil && !answer.cutOff:
				stretch.Paragraphs = a.paragraphsOf(answer)
			default: // A revision that stops short must not pass for one that was made.
				draft.CutOff = draft.CutOff || everywhere
			}
		}
		draft.Paragraphs = append(draft.Paragraphs, stretch.Paragraphs...)
	}
	a.submission.Draft = draft
	return nil
}

// inStretches groups paragraphs into runs of about size words.
func inStretches(paragraphs []piece.Paragraph, size int32) (stretches []piece.Piece) {
	words := size
	for _, paragraph := range paragraphs {
		length := validate.Words(paragraph.Text)
		if words += length; words > size || stretches == nil {
			stretches, words = append(stretches, piece.Piece{}), length
		}
		last := &stretches[len(stretches)-1]
		last.Paragraphs = append(last.Paragraphs, paragraph)
	}
	return stretches
}
