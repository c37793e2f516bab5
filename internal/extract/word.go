package extract

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"ramify.dev/ramify/internal/source"
)

// oleSignature opens an old .doc file, and also the wrapper around an encrypted .docx.
const oleSignature = "\xd0\xcf\x11\xe0"

func readWord(ctx context.Context, file File) (Result, error) {
	if bytes.HasPrefix(file.Data, []byte(oleSignature)) {
		return Result{}, errors.New("the Word file is encrypted or in the old .doc format; save it as .docx without a password")
	}
	archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return Result{}, fmt.Errorf("the file is damaged or is not a Word file: %w", err)
	}
	document, err := wordArchive{archive}.document(ctx)
	if err != nil {
		return Result{}, fmt.Errorf("the Word file cannot be read: %w", err)
	}
	document.ID = file.ID
	return only(document), nil
}

type wordArchive struct{ *zip.Reader }

func (a wordArchive) document(ctx context.Context) (source.Document, error) {
	var (
		contents   wordContents
		properties struct {
			Title string `xml:"title"`
		}
		styles wordStyles
	)
	if err := cmp.Or(
		a.optional("_rels/.rels", func(d *xml.Decoder) error { return d.Decode(&contents) }),
		a.optional("docProps/core.xml", func(d *xml.Decoder) error { return d.Decode(&properties) }),
		a.optional("word/styles.xml", func(d *xml.Decoder) error { return d.Decode(&styles) }),
	); err != nil {
		return source.Document{}, err
	}
	body := wordBody{styles: styles.kinds()}
	var text, notes outline
	if err := cmp.Or(
		a.required(contents.body(), func(d *xml.Decoder) error { return body.read(ctx, d, &text) }),
		a.optional("word/footnotes.xml", func(d *xml.Decoder) error { return body.read(ctx, d, &notes) }),
		a.optional("word/endnotes.xml", func(d *xml.Decoder) error { return body.read(ctx, d, &notes) }),
	); err != nil {
		return source.Document{}, err
	}
	return source.Document{
		// The title in the properties is often left over from a template.
		Title: cmp.Or(body.title, properties.Title),
		Parts: append(text.sections(), source.Part{Place: source.Place{Section: "Notes"}, Text: notes.text()}),
	}, nil
}

func (a wordArchive) required(name string, read func(*xml.Decoder) error) error {
	entry, err := a.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = entry.Close() }()
	info, err := entry.Stat()
	if err != nil {
		return err
	}
	// archive/zip fails on an entry that is longer than it declares, so the declared size can be trusted.
	if info.Size() < 0 || info.Size() > MaxWordBytes {
		return fmt.Errorf("%s unpacks to more than the limit of %d MiB", name, MaxWordBytes>>20)
	}
	if err := read(xml.NewTokenDecoder(&shallowXML{decoder: xml.NewDecoder(entry)})); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (a wordArchive) optional(name string, read func(*xml.Decoder) error) error {
	if err := a.required(name, read); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// shallowXML refuses nesting that would exhaust the stack, which no recover could catch.
type shallowXML struct {
	decoder *xml.Decoder
	depth   int
}

func (s *shallowXML) Token() (xml.Token, error) {
	const maxDepth = 200
	token, err := s.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		if s.depth++; s.depth > maxDepth {
			return nil, fmt.Errorf("elements are nested more than %d deep", maxDepth)
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}

type wordContents struct {
	Relationships []struct {
		Type   string `xml:"Type,attr"`
		Target string `xml:"Target,attr"`
	} `xml:"Relationship"`
}

// body names the entry that holds the text, which Word for the web calls document2.xml.
func (c wordContents) body() string {
	for _, relationship := range c.Relationships {
		if path.Base(relationship.Type) == "officeDocument" {
			return strings.TrimPrefix(relationship.Target, "/")
		}
	}
	return "word/document.xml"
}
