// Package evidence is a run's blackboard, and the audit of what is written from
// it. Workers propose quotes; all that is made of them here is made by rule.
package evidence

import (
	"fmt"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/source"
	"ramify.dev/ramify/internal/validate"
)

// RetrievalFormat is how the gateway stores what a tool has brought.
const RetrievalFormat document.Format[Retrieval] = "ramify.dev/retrieval/v1"

// Timestamp is a time as RFC 3339 has it.
type Timestamp string

// Retrieval is the answer to one tool call. Only its passages can be quoted.
type Retrieval struct {
	At       Timestamp        `json:"at"`
	Passages []source.Passage `json:"passages,omitempty"`
	// Leads are the URLs that a search has found.
	Leads  []string        `json:"leads,omitempty"`
	Unread []source.Unread `json:"unread,omitempty"`
	// Reply is what the model that made the call is told.
	Reply string `json:"reply,omitempty"`
}

// Retrieved is a Retrieval and its address.
type Retrieved struct {
	Retrieval
	Digest v1alpha1.Digest `json:"digest"`
}

// Find is a passage, and the call that brought it.
type Find struct {
	source.Passage
	Retrieval v1alpha1.Digest
	At        Timestamp
}

// Finds lists the passages.
func (r Retrieved) Finds() (finds []Find) {
	for _, found := range r.Passages {
		finds = append(finds, Find{Passage: found, Retrieval: r.Digest, At: r.At})
	}
	return finds
}

// ID is the same for the same words at the same place of the same source.
type ID string

// Freshness is how old a source was when it was retrieved.
type Freshness string

// A source is recent if it is from the year of the run or the two before.
const (
	Recent  Freshness = "Recent"
	Older   Freshness = "Older"
	Undated Freshness = "Undated"
)

// Evidence is a quote from a stored source.
type Evidence struct {
	ID     ID          `json:"id"`
	Source source.Info `json:"source"`
	source.Place
	// Excerpt is the quote, letter for letter.
	Excerpt string `json:"excerpt"`
	// ContentHash names the passage that it is from, within the Retrieval.
	ContentHash source.Key      `json:"contentHash"`
	Retrieval   v1alpha1.Digest `json:"retrieval"`
	RetrievedAt Timestamp       `json:"retrievedAt"`
	Freshness   Freshness       `json:"freshness"`
	Claims      []ClaimID       `json:"claims,omitempty"`
	// Confidence, up to 100, is how high the searches ranked it against the run's best.
	Confidence int `json:"confidence"`
}

// Quote makes evidence of an excerpt. ok is false unless it is in the passage, and long enough to say something.
func (f Find) Quote(excerpt string) (quoted Evidence, ok bool) {
	excerpt = strings.TrimSpace(excerpt)
	return Evidence{
		ID:     ID(document.NewBody(fmt.Appendf(nil, "%q %v %s", f.Source.ID, f.Place, wording(excerpt))).Digest.Short()),
		Source: f.Source, Place: f.Place, Excerpt: excerpt,
		ContentHash: f.Key(), Retrieval: f.Retrieval, RetrievedAt: f.At, Freshness: freshness(f.Source.Date, f.At),
	}, isQuotable(excerpt) && strings.Contains(f.Text, excerpt)
}

func isQuotable(text string) bool {
	const fewestWords, fewestCharacters = 4, 6
	return validate.Words(text) >= fewestCharacters || validate.Words(text) >= fewestWords && !validate.MostlyCJK(text)
}

func freshness(published v1alpha1.Date, retrieved Timestamp) Freshness {
	year := func(date string) int64 { return validate.Number(date[:min(len(date), len("2006"))]) }
	switch {
	case published == "":
		return Undated
	case year(string(retrieved))-year(string(published)) <= 2:
		return Recent
	}
	return Older
}

// Sentences cuts the passage into the stretches that a model chooses from. What is
// too short to quote joins a neighbour. The heading that the passage starts with is left out.
func (f Find) Sentences() (sentences []string) {
	text, short := f.Text, ""
	if heading, rest, found := strings.Cut(text, "\n\n"); found && (heading == f.Section || heading == f.Source.Title) {
		text = rest
	}
	for paragraph := range strings.SplitAfterSeq(text, "\n\n") {
		for _, sentence := range passage.Sentences(paragraph) {
			if short += sentence; isQuotable(short) {
				sentences, short = append(sentences, short), ""
			}
		}
	}
	if len(sentences) > 0 {
		sentences[len(sentences)-1] += short
	}
	return sentences
}

// InContext is the quote after the title of its source, which often names what it speaks of.
func (e Evidence) InContext() string {
	excerpt := strings.Join(strings.Fields(e.Excerpt), " ")
	if e.Source.Title == "" {
		return excerpt
	}
	return fmt.Sprintf("(%s) %s", e.Source.Title, excerpt)
}

// isSameAs also holds for a longer or a shorter quote of the same spot.
func (e Evidence) isSameAs(other Evidence) bool {
	return e.Source.ID == other.Source.ID && e.Place == other.Place &&
		(strings.Contains(wording(e.Excerpt), wording(other.Excerpt)) || strings.Contains(wording(other.Excerpt), wording(e.Excerpt)))
}

// Independent counts the sources of some evidence. Copies of one text are one, and so are
// sources that are quoted for the same words, or for a long sentence that is nearly the same.
func Independent(all []Evidence) (count int) {
	const long, nearlyAll = 8, 85
	topics, words := make([]terms, len(all)), make([]string, len(all))
	for i, each := range all {
		topics[i], words[i] = termsOf(each.Excerpt), wording(each.Excerpt)
	}
	areOne := func(i, j int) bool {
		return all[i].Source.IsCopyOf(all[j].Source) || words[i] == words[j] ||
			min(len(topics[i]), len(topics[j])) >= long && max(topics[i].shareIn(topics[j]), topics[j].shareIn(topics[i])) >= nearlyAll && len(strayFigures(all[i].Excerpt, all[j].Excerpt)) == 0
	}
	origin := make([]int, len(all))
	for i := range all {
		origin[i], count = i, count+1
		for j := range i {
			if joined := origin[j]; joined != origin[i] && areOne(i, j) {
				for k := range origin[:i] {
					if origin[k] == joined {
						origin[k] = i
					}
				}
				count--
			}
		}
	}
	return count
}
