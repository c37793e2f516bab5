package evidence

import (
	"regexp"
	"strings"

	"ramify.dev/ramify/internal/passage"
)

var (
	// asking is how a question or an order starts or ends. Neither can be true or false.
	asking   = regexp.MustCompile(`(?i)[?？]\s*$|^\s*(what|who|whom|whose|which|when|where|why|how|write|report|compare|explain|summari[sz]e|find|list|describe)\b|^\s*(写|撰写|请|比较|介绍)`)
	checking = regexp.MustCompile(`(?i)\b(claim|true|verify|fact.check)\b|属实|核实|说法|真的`)
)

// StatedClaim is what follows the colon of a request such as "Check this claim: …". It is empty for any other.
func StatedClaim(request string) string {
	const longestLead = 60
	lead, claim, _ := strings.Cut(strings.Replace(request, "：", ":", 1), ":")
	if claim = strings.Trim(claim, ` "“”`); len(lead) > longestLead || !checking.MatchString(lead) || len(passage.Sentences(claim)) != 1 || !IsClaimIn(claim, request) {
		return ""
	}
	return claim
}

// MayHoldClaim reports whether a request is a statement, or speaks of checking one.
func MayHoldClaim(request string) bool {
	return checking.MatchString(request) || !asking.MatchString(request)
}

// IsClaimIn reports whether a model has taken a statement from a request, and not made it up.
func IsClaimIn(claim, request string) bool {
	const nearlyAll = 90
	return isQuotable(claim) && !asking.MatchString(claim) && Overlap(claim, request) >= nearlyAll && len(strayFigures(claim, request)) == 0
}
