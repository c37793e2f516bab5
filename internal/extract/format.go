package extract

import (
	"context"
	"fmt"
	"mime"
	"net/url"
	"path"
	"slices"
	"strings"

	"ramify.dev/ramify/internal/source"
)

type format struct {
	name       string
	mediaTypes []string
	extensions []string
	maxBytes   int
	read       func(context.Context, File) (Result, error)
}

var formats = []format{
	{"plain text", []string{"text/plain"}, []string{".txt", ".text"}, MaxFileBytes, readPlain},
	{"Markdown", []string{"text/markdown", "text/x-markdown"}, []string{".md", ".markdown"}, MaxMarkupBytes, readMarkdown},
	{"HTML", []string{"text/html", "application/xhtml+xml"}, []string{".html", ".htm", ".xhtml"}, MaxMarkupBytes, readHTML},
	{"PDF", []string{"application/pdf", "application/x-pdf"}, []string{".pdf"}, MaxPDFBytes, readPDF},
	{"Word", []string{"application/vnd.openxmlformats-officedocument.wordprocessingml.document"}, []string{".docx"}, MaxWordBytes, readWord},
	{"CSV", []string{"text/csv", "application/csv", "text/tab-separated-values"}, []string{".csv", ".tsv"}, MaxFileBytes, readCSV},
	{"JSON Lines", []string{"application/jsonl", "application/x-ndjson", "application/x-jsonlines"}, []string{".jsonl", ".ndjson"}, MaxFileBytes, readJSONLines},
}

// genericTypes are what servers send for more than one format. Windows, for one, calls a CSV file an Excel file.
var genericTypes = []string{
	"", "text/plain", "application/octet-stream", "binary/octet-stream", "application/download", "application/x-download",
	"application/force-download", "application/zip", "application/json", "application/msword", "application/vnd.ms-excel",
}

func formatOf(file File) (format, error) {
	mediaType, _ := contentType(file)
	extension := extensionOf(file.ID)
	generic := slices.Contains(genericTypes, mediaType)
	if i := slices.IndexFunc(formats, func(f format) bool { return slices.Contains(f.extensions, extension) }); generic && i >= 0 {
		return formats[i], nil
	}
	if i := slices.IndexFunc(formats, func(f format) bool { return slices.Contains(f.mediaTypes, mediaType) }); i >= 0 {
		return formats[i], nil
	}
	const advice = "use Markdown, plain text, HTML, PDF, Word (.docx), CSV, TSV or JSON Lines"
	switch {
	case generic && extension != "":
		return format{}, fmt.Errorf("the format %s is not supported; %s", extension, advice)
	case mediaType != "":
		return format{}, fmt.Errorf("the format %s is not supported; %s", mediaType, advice)
	}
	return format{}, fmt.Errorf("the file has no extension to tell its format by; %s", advice)
}

// contentType takes a malformed header for a missing one.
func contentType(file File) (mediaType, charset string) {
	mediaType, parameters, _ := mime.ParseMediaType(file.ContentType)
	return mediaType, parameters["charset"]
}

func extensionOf(id source.ID) string {
	name := string(id)
	// In a path, "#" and "?" are part of the name.
	if address, err := url.Parse(name); err == nil && (address.Scheme == "http" || address.Scheme == "https") {
		name = address.Path
	}
	return strings.ToLower(path.Ext(name))
}
