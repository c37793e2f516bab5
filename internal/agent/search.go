package agent

import (
	"context"
	"fmt"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

const (
	maxSearches   = 3
	maxQueryBytes = 200
)

// search lets the writer look through sources that do not fit its window. Each
// query can follow from what the last one found, which then comes first in every call.
func (a *agent) search(ctx context.Context) error {
	asked := &a.submission.Trace.Searches
	for i := 0; i < maxSearches && slices.Contains(a.profile().Tools, v1alpha1.SearchSources); i++ {
		answer, err := ask[struct{ Query string }](ctx, a, promptFor(a, fmt.Sprint("search/", i), "search", *asked),
			form{name: "search", fields: []field{{name: "query", hint: "a few words, or an empty string"}}})
		query := v1alpha1.Clip(answer.Query, maxQueryBytes)
		if err != nil || query == "" || slices.Contains(*asked, query) {
			return unlessDeadEnd(err)
		}
		hits, err := a.gateway.search(ctx, query)
		if err != nil {
			return unlessDeadEnd(err)
		}
		a.found, *asked = append(a.found, hits...), append(*asked, query)
	}
	return nil
}

// unlessDeadEnd drops the error of a step that the attempt can do without.
func unlessDeadEnd(err error) error {
	if isDeadEnd(err) {
		return nil
	}
	return err
}
