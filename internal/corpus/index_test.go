package corpus

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/source"
)

func indexOf(tb testing.TB, documents iter.Seq[source.Document]) *Index {
	tb.Helper()
	dir := tb.TempDir()
	err := Build(dir, func(yield func(source.Document, error) bool) {
		documents(func(each source.Document) bool { return yield(each, nil) })
	})
	if err != nil {
		tb.Fatal(err)
	}
	opened, err := Open(dir)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = opened.Close() })
	return opened
}

func text(id source.ID, text string) source.Document {
	return source.Document{ID: id, Parts: []source.Part{{Text: text}}}
}

func TestRanking(t *testing.T) {
	index := indexOf(t, slices.Values([]source.Document{
		text("long", "The tide rises. "+strings.Repeat("Gulls circle over the harbour. ", 20)),
		text("short", "The tide rises."), text("rare", "A neap tide."), text("who", "The WHO met."), text("zh", "潮汐由月球引起。"), text("accent", "Ｃafé Zürich"),
	}))
	for query, want := range map[string][]source.ID{
		"what is a neap tide": {"rare", "short", "long"},
		"rising":              {"short", "long"},
		"the WHO":             {"who"},
		"月球和潮汐":               {"zh"},
		"潮":                   {"zh"},
		"cafe zurich":         {"accent"},
		`title:* OR "(`:       nil,
	} {
		hits, err := index.Search(t.Context(), query, source.Filter{}, 3)
		var got []source.ID
		for _, hit := range hits {
			got = append(got, hit.Source.ID)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v, want %v", query, got, err, want)
		}
	}
}

func TestEmptyIndexFindsNothing(t *testing.T) {
	if hits, err := indexOf(t, slices.Values([]source.Document{})).Search(t.Context(), "tide", source.Filter{}, 1); len(hits) > 0 || err != nil {
		t.Errorf("got %v, %v", hits, err)
	}
}

func TestSkippingCommonTermsChangesNoResult(t *testing.T) {
	const passages = 6000
	dice := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 1, 5000)
	words := func(count int) (text string) {
		for range count {
			text += fmt.Sprint(" w", dice.Uint64())
		}
		return text
	}
	var documents []source.Document
	for i := range passages {
		documents = append(documents, text(source.ID(strconv.Itoa(i)), words(10+i%20)))
		documents[i].Role = v1alpha1.Roles[i%2]
	}
	index := indexOf(t, slices.Values(documents))
	for i := range 20 {
		query, filter := words(6), source.Filter{Selection: v1alpha1.Selection{Role: []v1alpha1.Role{"", v1alpha1.RoleCase}[i%2]}}
		few, fewErr := index.Search(t.Context(), query, filter, 5)
		scores := make([]float32, passages)
		allErr := index.scoreQuery(t.Context(), scores, query, filter, passages+1) // With room for all, none can be skipped.
		for rank, number := range highest(scores, 5) {
			if err := errors.Join(fewErr, allErr); err != nil || few[rank].Score != float64(scores[number]) {
				t.Fatalf("%s: hit %d is %v, want the score %v (%v)", query, rank, few[rank], scores[number], err)
			}
		}
	}
}
