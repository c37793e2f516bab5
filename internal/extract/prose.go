package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	unseenElements = []atom.Atom{
		atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe,
		atom.Noembed, atom.Noframes, atom.Select, atom.Rt, atom.Rp, atom.Annotation,
	}
	headingElements = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	lineElements    = []atom.Atom{atom.Br, atom.Li, atom.Dt, atom.Dd}
	blockElements   = []atom.Atom{
		atom.P, atom.Div, atom.Section, atom.Article, atom.Main, atom.Header, atom.Footer, atom.Aside, atom.Nav,
		atom.Blockquote, atom.Ul, atom.Ol, atom.Dl, atom.Figure, atom.Figcaption, atom.Details, atom.Summary,
		atom.Address, atom.Center, atom.Form, atom.Fieldset, atom.Hr, atom.Tr, atom.Td, atom.Th,
	}
)

// prose gathers the text of an HTML tree as a browser would lay it out.
type prose struct {
	blocks outline
	lines  []string
	line   strings.Builder
}

// proseOf returns the text within a node.
func proseOf(node *html.Node) outline {
	var p prose
	p.children(node)
	p.endBlock()
	return p.blocks
}

func (p *prose) children(node *html.Node) {
	for child := range node.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			p.line.WriteString(child.Data)
		case html.ElementNode:
			p.element(child)
		default:
		}
	}
}

func (p *prose) element(node *html.Node) {
	switch tag := tagOf(node); {
	case slices.Contains(unseenElements, tag):
	case slices.Contains(headingElements, tag):
		p.endBlock()
		p.blocks.add(block{text: proseOf(node).text(), heading: true})
	case slices.Contains(lineElements, tag):
		p.endLine()
		p.children(node)
		p.endLine()
	case slices.Contains(blockElements, tag):
		p.endBlock()
		p.children(node)
		p.endBlock()
	case tag == atom.Pre:
		p.endBlock()
		p.blocks.add(block{text: strings.Trim(verbatim(node), "\n")})
	case tag == atom.Table:
		p.endBlock()
		var t table
		p.rows(node, &t)
		p.blocks = append(p.blocks, t.blocks()...)
	case tag == atom.Sup:
		p.line.WriteString(raised(p.line.String(), verbatim(node)))
	case tag == atom.Del || tag == atom.S || tag == atom.Strike:
		// Without its marks, what was struck out would read as a claim.
		p.line.WriteString("~~" + proseOf(node).text() + "~~")
	default:
		p.children(node)
	}
}

// tagOf goes by name, since readability renames elements and leaves their DataAtom as it was.
func tagOf(node *html.Node) atom.Atom {
	if node.Type != html.ElementNode {
		return 0
	}
	return atom.Lookup([]byte(node.Data))
}

func (p *prose) rows(node *html.Node, t *table) {
	for child := range node.ChildNodes() {
		switch tagOf(child) {
		case atom.Thead, atom.Tbody, atom.Tfoot:
			p.rows(child, t)
		case atom.Tr:
			cells, allHeaders := cellsOf(child)
			if len(t.rows) == 0 {
				t.headed = allHeaders || tagOf(node) == atom.Thead
			}
			t.rows = append(t.rows, cells)
		case atom.Caption:
			p.blocks = append(p.blocks, proseOf(child)...)
		default:
		}
	}
}

func cellsOf(row *html.Node) (cells []outline, allHeaders bool) {
	allHeaders = true
	for child := range row.ChildNodes() {
		if child.Type == html.ElementNode {
			cell := proseOf(child)
			cells = append(cells, cell)
			allHeaders = allHeaders && (tagOf(child) == atom.Th || len(cell) == 0)
		}
	}
	return cells, allHeaders
}

func verbatim(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		} else if tagOf(inner) == atom.Br {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func (p *prose) endLine() {
	if line := unwrap(p.line.String()); line != "" {
		p.lines = append(p.lines, line)
	}
	p.line.Reset()
}

func (p *prose) endBlock() {
	p.endLine()
	p.blocks.add(block{text: strings.Join(p.lines, "\n")})
	p.lines = p.lines[:0]
}
