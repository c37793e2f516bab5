package source

import (
	"slices"
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
)

func infoOf(id ID, text string) Info {
	return Document{ID: id, Parts: []Part{{Text: text}}}.Passages()[0].Source
}

func TestCopies(t *testing.T) {
	const text = "The harbour froze in the winter of that year, and for six weeks no boat left it. Bread came over the ice on sledges, and the school was closed."
	for other, want := range map[string]bool{
		strings.ToUpper(strings.ReplaceAll(text, " ", "\r\n")):                                            true,
		"From our correspondent. " + text + " Subscribe today.":                                           true,
		"The harbour froze in the winter of that year. Historians doubt that it kept any boat at anchor.": false,
	} {
		if got := infoOf("a", text).IsCopyOf(infoOf("b", other)); got != want {
			t.Errorf("%q: got %t", other, got)
		}
	}
}

func TestTrustFollowsFromTheHost(t *testing.T) {
	for id, want := range map[ID]v1alpha1.Level{
		"notes.md": v1alpha1.Medium, "https://data.example.gov/a": v1alpha1.High, "https://gov.example.org/a.gov": v1alpha1.Low, "https://notarxiv.org/": v1alpha1.Low,
	} {
		if got := StandingOf(id).Trust; got != want {
			t.Errorf("%s: got %s, want %s", id, got, want)
		}
	}
}

func TestFilter(t *testing.T) {
	page := StandingOf("https://blog.example.org/a")
	page.Date = "2024-03"
	for name, tc := range map[string]struct {
		filter Filter
		want   bool
	}{
		"none":                   {want: true},
		"a day of its month":     {Filter{Selection: v1alpha1.Selection{Since: "2024-03-20", Until: "2024"}}, true},
		"a later month":          {filter: Filter{Selection: v1alpha1.Selection{Since: "2024-04"}}},
		"its domain":             {filter: Filter{Policy: v1alpha1.EvidencePolicy{ExcludePublishers: []string{"Example.org"}}}},
		"a domain that is alike": {Filter{Policy: v1alpha1.EvidencePolicy{ExcludePublishers: []string{"ample.org"}}}, true},
		"another type":           {filter: Filter{Policy: v1alpha1.EvidencePolicy{Types: []v1alpha1.SourceType{v1alpha1.Paper}}}},
	} {
		if got := tc.filter.Admits(page); got != tc.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAddresses(t *testing.T) {
	got := Addresses("See (https://Example.org:443/a_(b)?utm_source=x&id=7#top), or http://example.org。")
	if len(got) != 2 || Canonical(got[0]) != "https://example.org/a_(b)?id=7" || Canonical(got[1]) != "http://example.org/" {
		t.Errorf("got %q", got)
	}
}

func TestAddressesBeyondASCII(t *testing.T) {
	got := Addresses("'https://a.org/L'Aigle' https://a.org/Köln 见https://a.org/wiki/三峡大坝，和https://a.org/b的内容")
	if want := []string{"https://a.org/L'Aigle", "https://a.org/Köln", "https://a.org/wiki/三峡大坝", "https://a.org/b"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
