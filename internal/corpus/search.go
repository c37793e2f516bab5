package corpus

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sort"

	index "github.com/blevesearch/bleve_index_api"

	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/source"
)

// Search returns the best passages that the filter admits, best first.
//
// The scores are worked out here from bleve's postings. Its own BM25 takes the
// size of the vocabulary for the total length of the text, and so all but hides long passages.
func (x *Index) Search(ctx context.Context, query string, filter source.Filter, limit int) ([]source.Hit, error) {
	scores := make([]float32, int(x.bm25.Passages))
	if err := x.scoreQuery(ctx, scores, query, filter, limit); err != nil {
		return nil, err
	}
	hits := []source.Hit{}
	for _, number := range highest(scores, limit) {
		found, err := x.passage(number)
		if err != nil {
			return nil, err
		}
		hits = append(hits, source.Hit{Passage: found, Score: float64(scores[number])})
	}
	return hits, nil
}

func (x *Index) scoreQuery(ctx context.Context, scores []float32, query string, filter source.Filter, limit int) error {
	if err := x.exclude(ctx, scores, filter); err != nil {
		return err
	}
	var lists []index.TermFieldReader
	for _, term := range queryTerms(query) {
		list, err := x.reader.TermFieldReader(ctx, []byte(term), textField, true, true, false)
		if err != nil {
			return err
		}
		defer list.Close()
		lists = append(lists, list)
	}
	return x.score(scores, lists, limit)
}

// queryTerms leaves out words that say nothing, unless there are no others.
func queryTerms(query string) (terms []string) {
	for _, token := range newAnalyzer(false).Analyze([]byte(cmp.Or(passage.WithoutFillers(query), query))) {
		terms = append(terms, string(token.Term))
	}
	return slices.Compact(slices.Sorted(slices.Values(terms)))
}

func (x *Index) exclude(ctx context.Context, scores []float32, filter source.Filter) error {
	for term, standing := range x.standing {
		if filter.Admits(standing) {
			continue
		}
		list, err := x.reader.TermFieldReader(ctx, []byte(term), standingField, false, false, false)
		if err != nil {
			return err
		}
		if err := errors.Join(visitAll(list, func(posting *index.TermFieldDoc) { scores[posting.ID.Value()] = float32(math.Inf(-1)) }), list.Close()); err != nil {
			return err
		}
	}
	return nil
}

// score takes the rare terms first. A common one is then looked up only in the
// few passages that can still be among the best, which gives the same result.
func (x *Index) score(scores []float32, lists []index.TermFieldReader, limit int) error {
	const lookupCost, shortList = 8, 2000
	rarity := func(list index.TermFieldReader) float64 { return x.bm25.Rarity(float64(list.Count())) }
	slices.SortStableFunc(lists, func(a, b index.TermFieldReader) int { return cmp.Compare(a.Count(), b.Count()) })
	for i, list := range lists {
		worth := rarity(list)
		add := func(posting *index.TermFieldDoc) {
			scores[posting.ID.Value()] += float32(worth * x.bm25.Weight(float64(posting.Freq), 1/(posting.Norm*posting.Norm)))
		}
		var few []int
		if list.Count() > shortList {
			reach := 0.0
			for _, later := range lists[i:] {
				reach += rarity(later) * passage.MaxWeight
			}
			few = contenders(scores, float32(reach), limit)
		}
		var err error
		if few != nil && uint64(len(few))*lookupCost < list.Count() {
			err = visitSome(list, few, add)
		} else {
			err = visitAll(list, add)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// contenders lists the passages that could be among the best if they gained reach. It is nil if any could.
func contenders(scores []float32, reach float32, limit int) (numbers []int) {
	best := highest(scores, limit)
	if len(best) < limit || scores[best[limit-1]] <= reach {
		return nil
	}
	needed := scores[best[limit-1]] - reach
	for number, score := range scores {
		if score >= needed {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func visitAll(list index.TermFieldReader, visit func(*index.TermFieldDoc)) error {
	for reused := new(index.TermFieldDoc); ; {
		posting, err := list.Next(reused.Reset())
		if posting == nil {
			return err
		}
		visit(posting)
	}
}

func visitSome(list index.TermFieldReader, numbers []int, visit func(*index.TermFieldDoc)) (err error) {
	var posting *index.TermFieldDoc
	for _, number := range numbers {
		id := internalID(number)
		if posting == nil || posting.ID.Compare(id) < 0 {
			if posting, err = list.Advance(id, nil); posting == nil {
				return err
			}
		}
		if posting.ID.Equals(id) {
			visit(posting)
		}
	}
	return nil
}

func internalID(number int) index.IndexInternalID {
	return index.NewIndexInternalID(nil, uint64(number)) //nolint:gosec // Not negative.
}

// highest lists the places of the best scores above zero. Of equals, the earlier comes first.
func highest(scores []float32, limit int) (best []int) {
	for number, score := range scores {
		if score > 0 && (len(best) < limit || score > scores[best[limit-1]]) {
			at := sort.Search(len(best), func(i int) bool { return scores[best[i]] < score })
			best = slices.Insert(best[:min(len(best), limit-1)], at, number)
		}
	}
	return best
}

func (x *Index) passage(number int) (found source.Passage, err error) {
	id, err := x.reader.ExternalID(internalID(number))
	if err != nil {
		return found, err
	}
	stored, err := x.reader.Document(id)
	if err != nil {
		return found, err
	}
	stored.VisitFields(func(field index.Field) {
		if field.Name() == storedField {
			err = json.Unmarshal(field.Value(), &found)
		}
	})
	return found, err
}
