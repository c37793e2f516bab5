package extract

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
	"github.com/klippa-app/go-pdfium/requests"

	"ramify.dev/ramify/internal/source"
)

func pdfFile(tb testing.TB, draw func(*fpdf.Fpdf)) File {
	tb.Helper()
	pdf := fpdf.New("P", "mm", "A4", "")
	pdf.SetFont("Helvetica", "", 11)
	pdf.AddPage()
	draw(pdf)
	var data bytes.Buffer
	if err := pdf.Output(&data); err != nil {
		tb.Fatal(err)
	}
	return File{ID: "a.pdf", Data: data.Bytes()}
}

func paragraphsOf(texts ...string) func(*fpdf.Fpdf) {
	return func(pdf *fpdf.Fpdf) {
		for _, text := range texts {
			pdf.MultiCell(0, 5, text, "", "L", false)
			pdf.Ln(4)
		}
	}
}

func TestPDF(t *testing.T) {
	page := func(number int, text string) source.Part {
		return source.Part{Place: source.Place{Page: number}, Text: text}
	}
	reads := func(draw func(*fpdf.Fpdf), want string) readCase {
		return readCase{file: pdfFile(t, draw), want: document("a.pdf", "", page(1, want))}
	}
	long := strings.TrimSpace(strings.Repeat("Revenue grew by a tenth, and costs fell. ", 8))
	check(t, map[string]readCase{
		"wrapped lines are rejoined": reads(paragraphsOf("Sales\n"+long+"\n- one\n- two", long), "Sales\n"+long+"\n- one\n- two\n\n"+long),
		"hyphens at line ends":       reads(paragraphsOf("Revenue is long-\nterm reve-\nnue."), "Revenue is long-term revenue."),
		"rows stay apart": reads(func(pdf *fpdf.Fpdf) {
			for i, cell := range []string{"Region", "Sales", "North", "5"} {
				pdf.CellFormat(80, 5, cell, "1", i%2, "L", false, 0, "")
			}
		}, "Region | Sales\nNorth | 5"),
		"pages without text are named": {
			file: pdfFile(t, func(pdf *fpdf.Fpdf) {
				pdf.SetTitle("年报", true)
				for _, text := range []string{"Up.", "", "", "Down."} {
					pdf.Cell(0, 5, text)
					pdf.AddPage()
				}
			}),
			want:   document("a.pdf", "年报", page(1, "Up."), page(4, "Down.")),
			unread: []string{"OCR, on 3 pages: 2-3, 5"},
		},
		"a scan":     {file: pdfFile(t, paragraphsOf()), unread: []string{"OCR, on page 1"}},
		"a password": {file: pdfFile(t, func(pdf *fpdf.Fpdf) { pdf.SetProtection(0, "user", "owner") }), unread: []string{"encrypted"}},
		"not a PDF":  {file: named("a.pdf", "<html>"), unread: []string{"not a PDF"}},
	})
}

func TestReflowAddsNoSpaceToChinese(t *testing.T) {
	var lines []printedLine
	for i, text := range []string{"北方地区的收入在去年增长了", "十分之一。", "成本连续第三年下降了很多。"} {
		bottom := float32(700 - 15*i)
		lines = append(lines, printedLine{{text: text, right: float32(10 * len([]rune(text))), top: bottom + 10, bottom: bottom}})
	}
	if got, want := reflow(lines), "北方地区的收入在去年增长了十分之一。\n成本连续第三年下降了很多。"; got != want {
		t.Errorf("reflow() = %q, want %q", got, want)
	}
}

func TestSandboxSeesNoFiles(t *testing.T) {
	path := t.TempDir() + "/a.pdf"
	pdf := fpdf.New("P", "mm", "A4", "")
	if err := pdf.OutputFileAndClose(path); err != nil {
		t.Fatal(err)
	}
	sandbox, release, err := newSandbox(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if _, err := sandbox.OpenDocument(&requests.OpenDocument{FilePath: &path}); err == nil {
		t.Error("the sandbox opened a file of the host")
	}
}

func TestSandboxEndsWithItsContext(t *testing.T) {
	file := pdfFile(t, paragraphsOf("Up."))
	// None is released, so the last only starts if the end of a context frees a place.
	for range maxSandboxes + 1 {
		ctx, cancel := context.WithCancel(t.Context())
		sandbox, _, err := newSandbox(ctx)
		if err != nil {
			t.Fatal(err)
		}
		go cancel()
		for err == nil {
			_, err = sandbox.OpenDocument(&requests.OpenDocument{File: &file.Data})
		}
	}
	if result := Read(t.Context(), file); len(result.Documents) != 1 {
		t.Errorf("Read() = %v, want a document", result)
	}
}
