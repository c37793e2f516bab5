package gateway

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/budget"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/journal"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/protocol"
)

const (
	maxHits       = 4
	maxQueryBytes = 1000
)

var oneToolCall = v1alpha1.Resources{ToolCalls: 1}

// searchSources finds passages in the intent's sources. It has no side effect
// and always gives the same answer, so one write reserves and settles it.
func (g *Gateway) searchSources(r *http.Request, c *caller) ([]protocol.Hit, error) {
	ctx := r.Context()
	search, err := decode[protocol.Search](r)
	switch {
	case err != nil:
		return nil, err
	case len(search.Query) > maxQueryBytes:
		return nil, protocol.Refuse(protocol.BadRequest, "A query may have at most %d bytes.", maxQueryBytes)
	case !slices.Contains(c.attempt.Spec.Mask.Authority.Tools, v1alpha1.SearchSources):
		return nil, protocol.Refuse(protocol.LeaseExhausted, "The attempt has no lease on the tool %s.", v1alpha1.SearchSources)
	}
	terms, err := blob.Load(ctx, c.run, document.Terms, c.attempt.Spec.Contract.Digest)
	if err != nil {
		return nil, err
	}
	brief, err := blob.Load(ctx, c.run, document.Brief, terms.Brief)
	if err != nil {
		return nil, err
	}
	hits := bestPassages(brief.Sources, search.Query)
	answer, key := protocol.HitsFormat.Encode(hits), "search-"+document.NewBody([]byte(search.Query)).Digest.Short()
	if err := c.run.PutBodies(ctx, answer); err != nil {
		return nil, err
	}
	return hits, g.write(ctx, c, func(attempt *v1alpha1.NodeAttempt) error {
		if made, _ := sendsOf(attempt, key); made.State == v1alpha1.CallAnswered {
			return nil
		}
		if len(attempt.Status.Calls) >= v1alpha1.MaxCalls || !budget.Covers(journal.Available(attempt), oneToolCall) {
			return protocol.Refuse(protocol.LeaseExhausted, "The attempt's lease covers no more tool calls.")
		}
		call := journal.Reserve(&attempt.Status, key, oneToolCall, g.Journal.Holder, time.Now())
		journal.Settle(&attempt.Status, call.Send, journal.Settlement{Charge: oneToolCall, Reply: answer.Digest})
		return nil
	})
}

func bestPassages(sources []v1alpha1.Source, query string) (best []protocol.Hit) {
	var all []protocol.Hit
	var texts []string
	for source := range sources {
		for at, text := range passage.Split(sources[source].Text, passage.Size) {
			all, texts = append(all, protocol.Hit{Source: source, Passage: at, Text: text}), append(texts, text)
		}
	}
	scores := map[protocol.Hit]float64{}
	for i, score := range passage.Relevance(texts, query) {
		if score > 0 {
			best, scores[all[i]] = append(best, all[i]), score
		}
	}
	slices.SortStableFunc(best, func(a, b protocol.Hit) int { return cmp.Compare(scores[b], scores[a]) })
	return best[:min(len(best), maxHits)]
}
