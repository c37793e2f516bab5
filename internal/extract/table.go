package extract

import (
	"slices"
	"strings"
)

// table is a table within a document.
type table struct {
	rows [][]outline
	// headed is set if the document marks the first row as a header. To assume so would garble a table of names and values.
	headed bool
}

// blocks writes each row as a line.
func (t table) blocks() (blocks outline) {
	const (
		maxCellBytes   = 2000
		maxHeaderBytes = 100 // A header is repeated in every row.
	)
	rows := make([][]string, len(t.rows))
	for i, row := range t.rows {
		for _, cell := range row {
			text := cell.text()
			if len(text) > maxCellBytes {
				return slices.Concat(slices.Concat(t.rows...)...) // The table only lays out the page.
			}
			rows[i] = append(rows[i], oneLine(text))
		}
	}
	// Where cells are merged, a position no longer tells which header is above it.
	labels := t.headed && len(rows) > 1 &&
		!slices.ContainsFunc(rows, func(row []string) bool { return len(row) != len(rows[0]) }) &&
		!slices.ContainsFunc(rows[0], func(name string) bool { return len(name) > maxHeaderBytes })
	var lines []string
	for i, row := range rows {
		switch {
		case extent(row) == 0 || labels && i == 0:
		case labels:
			lines = append(lines, labelled(rows[0], row))
		default:
			lines = append(lines, strings.Join(row, " | "))
		}
	}
	blocks.add(block{text: strings.Join(lines, "\n")})
	return blocks
}

// labelled writes a row as "header: value; header: value", without its empty cells.
func labelled(header, row []string) string {
	var text strings.Builder
	for i, value := range row {
		if value == "" {
			continue
		}
		if text.Len() > 0 {
			text.WriteString("; ")
		}
		if i < len(header) && header[i] != "" {
			text.WriteString(header[i])
			text.WriteString(": ")
		}
		text.WriteString(value)
	}
	return text.String()
}

// extent counts the cells of a row up to the last that is filled.
func extent(row []string) int {
	for i, cell := range slices.Backward(row) {
		if cell != "" {
			return i + 1
		}
	}
	return 0
}
