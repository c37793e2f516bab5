package validate

import (
	"slices"
	"strconv"
	"strings"
)

// mostMyriads keeps a string of 万 from overflowing.
const mostMyriads = 100_000

var numberWords = strings.Fields(`one two three four five six seven eight nine ten
	eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`)

// Number reads a whole number in digits, in Chinese, or as an English word up to twenty.
func Number(text string) (total int64) {
	if i := slices.Index(numberWords, text); i >= 0 {
		return int64(i + 1)
	}
	digits, myriads := strings.CutSuffix(strings.ReplaceAll(text, ",", ""), "万")
	if n, err := strconv.ParseInt(digits, 10, 32); err == nil && myriads {
		return n * 10_000
	} else if err == nil {
		return n
	}
	var digit int64
	for _, r := range strings.ReplaceAll(text, "两", "二") {
		switch scale := map[rune]int64{'十': 10, '百': 100, '千': 1000}[r]; {
		case r == '万':
			total, digit = min(total+digit, mostMyriads)*10_000, 0
		case scale > 0:
			total, digit = total+max(digit, 1)*scale, 0
		default:
			digit = int64(slices.Index([]rune("一二三四五六七八九"), r) + 1)
		}
	}
	return total + digit
}
