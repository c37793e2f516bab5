// Package extract turns files into documents, and names whatever it could not read.
package extract

import (
	"context"
	"errors"
	"fmt"
	"time"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/source"
)

// The largest files that are read.
const (
	// MaxFileBytes is the limit for plain text, tables and JSON Lines, and no format has a higher one.
	MaxFileBytes = 256 << 20
	// MaxMarkupBytes is the limit for HTML and Markdown, whose trees take many times the memory of their text.
	MaxMarkupBytes = 8 << 20
	// MaxPDFBytes is the limit for PDF.
	MaxPDFBytes = 128 << 20
	// MaxWordBytes is the limit for a Word file, and for each piece of XML in it once unpacked.
	MaxWordBytes = 64 << 20
)

// maxTextBytes bounds what comes out of a file, since a header is repeated in every row and a PDF can repeat a page.
const maxTextBytes = 2 * MaxFileBytes

// readTimeout ends the reading of a PDF that is made to take for ever.
const readTimeout = 5 * time.Minute

var (
	errNoText      = errors.New("the file holds no text")
	errTooMuchText = fmt.Errorf("the file comes to more than %d MiB of text; split it", maxTextBytes>>20)
)

// File is a source as bytes.
type File struct {
	// ID is a path or a URL.
	ID source.ID
	// ContentType is the value of the HTTP header. If it is empty or generic, the extension of ID decides.
	ContentType string
	Data        []byte
}

// Result is what a file holds. It has both documents and unread entries if the file was read in part.
type Result struct {
	Documents []source.Document
	Unread    []source.Unread
}

// Read turns a file into documents. The result is never empty. Read is safe for concurrent use.
func Read(ctx context.Context, file File) (result Result) {
	// The parsers are given whatever the web serves, and one bad file must not end the process.
	defer func() {
		if cause := recover(); cause != nil {
			result = refused(file.ID, fmt.Errorf("the reader failed on this file: %v", cause))
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	result, err := read(ctx, file)
	switch {
	case ctx.Err() != nil:
		return refused(file.ID, fmt.Errorf("reading was stopped: %w", context.Cause(ctx)))
	case err != nil:
		return refused(file.ID, err)
	case len(result.Documents)+len(result.Unread) == 0:
		return refused(file.ID, errNoText)
	}
	return result
}

func read(ctx context.Context, file File) (Result, error) {
	format, err := formatOf(file)
	switch {
	case err != nil:
		return Result{}, err
	case len(file.Data) == 0:
		return Result{}, errors.New("the file is empty")
	case len(file.Data) > format.maxBytes:
		return Result{}, format.tooLarge()
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	}
	return format.read(ctx, file)
}

// Load is Read for a file of a known size, whose content is fetched only if it could be read.
func Load(ctx context.Context, id source.ID, size int64, content func() ([]byte, error)) (Result, error) {
	format, err := formatOf(File{ID: id})
	if err == nil && size > int64(format.maxBytes) {
		err = format.tooLarge()
	}
	if err != nil {
		return refused(id, err), nil
	}
	data, err := content()
	if err != nil {
		return Result{}, err
	}
	return Read(ctx, File{ID: id, Data: data}), nil
}

func (f format) tooLarge() error {
	return fmt.Errorf("the file is larger than the limit of %d MiB for %s; split it", f.maxBytes>>20, f.name)
}

func refused(id source.ID, cause error) (result Result) {
	result.skip(id, cause)
	return result
}

func (r *Result) skip(id source.ID, cause error) {
	r.Unread = append(r.Unread, source.Unread{ID: id, Cause: v1alpha1.Notef("%s", clean(cause.Error()))})
}

// add cleans and bounds a document, and keeps it if it has any text.
func (r *Result) add(document source.Document) {
	if document = tidy(document); len(document.Parts) > 0 {
		r.Documents = append(r.Documents, document)
	}
}

func only(document source.Document) (result Result) {
	result.add(document)
	return result
}

// maxFaults bounds the lines or rows that are named one by one, since a note is far larger than a short line.
const maxFaults = 100_000

func tooManyFaults(result Result) error {
	return fmt.Errorf("more than %d lines cannot be read, starting with %s", maxFaults, result.Unread[0].Cause)
}
