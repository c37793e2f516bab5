package extract

import (
	"bytes"
	"context"
	"fmt"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// markdown renders HTML that is only ever read for its text, so raw HTML is let through.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.TaskList),
	goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(inlineTags{}, 0))),
)

func readMarkdown(_ context.Context, file File) (Result, error) {
	content, err := decode(file)
	if err != nil {
		return Result{}, err
	}
	if err := checkMarkdownDensity(content); err != nil {
		return Result{}, err
	}
	document, rest, err := cutFrontMatter(content)
	if err != nil {
		return Result{}, err
	}
	body := []byte(rest)
	tree := markdown.Parser().Parse(text.NewReader(body))
	var rendered bytes.Buffer
	if err := markdown.Renderer().Render(&rendered, body, tree); err != nil {
		return Result{}, fmt.Errorf("the Markdown cannot be parsed: %w", err)
	}
	page, err := html.Parse(&rendered)
	if err != nil {
		return Result{}, fmt.Errorf("the Markdown cannot be parsed: %w", err)
	}
	blocks := proseOf(page)
	if first, ok := tree.FirstChild().(*ast.Heading); ok && first.Level == 1 && document.Title == "" && len(blocks) > 0 && blocks[0].heading {
		document.Title = blocks[0].text
	}
	document.ID, document.Parts = file.ID, blocks.sections()
	return only(document), nil
}

var formattingTag = regexp.MustCompile(`(?i)^<(!--|/?(a|abbr|b|br|cite|code|del|div|em|font|i|img|ins|kbd|li|mark|ol|p|s|small|span|strong|sub|sup|u|ul)[\s/>])`)

// inlineTags keeps as text what only looks like a tag: List<String>, or a <title> that would swallow the rest of the file.
type inlineTags struct{}

func (inlineTags) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindRawHTML, func(w util.BufWriter, body []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		raw, ok := node.(*ast.RawHTML)
		if !ok || !entering {
			return ast.WalkSkipChildren, nil
		}
		tag := raw.Segments.Value(body)
		if !formattingTag.Match(tag) {
			tag = util.EscapeHTML(tag)
		}
		_, err := w.Write(tag)
		return ast.WalkSkipChildren, err
	})
}
