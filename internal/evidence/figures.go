package evidence

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"ramify.dev/ramify/internal/validate"
)

// figure is a number as a text gives it, such as 4.2 and "million".
type figure struct {
	value float64
	scale string
}

var (
	scales = map[string]float64{"": 1, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "千": 1e3, "万": 1e4, "百万": 1e6, "千万": 1e7, "亿": 1e8, "万亿": 1e12}
	tens   = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")

	// "one" and 一 are mostly not counts, and a Chinese numeral is one only before a unit.
	figurePattern = regexp.MustCompile(`(?:(\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|\d+(?:\.\d+|,\d{1,2}\b)?)` +
		`|\b(` + strings.Join(tens, "|") + `)(?:-(one|two|three|four|five|six|seven|eight|nine))?\b` +
		`|\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen)\b)` +
		`(?:\s?(hundred|thousand|million|billion|trillion|万亿|百万|千万|千|万|亿))?` +
		`|([一二两三四五六七八九十百千万零]{2,}|[二两三四五六七八九十])(亿|[年月日天人名位次倍元米吨岁座家条]|公里|小时)` +
		`|百分之([一二三四五六七八九十百]+)`)
	thousands = regexp.MustCompile(`,(\d{3})`)
)

func figuresIn(text string) (figures []figure) {
	for _, match := range figurePattern.FindAllStringSubmatch(strings.ToLower(norm.NFKC.String(text)), -1) {
		digits, ten, word, chinese := match[1], match[2], match[3]+match[4], match[6]+match[8]
		found := figure{value: float64(validate.Number(word + chinese)), scale: match[5]}
		switch {
		case digits != "":
			found.value, _ = strconv.ParseFloat(strings.ReplaceAll(thousands.ReplaceAllString(digits, "$1"), ",", "."), 64) // Too many digits are infinite.
		case ten != "":
			found.value += float64(20 + 10*slices.Index(tens, ten))
		case match[7] == "亿":
			found.scale = "亿"
		}
		figures = append(figures, found)
	}
	return figures
}

func (f figure) equals(other figure) bool {
	const rounding = 1e-12
	a, b := f.value*scales[f.scale], other.value*scales[other.scale]
	return math.Abs(a-b) <= rounding*a
}

// strayFigures lists the numbers of a text that its grounds do not have. A table
// may give the scale in its header, and the digits in its row.
func strayFigures(text, grounds string) []figure {
	known := figuresIn(grounds)
	return slices.DeleteFunc(figuresIn(text), func(given figure) bool {
		return slices.ContainsFunc(known, given.equals) ||
			slices.Contains(known, figure{value: given.value}) && strings.Contains(strings.ToLower(grounds), given.scale)
	})
}
