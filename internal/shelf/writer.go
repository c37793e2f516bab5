package shelf

import (
	"cmp"
	"context"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/extract"
	"ramify.dev/ramify/internal/source"
)

const (
	batchBytes = 4 << 20
	maxIDBytes = 2048
)

// Writer fills a shelf, and holds only one batch in memory.
type Writer struct {
	store   func(context.Context, document.Body) error
	shelf   Shelf
	size    Size
	known   map[source.ID]bool
	pending []source.Document
	entries []Entry
	// storedBytes is the size of the text that is not pending.
	storedBytes int
}

// NewWriter goes on from start, which may be empty.
func NewWriter(start Shelf, store func(context.Context, document.Body) error) *Writer {
	w := &Writer{store: store, shelf: start, known: map[source.ID]bool{}}
	for _, entry := range start.Entries() {
		w.known[entry.ID] = true
	}
	w.size, _ = start.Size() // Close says if it is too much.
	w.storedBytes = w.size.Bytes
	return w
}

// Add takes what one file has given. What is said of the file holds for the documents that do not
// say for themselves, except for an account: a document cannot take itself out of one.
func (w *Writer) Add(ctx context.Context, file source.ID, read extract.Result, said v1alpha1.Provenance) error {
	for _, unread := range read.Unread {
		w.note(unread.ID, unread.Cause, said.Account)
	}
	for _, added := range read.Documents {
		added.Provenance = source.Overlay(added.Provenance, said)
		added.Account = cmp.Or(said.Account, added.Account)
		entry := Entry{ID: added.ID, Bytes: added.Bytes(), Account: added.Account}
		if file != added.ID {
			entry.File = file
		}
		if cause := w.objection(entry); cause != "" {
			w.note(added.ID, cause, added.Account)
			continue
		}
		entry.Passages = added.CountPassages()
		if err := w.size.Add(entry); err != nil {
			return err
		}
		w.known[entry.ID], w.pending, w.entries = true, append(w.pending, added), append(w.entries, entry)
		if w.size.Bytes-w.storedBytes >= batchBytes {
			if err := w.flush(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *Writer) note(id source.ID, cause v1alpha1.Note, account v1alpha1.ObjectName) {
	w.shelf.Unread = append(w.shelf.Unread, source.Unread{ID: source.ID(v1alpha1.Clip(string(id), maxIDBytes)), Cause: cause, Account: account})
}

func (w *Writer) objection(entry Entry) v1alpha1.Note {
	switch {
	case w.known[entry.ID]:
		return "Another document has the same id."
	case len(entry.ID) > maxIDBytes || strings.ToValidUTF8(string(entry.ID), "") != string(entry.ID):
		return v1alpha1.Notef("Its id is not UTF-8, or is longer than %d bytes.", maxIDBytes)
	case entry.Bytes > MaxDocumentBytes:
		return v1alpha1.Notef("It has more than %d MiB of text. Divide it.", MaxDocumentBytes>>20)
	}
	return ""
}

func (w *Writer) flush(ctx context.Context) error {
	if len(w.pending) == 0 {
		return nil
	}
	body := BatchFormat.Encode(w.pending)
	w.shelf.Batches = append(w.shelf.Batches, Batch{Digest: body.Digest, Entries: w.entries})
	w.pending, w.entries, w.storedBytes = nil, nil, w.size.Bytes
	return w.store(ctx, body)
}

// Close stores the last batch.
func (w *Writer) Close(ctx context.Context) (Shelf, error) {
	err := w.flush(ctx)
	_, tooLarge := w.shelf.Size()
	return w.shelf, cmp.Or(err, tooLarge)
}
