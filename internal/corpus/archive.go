package corpus

import (
	"archive/zip"
	"compress/flate"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"

	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/shelf"
	"ramify.dev/ramify/internal/source"
)

func fetchOrBuild(ctx context.Context, bodies blob.Run, key string, listed shelf.Shelf, dir string) (err error) {
	archive, err := os.CreateTemp(filepath.Dir(dir), "")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, archive.Close(), os.Remove(archive.Name())) }()
	switch err := bodies.GetFile(ctx, key, archive); {
	case err == nil:
		return unpack(archive.Name(), dir)
	case !errors.Is(err, blob.ErrNotFound):
		return err
	}
	if err := Build(dir, documentsOf(ctx, bodies, listed)); err != nil {
		return err
	}
	if err := pack(dir, archive); err != nil {
		return err
	}
	return bodies.PutFile(ctx, key, archive)
}

func pack(dir string, archive io.Writer) error {
	packed := zip.NewWriter(archive)
	packed.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.NoCompression) }) // An index is compressed already.
	return errors.Join(packed.AddFS(os.DirFS(dir)), packed.Close())
}

func unpack(archive, dir string) error {
	packed, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	return errors.Join(os.CopyFS(dir, packed), packed.Close())
}

// documentsOf reads a shelf, one batch at a time.
func documentsOf(ctx context.Context, bodies blob.Run, listed shelf.Shelf) iter.Seq2[source.Document, error] {
	return func(yield func(source.Document, error) bool) {
		for _, batch := range listed.Batches {
			documents, err := blob.Load(ctx, bodies, shelf.BatchFormat, batch.Digest)
			if err != nil {
				yield(source.Document{}, err)
				return
			}
			counts := map[source.ID]bool{}
			for _, entry := range batch.Entries {
				counts[entry.ID] = true
			}
			for _, each := range documents {
				if counts[each.ID] && !yield(each, nil) {
					return
				}
			}
		}
	}
}
