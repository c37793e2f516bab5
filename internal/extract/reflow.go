package extract

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ramify.dev/ramify/internal/source"
)

// printedLine has at least one word.
type printedLine []printedWord

// Distances on a page, in heights of a line.
const (
	cellGap         = 1.5 // Words further apart are in different cells of a table.
	narrowestColumn = 10  // A shorter line was not wrapped, even if none near it is longer.
	widestLeading   = 2.2 // Double spacing.
)

// reflow joins the lines that were only wrapped, and puts a blank line between paragraphs.
func reflow(lines []printedLine) string {
	var text strings.Builder
	for _, paragraph := range paragraphs(lines) {
		var margin float32
		for _, line := range paragraph {
			margin = max(margin, line.right())
		}
		for i, line := range paragraph {
			switch {
			case text.Len() == 0 || strings.HasSuffix(text.String(), string(lineEndHyphen)):
			case i == 0:
				text.WriteString("\n\n")
			case wraps(paragraph[i-1], line, margin):
				text.WriteString(joint(text.String(), line[0].text))
			default:
				text.WriteByte('\n')
			}
			text.WriteString(line.text())
		}
	}
	return text.String()
}

// paragraphs cuts where the type changes size, or lines are further apart than is usual on the page.
func paragraphs(lines []printedLine) (cut [][]printedLine) {
	const tolerance = 1.25
	usual, start := usualLeading(lines), 0
	for i, line := range lines {
		if i+1 < len(lines) {
			next := lines[i+1]
			leading := line.leading(next)
			if leading > 0 && leading <= usual*tolerance && max(line.height(), next.height()) <= min(line.height(), next.height())*tolerance {
				continue
			}
		}
		cut, start = append(cut, lines[start:i+1]), i+1
	}
	return cut
}

// usualLeading is the lower quartile, since on a page of short paragraphs most gaps are between them.
func usualLeading(lines []printedLine) float32 {
	var leadings []float32
	for i := 1; i < len(lines); i++ {
		if leading := lines[i-1].leading(lines[i]); leading > 0.8 && leading <= widestLeading {
			leadings = append(leadings, leading)
		}
	}
	if len(leadings) == 0 {
		return 1
	}
	slices.Sort(leadings)
	return leadings[len(leadings)/4]
}

var listMarker = regexp.MustCompile(`^(?:[•◦▪■●·\x{f0b7}]|[-*]$|\(?\d{1,2}[.)]$|[\d一二三四五六七八九十]{1,2}、)`)

// wraps tells whether line ended only because the start of next did not fit before the margin.
func wraps(line, next printedLine, margin float32) bool {
	if line.tabular() || next.tabular() || listMarker.MatchString(next[0].text) || line.right()-line[0].left < narrowestColumn*line.height() {
		return false
	}
	needed := next[0].right - next[0].left
	if first, _ := utf8.DecodeRuneInString(next[0].text); unspaced(first) {
		needed = line.height()
	}
	return line.right()+needed+line.height() > margin
}

func (l printedLine) right() float32 { return l[len(l)-1].right }

// middle stands for the line, as either end may be a bullet or a note's number in other type.
func (l printedLine) middle() printedWord { return l[len(l)/2] }

func (l printedLine) height() float32 { return max(l.middle().top-l.middle().bottom, 1) }

func (l printedLine) leading(next printedLine) float32 {
	return (l.middle().bottom - next.middle().bottom) / l.height()
}

func (l printedLine) startsCell(i int) bool {
	return i > 0 && l[i].left-l[i-1].right > cellGap*l.height() && (i > 1 || !listMarker.MatchString(l[0].text))
}

func (l printedLine) tabular() bool {
	for i := range l {
		if l.startsCell(i) {
			return true
		}
	}
	return false
}

func (l printedLine) text() string {
	var text strings.Builder
	for i, word := range l {
		if l.startsCell(i) {
			text.WriteString(" | ")
		} else if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(word.text)
	}
	return text.String()
}

var brokenWord = regexp.MustCompile(`\pL*\x02\pL*`)

// mendHyphens drops a hyphen at the end of a line if the document has the word without it. Otherwise it may belong, as in "long-term".
func mendHyphens(pages []source.Part) {
	known := map[string]bool{}
	for _, page := range pages {
		for word := range strings.FieldsFuncSeq(strings.ToLower(page.Text), func(r rune) bool { return !unicode.IsLetter(r) }) {
			known[word] = true
		}
	}
	for i, page := range pages {
		pages[i].Text = brokenWord.ReplaceAllStringFunc(page.Text, func(word string) string {
			head, tail, _ := strings.Cut(word, string(lineEndHyphen))
			if head != "" && tail != "" && known[strings.ToLower(head+tail)] {
				return head + tail
			}
			return head + "-" + tail
		})
	}
}
