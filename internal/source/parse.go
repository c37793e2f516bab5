package source

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
)

// Parse returns the one of choices that text names, whatever its case. Empty text is none.
func Parse[T ~string](text string, choices []T) (T, error) {
	text = strings.TrimSpace(text)
	if i := slices.IndexFunc(choices, func(choice T) bool { return strings.EqualFold(string(choice), text) }); i >= 0 {
		return choices[i], nil
	} else if text != "" {
		return "", fmt.Errorf("%q is not one of %v", text, choices)
	}
	return "", nil
}

// Levels are the degrees of trust, lowest first.
var Levels = []v1alpha1.Level{v1alpha1.Low, v1alpha1.Medium, v1alpha1.High}

var isoDate = regexp.MustCompile(`^(\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?)(?:[T ]\d\d:.*)?$`)

// ParseDate reads a year, a month, a day or a timestamp, written as ISO 8601 has it. Empty text is none.
func ParseDate(text string) (v1alpha1.Date, error) {
	text = strings.TrimSpace(text)
	if match := isoDate.FindStringSubmatch(text); match != nil {
		return v1alpha1.Date(match[1]), nil
	} else if text != "" {
		return "", fmt.Errorf("%q is not a date such as 2024, 2024-03 or 2024-03-15", text)
	}
	return "", nil
}
