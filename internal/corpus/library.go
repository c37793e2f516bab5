package corpus

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/shelf"
	"ramify.dev/ramify/internal/source"
)

// indexPrefix names the layout of an index and its analyzer. The documents are
// the record, so a release that changes either raises the number, and builds each index anew.
const indexPrefix = "indexes/v1/"

// openIndexes is how many that no one is using stay on the local disk.
const openIndexes = 16

// Library builds the index of a version once, keeps it in storage, and opens local copies.
type Library struct {
	store *blob.Store
	dir   string

	mutex sync.Mutex
	// copies are in the order of their last use.
	copies []*localCopy
}

// Version names a stored shelf.
type Version struct {
	Namespace string
	Digest    v1alpha1.Digest
}

type localCopy struct {
	version Version
	users   int

	opening sync.Mutex
	dir     string
	index   *Index
	unread  []source.Unread
}

// NewLibrary takes over dir, and clears it.
func NewLibrary(store *blob.Store, dir string) (*Library, error) {
	return &Library{store: store, dir: dir}, errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o700))
}

// Prepare sees to it that a version has its index.
func (l *Library) Prepare(ctx context.Context, version Version) error {
	return l.with(ctx, version, func(*localCopy) error { return nil })
}

// Search also returns what the version could not read, and so could not search.
func (l *Library) Search(ctx context.Context, version Version, query string, filter source.Filter, limit int) (hits []source.Hit, unread []source.Unread, err error) {
	err = l.with(ctx, version, func(held *localCopy) (err error) {
		hits, err = held.index.Search(ctx, query, filter, limit)
		unread = held.unread
		return err
	})
	return hits, unread, err
}

func (l *Library) with(ctx context.Context, version Version, use func(*localCopy) error) error {
	held := l.hold(version)
	defer l.release(held)
	if err := l.open(context.WithoutCancel(ctx), held); err != nil { // Whoever asks next would only start again.
		return fmt.Errorf("opening the index of corpus version %s: %w", version.Digest.Short(), err)
	}
	return use(held)
}

func (l *Library) hold(version Version) *localCopy {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	held := &localCopy{version: version}
	if i := slices.IndexFunc(l.copies, func(c *localCopy) bool { return c.version == version }); i >= 0 {
		held = l.copies[i]
		l.copies = slices.Delete(l.copies, i, i+1)
	}
	held.users++
	l.copies = append(l.copies, held)
	return held
}

func (l *Library) release(held *localCopy) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	held.users--
	if oldest := l.copies[0]; len(l.copies) > openIndexes && oldest.users == 0 {
		if l.copies = l.copies[1:]; oldest.index != nil {
			_, _ = oldest.index.Close(), os.RemoveAll(oldest.dir) // What is left goes at the next start.
		}
	}
}

func (l *Library) open(ctx context.Context, held *localCopy) (err error) {
	held.opening.Lock()
	defer held.opening.Unlock()
	if held.index != nil {
		return nil
	}
	bodies := l.store.Corpora(held.version.Namespace)
	listed, err := blob.Load(ctx, bodies, shelf.Format, held.version.Digest)
	if err != nil {
		return err
	}
	if held.dir, err = os.MkdirTemp(l.dir, ""); err != nil {
		return err
	}
	if err = fetchOrBuild(ctx, bodies, indexPrefix+held.version.Digest.Hex(), listed, held.dir); err == nil {
		held.index, err = Open(held.dir)
	}
	if held.unread = listed.Unread; err != nil {
		return errors.Join(err, os.RemoveAll(held.dir))
	}
	return nil
}
