// Package validate holds the hard validators: what code can tell about a text.
package validate

import (
	"fmt"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
)

// Text returns the checks of terms that text fails, one Fault to a check.
func Text(text string, terms v1alpha1.Terms) []v1alpha1.Fault {
	words, wording := Words(text), phrasingOf(text)
	if words == 0 {
		return []v1alpha1.Fault{{Check: v1alpha1.CheckFinished, By: 1, Note: "The text is empty."}}
	}
	return slices.Concat(
		language(text, terms.Language),
		phrases(v1alpha1.CheckMustInclude, "The text must include %s.", terms.Checks.MustInclude,
			func(phrase phrasing) bool { return !wording.contains(phrase) }),
		phrases(v1alpha1.CheckMustNotInclude, "The text must not include %s.", terms.Checks.MustNotInclude,
			wording.contains),
		length(words, terms.Checks.Length),
	)
}

// CutOff is the fault of a text that the model did not get to finish.
func CutOff() v1alpha1.Fault {
	return v1alpha1.Fault{Check: v1alpha1.CheckFinished, By: 1, Note: "The text was cut off by the output limit before its end."}
}

// Ruling is a critic's finding on one rule.
type Ruling struct {
	Kept   bool   `json:"kept"`
	Reason string `json:"reason"`
}

// Rules turns rulings, in the order of rules, into faults. A rule that no critic has judged is not kept.
func Rules(rules []v1alpha1.Statement, rulings []Ruling) []v1alpha1.Fault {
	var broken, unjudged []string
	for i, rule := range rules {
		switch {
		case i >= len(rulings):
			unjudged = append(unjudged, fmt.Sprintf("%q", rule))
		case !rulings[i].Kept:
			broken = append(broken, fmt.Sprintf("The text breaks the rule %q: %s", rule, rulings[i].Reason))
		}
	}
	return append(listed(v1alpha1.CheckRules, "%s", broken, " "), listed(v1alpha1.CheckJudged, "No critic has judged the rule %s.", unjudged, ", ")...)
}

// Conflict says why no text could meet checks. It is empty if one could.
func Conflict(checks v1alpha1.Constraints) v1alpha1.Note {
	banned := make([]phrasing, len(checks.MustNotInclude))
	for i, phrase := range checks.MustNotInclude {
		banned[i] = phrasingOf(string(phrase))
	}
	for _, required := range checks.MustInclude {
		if i := slices.IndexFunc(banned, phrasingOf(string(required)).contains); i >= 0 {
			return v1alpha1.Notef("mustInclude %q conflicts with mustNotInclude %q.", required, checks.MustNotInclude[i])
		}
		if limit := checks.Length.Max; limit > 0 && Words(string(required)) > limit {
			return v1alpha1.Notef("mustInclude %q is longer than length.max, %d words.", required, limit)
		}
	}
	return ""
}

func phrases(check v1alpha1.Check, format string, list []v1alpha1.Phrase, fails func(phrasing) bool) []v1alpha1.Fault {
	var failed []string
	for _, phrase := range list {
		if fails(phrasingOf(string(phrase))) {
			failed = append(failed, fmt.Sprintf("%q", phrase))
		}
	}
	return listed(check, format, failed, ", ")
}

func listed(check v1alpha1.Check, format string, items []string, separator string) []v1alpha1.Fault {
	if len(items) == 0 {
		return nil
	}
	return []v1alpha1.Fault{{Check: check, By: int32(len(items)), Note: v1alpha1.Notef(format, strings.Join(items, separator))}} //nolint:gosec // The schema bounds the lists.
}

func length(words int32, bounds v1alpha1.Length) []v1alpha1.Fault {
	switch {
	case words < bounds.Min:
		return []v1alpha1.Fault{{Check: v1alpha1.CheckMinLength, By: bounds.Min - words,
			Note: v1alpha1.Notef("The text has %d words and needs at least %d.", words, bounds.Min)}}
	case bounds.Max > 0 && words > bounds.Max:
		return []v1alpha1.Fault{{Check: v1alpha1.CheckMaxLength, By: words - bounds.Max,
			Note: v1alpha1.Notef("The text has %d words and may have at most %d.", words, bounds.Max)}}
	}
	return nil
}
