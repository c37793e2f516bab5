// Package corpus indexes and searches the versions of a Corpus.
package corpus

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"

	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"

	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/source"
)

// Index is one version, open for searching by any number at once.
type Index struct {
	store    index.Index
	reader   index.IndexReader
	bm25     passage.BM25
	standing map[string]source.Standing
}

// Open reads what Build wrote.
func Open(dir string) (*Index, error) {
	store, err := scorch.NewScorch(scorch.Name, map[string]any{"path": dir, "read_only": true}, nil)
	if err == nil {
		err = store.Open()
	}
	if err != nil {
		return nil, err
	}
	opened := &Index{store: store, standing: map[string]source.Standing{}}
	if opened.reader, err = store.Reader(); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	if err := errors.Join(opened.readSize(dir), opened.readStandings()); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return opened, nil
}

func (x *Index) readSize(dir string) error {
	written, readErr := os.ReadFile(filepath.Join(dir, termsFile)) //nolint:gosec // The cache's own directory.
	terms, parseErr := strconv.ParseFloat(string(written), 64)
	passages, countErr := x.reader.DocCount()
	x.bm25 = passage.BM25{Passages: float64(passages), Terms: terms}
	return cmp.Or(readErr, parseErr, countErr)
}

func (x *Index) readStandings() error {
	terms, err := x.reader.FieldDict(standingField)
	if err != nil {
		return err
	}
	defer terms.Close()
	for {
		entry, err := terms.Next()
		if entry == nil {
			return err
		}
		var standing source.Standing
		if err := json.Unmarshal([]byte(entry.Term), &standing); err != nil {
			return err
		}
		x.standing[entry.Term] = standing
	}
}

// Close releases the index's files.
func (x *Index) Close() error { return errors.Join(x.reader.Close(), x.store.Close()) }

// Search returns the best passages that the filter admits, best first.
//
// The scores are worked out here from bleve's postings. Its own BM25 takes the
// size of the vocabulary for the total length of the text, and so all but hides long passages.
func (x *Index) Search(ctx context.Context, query string, filter source.Filter, limit int) ([]source.Hit, error) {
	scores := make([]float32, int(x.bm25.Passages))
	for _, term := range queryTerms(query) {
		var rarity float64
		if err := x.postings(ctx, textField, term, func(holders uint64, posting *index.TermFieldDoc) {
			if rarity == 0 {
				rarity = x.bm25.Rarity(float64(holders))
			}
			scores[posting.ID.Value()] += float32(rarity * x.bm25.Weight(float64(posting.Freq), 1/(posting.Norm*posting.Norm)))
		}); err != nil {
			return nil, err
		}
	}
	for term, standing := range x.standing {
		if filter.Admits(standing) {
			continue
		}
		if err := x.postings(ctx, standingField, term, func(_ uint64, posting *index.TermFieldDoc) { scores[posting.ID.Value()] = 0 }); err != nil {
			return nil, err
		}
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

// queryTerms leaves out words that say nothing, unless there are no others.
func queryTerms(query string) (terms []string) {
	for _, token := range newAnalyzer(false).Analyze([]byte(cmp.Or(passage.WithoutFillers(query), query))) {
		terms = append(terms, string(token.Term))
	}
	return slices.Compact(slices.Sorted(slices.Values(terms)))
}

func (x *Index) postings(ctx context.Context, field, term string, visit func(holders uint64, posting *index.TermFieldDoc)) error {
	list, err := x.reader.TermFieldReader(ctx, []byte(term), field, true, true, false)
	if err != nil {
		return err
	}
	defer list.Close()
	holders, reused := list.Count(), &index.TermFieldDoc{}
	for {
		posting, err := list.Next(reused.Reset())
		if posting == nil {
			return err
		}
		visit(holders, posting)
	}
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
	id, err := x.reader.ExternalID(index.NewIndexInternalID(nil, uint64(number))) //nolint:gosec // Not negative.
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
