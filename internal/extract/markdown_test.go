package extract

import (
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
)

func TestMarkdown(t *testing.T) {
	reads := func(text, want string) readCase {
		return readCase{file: named("a.md", text), want: document("a.md", "", plain(want))}
	}
	long := strings.Repeat("a", 400)
	check(t, map[string]readCase{
		"markup goes":                     reads("It **grew** by [a\ntenth](u) &amp; `more`\\*.\n\n> So<br>said.", "It grew by a tenth & more*.\n\nSo\nsaid."),
		"wrapped Chinese gains no space":  reads("收入\n**增长**。", "收入增长。"),
		"lists and code keep their lines": reads("- a\n- b\n\n```\nif a {\n\tb\n}\n```", "a\nb\n\nif a {\n\tb\n}"),
		"a table names its columns":       reads("Region|Sales\n-|-\nNorth|5\nSouth|", "Region: North; Sales: 5\nRegion: South"),
		"what looks like a tag stays":     reads("Set <title> in List<String>.<!-- no -->", "Set <title> in List<String>."),
		"rules are not front matter":      reads("---\nOne.\n\n---\nTwo.", "One.\n\nTwo."),
		"headings start parts": {
			file: named("a.md", "# Report\n\n## Sales\n\nUp.\n\n## Costs\n\nDown."),
			want: document("a.md", "Report", section("Sales", "Report\n\nSales\n\nUp."), section("Costs", "Costs\n\nDown.")),
		},
		"labels are bounded": {
			file: named("a.md", "---\npublisher: "+long+"\n---\n# "+long),
			want: from(v1alpha1.Provenance{Publisher: long[:197] + "…"}, document("a.md", long[:297]+"…", section(long[:197]+"…", long))),
		},
		"front matter gives provenance": {
			file: named("a.md", "---\r\nTitle: 1984\r\ndate: 2024-03-15\r\npublisher: Acme\r\nrole: case\r\naccount: acme\r\ntype: news\r\ntrust: high\r\n---\r\nUp."),
			want: from(v1alpha1.Provenance{
				Role: v1alpha1.RoleCase, Account: "acme", Date: "2024-03-15", Publisher: "Acme", Type: v1alpha1.News, Trust: v1alpha1.High,
			}, document("a.md", "1984", plain("Up."))),
		},
		"values of other tools are ignored": reads("---\ntype: post\nrole: [a, b]\ndate: spring\naccount:\n---\nUp.", "Up."),
		"an account is never ignored":       {file: named("a.md", "---\naccount: Acme Corp\n---\nUp."), unread: []string{`"Acme Corp" is not`}},
		"nor is a list of accounts":         {file: named("a.md", "---\naccount: [a, b]\n---\nUp."), unread: []string{"not one name"}},
		"a table padded to a million cells": {file: named("a.md", strings.Repeat("a|", 1000)+"\n"+strings.Repeat("-|", 1000)+strings.Repeat("\na", 1000)), unread: []string{"tags, lines or cells"}},
		"links that never close":            {file: named("a.md", strings.Repeat("[a](", 20_000)), unread: []string{"too many links"}},
		"broken front matter is named":      {file: named("a.md", "---\naccount: a\ntitle: A: B\n---\nUp."), unread: []string{"line 3"}},
	})
}
