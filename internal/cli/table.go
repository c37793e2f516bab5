package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/view"
)

// layout is the value of --format.
type layout string

const (
	asMarkdown layout = "markdown"
	asTable    layout = "table"
	asCSV      layout = "csv"
	asJSON     layout = "json"
	asHTML     layout = "html"
)

func (l *layout) String() string { return string(*l) }
func (*layout) Type() string     { return "format" }

func (l *layout) Set(value string) error {
	if *l = layout(value); !slices.Contains([]layout{asMarkdown, asTable, asCSV, asJSON, asHTML}, *l) {
		return errors.New("it must be markdown, html, table, csv or json")
	}
	return nil
}

func (l *layout) print(w io.Writer, result view.Result) error {
	text := result.Text
	switch *l {
	case asJSON:
		return printJSON(w, result)
	case asHTML:
		return printHTML(w, result.Page)
	case asCSV:
		return printCSV(w, creationTable(result))
	case asTable:
		rows := creationTable(result)
		text = piece.Row(rows[0]...) + "\n" + strings.Repeat("|---", len(rows[0])) + "|"
		for _, row := range rows[1:] {
			text += "\n" + piece.Row(row...)
		}
	case asMarkdown:
	}
	_, err := fmt.Fprintln(w, printable(text))
	return err
}

// creationTable is the headings, and then a row for each paragraph or shot.
func creationTable(result view.Result) [][]string {
	headings := result.Headings
	rows := [][]string{{"#", headings.Text, headings.Uses}}
	if result.Video != nil {
		rows[0] = []string{"#", headings.Time, headings.VoiceOver, headings.Visual, headings.Caption, headings.Uses}
	}
	for _, row := range result.Table {
		cells, uses := []string{row.Text}, make([]string, len(row.Uses))
		if row.Time != nil {
			cells = []string{row.Time.String(), row.Text, row.Visual, row.Caption}
		}
		for i, used := range row.Uses {
			uses[i] = describeUsed(used)
		}
		rows = append(rows, slices.Concat([]string{strconv.Itoa(row.Paragraph)}, cells, []string{strings.Join(uses, "\n")}))
	}
	return rows
}

// A spreadsheet takes a cell that starts like this for a formula.
var formula = regexp.MustCompile(`^[\s\p{Z}]*[-=+@＝＋－＠]`)

// printCSV starts with a byte-order mark, without which Excel reads UTF-8 in the local code page.
func printCSV(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			if row[i] = printable(cell); formula.MatchString(cell) {
				row[i] = "'" + row[i]
			}
		}
	}
	encoded := transform.NewWriter(w, unicode.UTF8BOM.NewEncoder())
	table := csv.NewWriter(encoded)
	table.UseCRLF = true
	return errors.Join(table.WriteAll(rows), encoded.Close())
}
