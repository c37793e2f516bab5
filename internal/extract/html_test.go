package extract

import (
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
)

func TestHTML(t *testing.T) {
	reads := func(contentType, page, want string) readCase {
		return readCase{file: served("a.html", contentType, page), want: document("a.html", "", plain(want))}
	}
	long := strings.TrimSpace(strings.Repeat("Revenue grew by a tenth, and costs fell. ", 60))
	check(t, map[string]readCase{
		"an article loses its surroundings": {
			file: named("a.html", `<title>A good year for the north</title><meta property="og:site_name" content="The Post">
				<meta property="article:published_time" content="2024-03-15T23:00:00-05:00"><meta name="trust" content="High">
				<nav><a href="/">Home</a></nav><article><p>`+long+`</p><h2>Costs</h2><p>Down <a href="x">again</a>.</p><p>`+long+`</p></article>
				<footer>Imprint</footer><script>track()</script>`),
			want: from(v1alpha1.Provenance{Date: "2024-03-15", Publisher: "The Post"},
				document("a.html", "A good year for the north", plain(long), section("Costs", "Costs\n\nDown again.\n\n"+long))),
		},
		"a short page":               reads("", "Closed today.", "Closed today."),
		"a page of only a footer":    reads("", "<footer>Closed today.</footer>", "Closed today."),
		"a table with a header":      reads("", "<table><tr><th>Region<th>Sales<tr><td>North<td>5</table>", "Region: North; Sales: 5"),
		"a table of names":           reads("", "<table><tr><th>Name<td>Acme<tr><th>Staff<td>5</table>", "Name | Acme\nStaff | 5"),
		"a table with merged cells":  reads("", "<table><tr><th>Region<th>Sales<tr><td rowspan=2>North<td>5<tr><td>6</table>", "Region | Sales\nNorth | 5\n6"),
		"a table that lays out text": reads("", "<table><tr><td><p>"+long+"<p>"+long+"<td><p>"+long+"</table>", long+"\n\n"+long+"\n\n"+long),
		"numbers keep their meaning": reads("", "<p>10<sup>6</sup> on the 1<sup>st</sup>, <del>5</del>6</p>", "10^6 on the 1st, ~~5~~6"),
		"a charset in the header":    reads("text/html; charset=gbk", encoded(t, gbk, "<p>收入增长"), "收入增长"),
		"a charset in a meta tag":    reads("text/html", encoded(t, gbk, `<meta charset="gb2312"><p>收入增长`), "收入增长"),
		"declared Windows-1252":      reads("", "<meta charset=windows-1252><p>caf\xe9", "café"),
		"UTF-16 with a mark":         reads("", encoded(t, utf16LE, "<p>收入增长"), "收入增长"),
		"UTF-8 after much ASCII":     reads("", "<!--"+long+"--><p>收入增长", "收入增长"),
		"no charset is guessed":      {file: named("a.html", encoded(t, gbk, "<p>收入增长")), unread: []string{"save it as UTF-8"}},
		"a page drawn by a script":   {file: named("a.html", "<div id=app></div><script>draw()</script>"), unread: []string{"no text"}},
		"too many tags":              {file: named("a.html", strings.Repeat("<p>", maxElements+1)), unread: []string{"tags, lines or cells"}},
		"endless nesting":            {file: named("a.html", strings.Repeat("<div>", 10_000)), unread: []string{"cannot be parsed"}},
	})
}
