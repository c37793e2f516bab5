package extract

import (
	"errors"
	"fmt"
	"strings"
)

// maxElements bounds a tree, since an element takes about a kilobyte however few bytes it was written in.
const maxElements = 500_000

var errTooManyElements = fmt.Errorf("the file has more than %d tags, lines or cells; split it", maxElements)

func checkHTMLDensity(text string) error {
	if strings.Count(text, "<")-strings.Count(text, "</") > maxElements {
		return errTooManyElements
	}
	return nil
}

// checkMarkdownDensity also refuses the two shapes on which goldmark is quadratic: it pads each row
// of a table to the width of the header, and scans the rest of the line for each link left open.
func checkMarkdownDensity(text string) error {
	const maxScannedBytes = 1 << 30
	elements, columns, scanned := 0, 0, 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			columns = 0
			continue
		}
		columns = max(columns, strings.Count(line, "|"))
		elements += 1 + columns
		for _, mark := range []string{"*", "_", "`", "[", "<"} {
			elements += strings.Count(line, mark) / 2
		}
		scanned += strings.Count(line, "](") * len(line)
	}
	switch {
	case elements > maxElements:
		return errTooManyElements
	case scanned > maxScannedBytes:
		return errors.New("the file has too many links on one line; break the line")
	}
	return nil
}
