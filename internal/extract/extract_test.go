package extract

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/source"
)

// readCase is a file, its documents, and a phrase from each cause of something unread.
type readCase struct {
	file   File
	want   []source.Document
	unread []string
}

func check(t *testing.T, cases map[string]readCase) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := Read(t.Context(), tc.file)
			if diff := cmp.Diff(tc.want, got.Documents); diff != "" {
				t.Errorf("documents (-want +got):\n%s", diff)
			}
			if len(got.Unread) != len(tc.unread) {
				t.Fatalf("unread = %q, want %q", got.Unread, tc.unread)
			}
			for i, unread := range got.Unread {
				if unread.ID != tc.file.ID || !strings.Contains(string(unread.Cause), tc.unread[i]) {
					t.Errorf("unread = %q, want %q of %s", unread, tc.unread[i], tc.file.ID)
				}
			}
		})
	}
}

func named(id source.ID, data string) File { return File{ID: id, Data: []byte(data)} }

func served(id source.ID, contentType, data string) File {
	return File{ID: id, ContentType: contentType, Data: []byte(data)}
}

func document(id source.ID, title string, parts ...source.Part) []source.Document {
	return []source.Document{{ID: id, Title: title, Parts: parts}}
}

func from(provenance v1alpha1.Provenance, documents []source.Document) []source.Document {
	documents[0].Provenance = provenance
	return documents
}

func section(name, text string) source.Part {
	return source.Part{Place: source.Place{Section: name}, Text: text}
}

func plain(text string) source.Part { return source.Part{Text: text} }

var (
	gbk     = simplifiedchinese.GBK
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
)

func encoded(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	data, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFormat(t *testing.T) {
	const address = "https://example.org/a.MD?v=1.pdf#top"
	check(t, map[string]readCase{
		"the content type comes first":     {file: served("a.pdf", "Text/Markdown", "*a*"), want: document("a.pdf", "", plain("a"))},
		"a generic one leaves it to a URL": {file: served(address, "text/plain", "*a*"), want: document(address, "", plain("a"))},
		"a path may hold a hash":           {file: named("no#1.md", "*a*"), want: document("no#1.md", "", plain("a"))},
		"plain text needs no extension":    {file: served("a", "text/plain", "*a*"), want: document("a", "", plain("*a*"))},
		"an unsupported extension":         {file: named("a.xlsx", "a"), unread: []string{".xlsx is not supported"}},
		"an unsupported content type":      {file: served("a.txt", "image/png", "a"), unread: []string{"image/png is not supported"}},
		"nothing to go by":                 {file: named("a", "a"), unread: []string{"no extension"}},
		"an empty file":                    {file: named("a.txt", ""), unread: []string{"is empty"}},
		"a blank file":                     {file: named("a.txt", " \n"), unread: []string{"no text"}},
		"a file over the limit":            {file: named("a.html", strings.Repeat("a", MaxMarkupBytes+1)), unread: []string{"limit of 8 MiB for HTML"}},
	})
}

func TestText(t *testing.T) {
	chinese := document("a.txt", "", plain("收入增长"))
	check(t, map[string]readCase{
		"text is cleaned":           {file: named("a.txt", "\ufeffcafe\u0301\r\na\tb\rc\x1b\fd\x1a"), want: document("a.txt", "", plain("café\na\tb\nc\nd"))},
		"UTF-16 with a mark":        {file: named("a.txt", encoded(t, utf16LE, "收入增长")), want: chinese},
		"a declared charset":        {file: served("a.txt", "text/plain; charset=GB2312", encoded(t, gbk, "收入增长")), want: chinese},
		"a mark overrules a header": {file: served("a.txt", "text/plain; charset=latin1", "\ufeff收入增长"), want: chinese},
		"no charset is guessed":     {file: named("a.txt", encoded(t, gbk, "收入增长")), unread: []string{"save it as UTF-8"}},
		"a false claim of UTF-8":    {file: served("a.txt", "text/plain; charset=utf-8", "caf\xe9"), unread: []string{"save it as UTF-8"}},
		"bad bytes after a mark":    {file: named("a.txt", "\ufeffcaf\xe9 au lait"), unread: []string{"save it as UTF-8"}},
		"an unknown charset":        {file: served("a.txt", "text/plain; charset=runic", "a"), unread: []string{`"runic"`}},
		"binary data":               {file: named("a.txt", "ELF\x00\x01\x02"), unread: []string{"binary data"}},
	})
}

func TestReadStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	want := Result{Unread: []source.Unread{{ID: "a.txt", Cause: "reading was stopped: context canceled"}}}
	if diff := cmp.Diff(want, Read(ctx, named("a.txt", "a"))); diff != "" {
		t.Errorf("result (-want +got):\n%s", diff)
	}
}

func BenchmarkRead(b *testing.B) {
	const sentence = "Revenue in the northern region grew by a tenth, and costs fell for the third year in a row."
	repeat := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i, sentence)
		}
		return text.String()
	}
	for _, n := range []int{5_000, 50_000} {
		for _, file := range []File{
			named("a.txt", repeat(n, "%d %s\n")),
			named("a.md", repeat(n, "## %d\n\n%s\n\n")),
			named("a.html", repeat(n, "<h2>%d</h2><p>%s</p>")),
			named("a.csv", "id,text\n"+repeat(2*n, "%d,%q\n")),
			named("a.jsonl", repeat(2*n, `{"id":%d,"text":%q}`+"\n")),
			wordFile(b, repeat(n, "<w:p><w:r><w:t>%d %s</w:t></w:r></w:p>"), nil),
			pdfFile(b, paragraphsOf(repeat(n/10, "%d %s "))),
		} {
			b.Run(fmt.Sprintf("%s/%d", file.ID, n), func(b *testing.B) {
				b.SetBytes(int64(len(file.Data)))
				b.ReportAllocs()
				for b.Loop() {
					if result := Read(b.Context(), file); len(result.Unread) > 0 {
						b.Fatal(result.Unread)
					}
				}
			})
		}
	}
}
