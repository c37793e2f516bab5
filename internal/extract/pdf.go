package extract

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"ramify.dev/ramify/internal/source"
)

func readPDF(ctx context.Context, file File) (Result, error) {
	sandbox, release, err := newSandbox(ctx)
	if err != nil {
		return Result{}, err
	}
	defer release()
	opened, err := sandbox.OpenDocument(&requests.OpenDocument{File: &file.Data})
	switch {
	case errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity):
		return Result{}, errors.New("the PDF is encrypted; save a copy without a password")
	case errors.Is(err, pdferrors.ErrFormat):
		return Result{}, errors.New("the file is damaged or is not a PDF")
	case err != nil:
		return Result{}, fmt.Errorf("the PDF cannot be opened: %w", err)
	}
	return readPages(ctx, file.ID, sandbox, opened.Document)
}

func readPages(ctx context.Context, id source.ID, sandbox pdfium.Pdfium, pdf references.FPDF_DOCUMENT) (result Result, err error) {
	count, err := sandbox.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: pdf})
	if err != nil {
		return Result{}, fmt.Errorf("the PDF cannot be opened: %w", err)
	}
	document := source.Document{ID: id}
	if title, err := sandbox.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: pdf, Tag: "Title"}); err == nil {
		document.Title = title.Value
	}
	var blank, broken []int
	size := 0
	for index := range count.PageCount {
		lines, err := printedLines(sandbox, requests.Page{ByIndex: &requests.PageByIndex{Document: pdf, Index: index}})
		text := reflow(lines)
		switch size += len(text); {
		case ctx.Err() != nil:
			return Result{}, ctx.Err()
		case size > maxTextBytes:
			return Result{}, errTooMuchText
		case err != nil:
			broken = append(broken, index+1)
		case strings.TrimSpace(clean(text)) == "":
			blank = append(blank, index+1)
		default:
			document.Parts = append(document.Parts, source.Part{Place: source.Place{Page: index + 1}, Text: text})
		}
	}
	mendHyphens(document.Parts)
	result.add(document)
	if len(blank) > 0 {
		result.skip(id, fmt.Errorf("there is no text, as in a scan that needs OCR, on %s", pageList(blank)))
	}
	if len(broken) > 0 {
		result.skip(id, fmt.Errorf("the PDF is damaged, or needs more than %d MiB of memory, on %s", maxSandboxBytes>>20, pageList(broken)))
	}
	return result, nil
}

// pageList writes ascending numbers as "page 2" or "4 pages: 2, 5-7". The count survives if the list is clipped.
func pageList(pages []int) string {
	if len(pages) == 1 {
		return fmt.Sprintf("page %d", pages[0])
	}
	var runs []string
	start := 0
	for i, page := range pages {
		if i+1 < len(pages) && pages[i+1] == page+1 {
			continue
		}
		run := strconv.Itoa(pages[start])
		if i > start {
			run += "-" + strconv.Itoa(page)
		}
		runs, start = append(runs, run), i+1
	}
	return fmt.Sprintf("%d pages: %s", len(pages), strings.Join(runs, ", "))
}
