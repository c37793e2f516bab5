package playbook

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

const maxTargetWords = 100_000

var (
	lengthInGoal = regexp.MustCompile(`(?i)(\d[\d,]*万?|[一二两三四五六七八九十百千万]+|\b(?:one|two|three|four|five|six|seven|eight|nine|ten))` +
		`[\s-]*(words?\b|characters?\b|字|minutes?\b|分钟)`)
	// The length of one part says nothing of the whole.
	partLength  = regexp.MustCompile(`(?i)\b(each|per|every|first|last)\b|每|前`)
	numberWords = strings.Fields("one two three four five six seven eight nine ten")
)

// impliedWords is the length that a goal asks for in its own words, if it names just one. Nothing checks it.
func impliedWords(goal string, pace int32) int32 {
	goal = width.Narrow.String(goal)
	mentions := lengthInGoal.FindAllStringSubmatchIndex(goal, 2)
	if len(mentions) != 1 {
		return 0
	}
	const reach = 24
	at := mentions[0]
	if partLength.MatchString(goal[max(at[0]-reach, 0):min(at[1]+reach/2, len(goal))]) {
		return 0
	}
	count, unit := number(strings.ToLower(goal[at[2]:at[3]])), strings.ToLower(goal[at[4]:at[5]])
	if strings.HasPrefix(unit, "min") || unit == "分钟" {
		count *= int64(pace)
	}
	if count < 50 || count > maxTargetWords { // Such as a 十字路口, or a title of eight words.
		return 0
	}
	return int32(count)
}

func number(text string) (total int64) {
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
			total, digit = min(total+digit, maxTargetWords)*10_000, 0
		case scale > 0:
			total, digit = total+max(digit, 1)*scale, 0
		default:
			digit = int64(slices.Index([]rune("一二三四五六七八九"), r) + 1)
		}
	}
	return total + digit
}
