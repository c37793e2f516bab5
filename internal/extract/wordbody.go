package extract

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// unseenInWord are deleted tracked changes, second copies of drawings, and reading aids above characters.
var unseenInWord = []string{"del", "moveFrom", "Fallback", "rt"}

// wordBody reads WordprocessingML as a stream. Each of its methods reads to the end of the element that is open.
type wordBody struct {
	styles  map[string]paragraphKind
	title   string
	decoder *xml.Decoder
	stopped func() error
}

func (w *wordBody) read(ctx context.Context, decoder *xml.Decoder, into *outline) error {
	w.decoder, w.stopped = decoder, ctx.Err
	return w.blocks(into)
}

// children calls visit for each child that a reader sees, which must read it to its end.
func (w *wordBody) children(visit func(xml.StartElement) error) error {
	for {
		token, err := w.decoder.Token()
		// Within an element, the decoder reports the end of the input as a syntax error.
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch token := token.(type) {
		case xml.EndElement:
			return w.stopped()
		case xml.StartElement:
			if slices.Contains(unseenInWord, token.Name.Local) {
				err = w.decoder.Skip()
			} else {
				err = visit(token)
			}
		}
		if err != nil {
			return err
		}
	}
}

func (w *wordBody) blocks(into *outline) error {
	return w.children(func(element xml.StartElement) error {
		switch element.Name.Local {
		case "p":
			var p wordParagraph
			err := w.paragraph(&p)
			text := strings.TrimSpace(p.text.String())
			if p.kind == titleParagraph && w.title == "" {
				w.title = text
			}
			into.add(block{text: text, heading: p.kind != bodyParagraph})
			*into = append(*into, p.boxes...)
			return err
		case "tbl":
			var t table
			err := w.table(&t)
			*into = append(*into, t.blocks()...)
			return err
		}
		return w.blocks(into)
	})
}

func (w *wordBody) table(t *table) error {
	return w.children(func(element xml.StartElement) error {
		switch name := element.Name.Local; {
		case name == "tr":
			t.rows = append(t.rows, nil)
		case name == "tblHeader" && len(t.rows) == 1:
			var header wordValue
			err := w.decoder.DecodeElement(&header, &element)
			t.headed = header.on()
			return err
		case name == "tc" && len(t.rows) > 0:
			var cell outline
			err := w.blocks(&cell)
			t.rows[len(t.rows)-1] = append(t.rows[len(t.rows)-1], cell)
			return err
		}
		return w.table(t)
	})
}

type wordParagraph struct {
	kind  paragraphKind
	text  strings.Builder
	run   runProperties
	boxes outline
}

type runProperties struct {
	Hidden    *wordValue `xml:"vanish"`
	Alignment wordValue  `xml:"vertAlign"`
}

var wordCharacters = map[string]string{"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

func (w *wordBody) paragraph(p *wordParagraph) error {
	return w.children(func(element xml.StartElement) error {
		switch element.Name.Local {
		case "pPr":
			var properties paragraphProperties
			err := w.decoder.DecodeElement(&properties, &element)
			p.kind = properties.kind(w.styles[properties.Style.Value])
			return err
		case "r":
			p.run = runProperties{}
		case "rPr":
			return w.decoder.DecodeElement(&p.run, &element)
		case "t":
			var text string
			err := w.decoder.DecodeElement(&text, &element)
			p.write(text)
			return err
		case "txbxContent":
			return w.blocks(&p.boxes)
		}
		p.write(wordCharacters[element.Name.Local])
		return w.paragraph(p)
	})
}

func (p *wordParagraph) write(text string) {
	if p.run.Alignment.Value == "superscript" {
		text = raised(p.text.String(), text)
	}
	if !p.run.Hidden.on() {
		p.text.WriteString(text)
	}
}
