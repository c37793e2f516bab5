package evidence

import (
	"regexp"
	"slices"
	"strings"

	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/source"
)

var name = regexp.MustCompile(`\p{Lu}[\p{L}\d'’-]+(?: (?:of |de |the )?\p{Lu}[\p{L}\d'’-]+)*|《[^》]+》`)

// namesIn lists what a text capitalises, once each.
func namesIn(text string) (names []string) {
	for _, found := range name.FindAllString(text, -1) {
		if found = passage.WithoutFillers(found); found != "" && !slices.Contains(names, found) {
			names = append(names, found)
		}
	}
	return names
}

// FollowUp is the query that a passage leads to: what it leaves open of a question,
// and the names that it brings in. So one fact leads to the next without a model.
func FollowUp(question string, found source.Passage) string {
	const mostNames = 12
	covered, asked := termsOf(found.Searchable()), termsOf(question)
	open := slices.DeleteFunc(strings.Fields(passage.WithoutFillers(question)), func(word string) bool { return termsOf(word).shareIn(covered) == 100 })
	names := slices.DeleteFunc(namesIn(found.Source.Title+"\n"+found.Text), func(name string) bool { return termsOf(name).shareIn(asked) == 100 })
	if len(names) == 0 {
		return ""
	}
	return strings.Join(append(open, names[:min(len(names), mostNames)]...), " ")
}
