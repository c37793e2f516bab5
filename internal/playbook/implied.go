package playbook

import (
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"ramify.dev/ramify/internal/validate"
)

const maxTargetWords = 100_000

var (
	lengthInGoal = regexp.MustCompile(`(?i)(\d[\d,]*万?|[一二两三四五六七八九十百千万]+|\b(?:one|two|three|four|five|six|seven|eight|nine|ten))` +
		`[\s-]*(words?\b|characters?\b|字|minutes?\b|分钟)`)
	// The length of one part says nothing of the whole.
	partLength = regexp.MustCompile(`(?i)\b(each|per|every|first|last)\b|每|前`)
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
	count, unit := validate.Number(strings.ToLower(goal[at[2]:at[3]])), strings.ToLower(goal[at[4]:at[5]])
	if strings.HasPrefix(unit, "min") || unit == "分钟" {
		count *= int64(pace)
	}
	if count < 50 || count > maxTargetWords { // Such as a 十字路口, or a title of eight words.
		return 0
	}
	return int32(count)
}
