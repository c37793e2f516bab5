package extract

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"ramify.dev/ramify/internal/source"
)

func readHTML(_ context.Context, file File) (Result, error) {
	text, err := decodeAs(pageEncoding(file), file.Data)
	if err != nil {
		return Result{}, err
	}
	if err := checkHTMLDensity(text); err != nil {
		return Result{}, err
	}
	page, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return Result{}, fmt.Errorf("the page cannot be parsed: %w", err)
	}
	// FromReader is not used because it guesses the encoding again.
	article, err := readability.FromDocument(page, nil)
	if err != nil {
		return Result{}, fmt.Errorf("the page cannot be parsed: %w", err)
	}
	document := source.Document{ID: file.ID, Title: article.Title()}
	document.Publisher = article.SiteName()
	if published, err := article.PublishedTime(); err == nil {
		document.Date, _ = source.ParseDate(published.Format(time.DateOnly))
	}
	if article.Node != nil {
		document.Parts = proseOf(article.Node).sections()
	}
	// A page may be too short to have a main content.
	if len(document.Parts) == 0 {
		document.Parts = proseOf(page).sections()
	}
	return only(document), nil
}

func pageEncoding(file File) encoding.Encoding {
	found, _, certain := charset.DetermineEncoding(file.Data, file.ContentType)
	// DetermineEncoding sees only 1024 bytes. It returns the bare Windows1252 as its last guess, and wraps a declared one.
	if !certain && (found == charmap.Windows1252 || utf8.Valid(file.Data)) {
		return encoding.Nop
	}
	return found
}
