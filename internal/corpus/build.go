package corpus

import (
	"encoding/json"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"strconv"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"

	"ramify.dev/ramify/internal/shelf"
	"ramify.dev/ramify/internal/source"
)

// The fields of a passage in an index.
const (
	textField = "text"
	// standingField has one term, the source's Standing as JSON, so that a filter looks at each only once.
	standingField = "standing"
	storedField   = "passage"
)

// termsFile holds the number of terms in all passages.
const termsFile = "terms"

// Build writes an index of documents into a directory.
func Build(dir string, documents iter.Seq2[source.Document, error]) error {
	const passagesPerSegment, segmentsPerMerge = 4000, 200
	scratch, err := os.MkdirTemp(dir, "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // It is in the cache, which is cleared at the next start.
	builder, err := scorch.NewBuilder(map[string]any{"path": dir, "buildPathPrefix": scratch, "batchSize": passagesPerSegment, "mergeMax": segmentsPerMerge})
	if err != nil {
		return err
	}
	analyzer, size := &countingAnalyzer{Analyzer: newAnalyzer(true)}, shelf.Size{}
	for each, err := range documents {
		passages, first := each.Passages(), size.Passages
		if err := errors.Join(err, size.Add(shelf.Entry{Passages: len(passages), Bytes: each.Bytes()})); err != nil {
			return err
		}
		for i, passage := range passages {
			if err := add(builder, first+i, passage, analyzer); err != nil {
				return err
			}
		}
	}
	if size.Passages == 0 { // bleve cannot write an empty index, and no query finds this passage.
		if err := add(builder, 0, source.Passage{}, analyzer); err != nil {
			return err
		}
	}
	if err := builder.Close(); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, termsFile), strconv.AppendInt(nil, analyzer.terms.Load(), 10), 0o600)
}

func add(builder *scorch.Builder, number int, passage source.Passage, analyzer *countingAnalyzer) error {
	stored, err := json.Marshal(passage)
	standing, standingErr := json.Marshal(passage.Source.Standing())
	if err := errors.Join(err, standingErr); err != nil {
		return err
	}
	return builder.Index(document.NewDocument(strconv.Itoa(number)).
		AddField(document.NewTextFieldCustom(textField, nil, []byte(passage.Searchable()), index.IndexField, analyzer)).
		AddField(document.NewTextFieldWithIndexingOptions(standingField, nil, standing, index.IndexField|index.SkipFreqNorm)).
		AddField(document.NewTextFieldWithIndexingOptions(storedField, nil, stored, index.StoreField)))
}
