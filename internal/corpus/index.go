// Package corpus indexes and searches the versions of a Corpus.
package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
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
