package extract

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// lineEndHyphen is what PDFium gives in place of a hyphen and the line break after it.
const lineEndHyphen = '\x02'

// printedWord is a run of characters without spaces, and its place in points from the bottom left of the page.
type printedWord struct {
	text                     string
	left, right, top, bottom float32
}

type pdfPage struct {
	sandbox pdfium.Pdfium
	text    references.FPDF_TEXTPAGE
}

func printedLines(sandbox pdfium.Pdfium, page requests.Page) (lines []printedLine, err error) {
	loaded, err := sandbox.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = sandbox.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	p := pdfPage{sandbox, loaded.TextPage}
	characters, err := p.characters()
	if err != nil {
		return nil, err
	}
	var line printedLine
	start := 0
	for i, r := range append(characters, '\n') {
		end := i
		if r == lineEndHyphen {
			end++
		} else if !unicode.IsSpace(r) {
			continue
		}
		if start < end {
			word, err := p.word(characters, start, end)
			if err != nil {
				return nil, err
			}
			line = append(line, word)
		}
		if start = i + 1; len(line) > 0 && (r == '\n' || r == lineEndHyphen) {
			lines, line = appendLine(lines, line), nil
		}
	}
	return lines, nil
}

// appendLine mends the breaks that PDFium puts between the cells of a row on a sparse page.
func appendLine(lines []printedLine, line printedLine) []printedLine {
	const sameLine = 0.2
	if len(lines) > 0 {
		last := &lines[len(lines)-1]
		if leading := last.leading(line); -sameLine < leading && leading < sameLine && line[0].left >= last.right() {
			*last = append(*last, line...)
			return lines
		}
	}
	return append(lines, line)
}

// characters asks for them one by one, since the calls for a whole page leave some out and so shift the indexes.
func (p pdfPage) characters() ([]rune, error) {
	count, err := p.sandbox.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.text})
	if err != nil {
		return nil, err
	}
	characters := make([]rune, max(count.Count, 0))
	for i := range characters {
		character, err := p.sandbox.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.text, Index: i})
		if err != nil {
			return nil, err
		}
		characters[i] = rune(character.Unicode & 0x1fffff)
		// A character outside the basic plane may come in two halves.
		if i > 0 && utf16.IsSurrogate(characters[i-1]) && utf16.IsSurrogate(characters[i]) {
			characters[i-1], characters[i] = utf16.DecodeRune(characters[i-1], characters[i]), 0
		}
	}
	return characters, nil
}

func (p pdfPage) word(characters []rune, start, end int) (printedWord, error) {
	first, err := p.sandbox.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.text, Index: start})
	if err != nil {
		return printedWord{}, err
	}
	last, err := p.sandbox.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.text, Index: end - 1})
	if err != nil {
		return printedWord{}, err
	}
	return printedWord{
		text: strings.ReplaceAll(string(characters[start:end]), "\x00", ""),
		left: first.Rect.Left, right: last.Rect.Right, top: first.Rect.Top, bottom: first.Rect.Bottom,
	}, nil
}
