package extract

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"strings"
	"testing"
)

func wordFile(tb testing.TB, body string, others map[string]string) File {
	tb.Helper()
	entries := map[string]string{
		"word/document.xml": `<?xml version="1.0" encoding="UTF-8"?>
			<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>` + body + `</w:body></w:document>`,
	}
	maps.Copy(entries, others)
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range entries {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(entry, content)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return File{ID: "a.docx", Data: data.Bytes()}
}

func TestWord(t *testing.T) {
	run := func(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }
	paragraph := func(content string) string { return "<w:p>" + content + "</w:p>" }
	styled := func(style, text string) string {
		return paragraph(`<w:pPr><w:pStyle w:val="` + style + `"/></w:pPr>` + run(text))
	}
	cells := func(a, b string) string {
		return "<w:tc>" + paragraph(run(a)) + "</w:tc><w:tc>" + paragraph(run(b)) + "</w:tc>"
	}
	grid := func(properties string) string {
		return "<w:tbl><w:tr>" + properties + cells("Region", "Sales") + "</w:tr><w:tr>" + cells("North", "5") + "</w:tr></w:tbl>"
	}
	reads := func(body, want string) readCase {
		return readCase{file: wordFile(t, body, nil), want: document("a.docx", "", plain(want))}
	}
	box := "<w:txbxContent>" + paragraph(run("Box.")) + "</w:txbxContent>"
	check(t, map[string]readCase{
		"translated styles give sections": {
			file: wordFile(t, styled("a3", "Report")+styled("a", "Hello.")+styled("1", "Sales")+styled("a", "Up.")+styled("Own", "Costs"), map[string]string{
				"docProps/core.xml": "<coreProperties><title>Template</title></coreProperties>",
				"word/styles.xml": `<styles><style styleId="a3"><name val="Title"/></style><style styleId="1"><name val="heading 1"/></style>
					<style styleId="Own"><basedOn val="1"/></style></styles>`,
			}),
			want: document("a.docx", "Report", section("Report", "Report\n\nHello."), section("Sales", "Sales\n\nUp."), section("Costs", "Costs")),
		},
		"properties, notes and a renamed body": {
			file: wordFile(t, "", map[string]string{
				"_rels/.rels":        `<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>`,
				"word/document2.xml": paragraph(run("Up.")),
				"word/footnotes.xml": paragraph(run("Unaudited.")),
				"docProps/core.xml":  "<coreProperties><dc:title>Report</dc:title></coreProperties>",
			}),
			want: document("a.docx", "Report", plain("Up."), section("Notes", "Unaudited.")),
		},
		"tracked changes are accepted": reads(paragraph(run("Up ")+"<w:del><w:r><w:delText>5</w:delText><w:tab/></w:r></w:del><w:moveFrom>"+run("7")+
			"</w:moveFrom><w:ins>"+run("6")+"</w:ins><w:hyperlink>"+run("%")+"</w:hyperlink>"), "Up 6%"),
		"hidden text and field codes go": reads(paragraph("<w:r><w:rPr><w:vanish/></w:rPr><w:t>a</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>"+run("b")), "b"),
		"breaks and powers":              reads(paragraph(run("a")+"<w:r><w:br/></w:r>"+run("10")+`<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>6</w:t></w:r>`), "a\n10^6"),
		"a text box is read once":        reads(paragraph(run("Up.")+"<mc:Choice>"+box+"</mc:Choice><mc:Fallback>"+box+"</mc:Fallback>"), "Up.\n\nBox."),
		"a table with a header":          reads(grid("<w:trPr><w:tblHeader/></w:trPr>"), "Region: North; Sales: 5"),
		"a table without one":            reads(grid(""), "Region | Sales\nNorth | 5"),
		"a zip bomb":                     {file: wordFile(t, strings.Repeat(" ", MaxWordBytes), nil), unread: []string{"unpacks to more than"}},
		"endless nesting":                {file: wordFile(t, strings.Repeat("<a>", 1000), nil), unread: []string{"nested more than"}},
		"XML that breaks off":            {file: wordFile(t, "", map[string]string{"word/document.xml": "<body>" + paragraph(run("Up."))}), unread: []string{"unexpected EOF"}},
		"an encrypted file":              {file: named("a.docx", oleSignature), unread: []string{"encrypted"}},
		"not an archive":                 {file: named("a.docx", "text"), unread: []string{"not a Word file"}},
	})
}
