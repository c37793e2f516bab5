// Package validate holds the hard validators: what code can tell about a text.
package validate

import (
	"fmt"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
)

// Standard is all that code holds a text to.
type Standard struct {
	Terms v1alpha1.Terms
	// Banned are the account's phrases.
	Banned []v1alpha1.Phrase
	// Examples are what it must not copy.
	Examples []v1alpha1.Example
}

// Text returns the checks that a text fails, one Fault to a check. shown is what
// goes with the text and is not part of its length, such as a video's captions.
func (s Standard) Text(text string, shown ...string) []v1alpha1.Fault {
	checks := s.Terms.Checks
	all := strings.Join(append([]string{text}, shown...), "\n|\n")
	words, wording := Words(text), phrasingOf(all)
	if s.Terms.Format == v1alpha1.Video || checks.Duration != (v1alpha1.Duration{}) {
		words = Words(Spoken(text))
	}
	if words == 0 {
		return []v1alpha1.Fault{{Check: v1alpha1.CheckFinished, By: 1, Note: "The text is empty."}}
	}
	return slices.Concat(
		language(text, s.Terms.Language),
		phrases(v1alpha1.CheckMustInclude, "The text must include %s.", checks.MustInclude,
			func(phrase string) bool { return !wording.contains(phrasingOf(phrase)) }),
		s.forbiddenIn(all, wording),
		length(words, checks),
		copied(wording, s.Examples, checks.MustInclude),
	)
}

// Forbids reports whether text holds a forbidden phrase.
func (s Standard) Forbids(text string) bool { return len(s.ForbiddenIn(text)) > 0 }

// ForbiddenIn is the fault of a text that holds one.
func (s Standard) ForbiddenIn(text string) []v1alpha1.Fault {
	return s.forbiddenIn(text, phrasingOf(text))
}

func (s Standard) forbiddenIn(text string, wording phrasing) []v1alpha1.Fault {
	forbidden := s.Forbidden()
	if len(forbidden) == 0 {
		return nil
	}
	closedUp := closedUpPhrasingOf(text)
	return phrases(v1alpha1.CheckMustNotInclude, "The text must not include %s.", forbidden, func(phrase string) bool {
		return wording.contains(phrasingOf(phrase)) || closedUp.contains(closedUpPhrasingOf(phrase))
	})
}

// Forbidden lists the phrases of the contract and of the account.
func (s Standard) Forbidden() []v1alpha1.Phrase {
	return slices.Concat(s.Terms.Checks.MustNotInclude, s.Banned)
}

// Missing lists the required phrases that text lacks.
func (s Standard) Missing(text string) []v1alpha1.Phrase {
	wording := phrasingOf(text)
	return slices.DeleteFunc(slices.Clone(s.Terms.Checks.MustInclude), func(phrase v1alpha1.Phrase) bool { return wording.contains(phrasingOf(string(phrase))) })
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

// Conflict says why no text could meet the standard. It is empty if one could.
func (s Standard) Conflict() v1alpha1.Note {
	checks, bounds, forbidden := s.Terms.Checks, Bounds(s.Terms.Checks), s.Forbidden()
	if bounds.Max > 0 && bounds.Min > bounds.Max {
		return v1alpha1.Notef("length and duration conflict: together they ask for at least %d words and at most %d.", bounds.Min, bounds.Max)
	}
	banned := make([]phrasing, len(forbidden))
	for i, phrase := range forbidden {
		banned[i] = phrasingOf(string(phrase))
	}
	for _, required := range checks.MustInclude {
		switch i := slices.IndexFunc(banned, phrasingOf(string(required)).contains); {
		case i >= len(checks.MustNotInclude):
			return v1alpha1.Notef("mustInclude %q conflicts with the account's banned phrase %q.", required, forbidden[i])
		case i >= 0:
			return v1alpha1.Notef("mustInclude %q conflicts with mustNotInclude %q.", required, forbidden[i])
		case bounds.Max > 0 && Words(string(required)) > bounds.Max:
			return v1alpha1.Notef("mustInclude %q is longer than the most allowed, %d words.", required, bounds.Max)
		}
	}
	return ""
}

func phrases(check v1alpha1.Check, format string, list []v1alpha1.Phrase, fails func(phrase string) bool) []v1alpha1.Fault {
	var failed []string
	for _, phrase := range list {
		if fails(string(phrase)) {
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
