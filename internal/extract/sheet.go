package extract

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
)

// sheet is delimited text as a spreadsheet would open it.
type sheet struct {
	text      string
	separator rune
}

type row struct {
	number int
	cells  []string
	err    error
}

var separatorLine = regexp.MustCompile(`\A"?(?i:sep)=([,;\t|:])"?[,;\t]*\n`)

// openSheet takes the separator that the text names, or else the one that cuts the most rows alike.
func openSheet(text string) sheet {
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		return sheet{text[len(match[0]):], rune(match[1][0])}
	}
	best, bestWidth, bestCount := sheet{text, ','}, 0, 0
	for _, separator := range "\t;,|" {
		candidate := sheet{text, separator}
		width, count := commonest(candidate.sample(), func(r row) int { return len(r.cells) })
		if width > 1 && (count > bestCount || count == bestCount && width > bestWidth) {
			best, bestWidth, bestCount = candidate, width, count
		}
	}
	return best
}

// header is the first row that reaches as far as most rows do, which a title does not.
func (s sheet) header() (row, bool) {
	sample := s.sample()
	usual, _ := commonest(sample, func(r row) int { return extent(r.cells) })
	for _, r := range sample {
		if r.err != nil || extent(r.cells) >= usual {
			return r, true
		}
	}
	return row{}, false
}

func (s sheet) sample() (rows []row) {
	const size = 100
	for r := range s.rows() {
		if rows = append(rows, r); len(rows) == size {
			break
		}
	}
	return rows
}

// commonest returns the measure that most rows share, the larger one in a tie, and how many share it.
func commonest(rows []row, measure func(row) int) (value, count int) {
	counts := map[int]int{}
	for _, r := range rows {
		v := measure(r)
		if counts[v]++; counts[v] > count || counts[v] == count && v > value {
			value, count = v, counts[v]
		}
	}
	return value, count
}

// rows yields the rows that are not blank. A blank line counts as a row, and a line break within a cell does not.
func (s sheet) rows() iter.Seq[row] {
	return func(yield func(row) bool) {
		reader := s.reader(s.text)
		for number := 1; ; number++ {
			start := reader.InputOffset()
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			raw := s.text[start:reader.InputOffset()]
			number += len(raw) - len(strings.TrimLeft(raw, "\n"))
			if errors.Is(err, csv.ErrBareQuote) {
				// A quote may stand for inches. To allow that throughout would let an unclosed one swallow rows in silence.
				lenient := s.reader(raw)
				lenient.LazyQuotes = true
				cells, err = lenient.Read()
			}
			if fault, ok := errors.AsType[*csv.ParseError](err); ok {
				err = fmt.Errorf("a quote is unclosed or misplaced, so lines %d to %d were not read", fault.StartLine, fault.Line)
			}
			for i, cell := range cells {
				cells[i] = oneLine(cell)
			}
			if (err != nil || extent(cells) > 0) && !yield(row{number, cells, err}) {
				return
			}
		}
	}
}

func (s sheet) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = s.separator, -1
	reader.TrimLeadingSpace = s.separator != '\t' // It would trim the tabs of empty cells.
	return reader
}
