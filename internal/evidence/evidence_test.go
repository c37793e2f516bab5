package evidence

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ramify.dev/ramify/internal/source"
)

func found(id source.ID, text string) Find {
	passages := source.Document{ID: id, Parts: []source.Part{{Text: text}}}.Passages()
	return Retrieved{Retrieval: Retrieval{At: "2027-01-01T00:00:00Z", Passages: passages}, Digest: "stored"}.Finds()[0]
}

// boardOf quotes each text whole, as a source of its own.
func boardOf(t *testing.T, texts ...string) *Board {
	t.Helper()
	board := &Board{}
	for i, text := range texts {
		quote, ok := found(source.ID(fmt.Sprint("source", i)), text).Quote(text)
		if !ok {
			t.Fatalf("%q cannot be quoted", text)
		}
		board.Add(quote)
	}
	board.Settle()
	return board
}

func TestCodeAudit(t *testing.T) {
	for _, tc := range []struct {
		quote, statement string
		want             Flaw
	}{
		{"The dam cost 1.2 million pounds.", "The dam cost 1,200,000 pounds.", ""},
		{"The dam cost 1.2 million pounds.", "The dam cost 1.2 billion pounds.", StrayFigure},
		{"The dam cost 1.2 million pounds.", "The dam cost 12 million pounds.", StrayFigure},
		{"dam: Alder; cost in million: 4.2", "The dam cost 4.2 million.", ""},
		{"The dam has twenty-five gates.", "The dam has 25 gates.", ""},
		{"The dam has 3 gates now.", "The dam has four gates.", StrayFigure},
		{"The dam has 1932 gates.", "The dam has 193 gates.", StrayFigure},
		{"大坝总投资为３１亿元。", "大坝总投资三十一亿元。", ""},
		{"大坝总投资为31亿元。", "大坝总投资31万元。", StrayFigure},
		{"大坝的流量下降了12%。", "大坝流量下降了百分之十二。", ""},
		{"The dam cost 310 million dollars.", "大坝耗资3.1亿美元。", ""},
		{"Le barrage a coûté 1,5 million.", "Le barrage a coûté 1,5 million au total.", ""},
		{"The mayor called the dam a marvel.", `The mayor called the dam “a marvel”.`, ""},
		{"The mayor called the dam a marvel.", `The mayor called the dam “a disaster”.`, StrayQuotation},
		{"The mayor opened the dam today.", "The dam was opened by the mayor of Lisbon.", StrayName},
		{"Der Bürgermeister eröffnete heute den Damm.", "Der Bürgermeister eröffnete das Bauwerk.", ""},
		{"The drug stabilizes the protein.", "The drug destabilizes the protein.", Reversed},
		{"Traffic fell after the dam opened.", "Traffic increased after the dam opened.", Reversed},
		{"Traffic fell after the dam opened.", "Traffic did not rise after the dam opened.", ""},
		{"Traffic fell after the dam opened.", "Penguins are fond of herring.", OffTopic},
	} {
		board := boardOf(t, tc.quote)
		if got := board.CodeFlaw(Statement{Text: tc.statement, Cites: []ID{board.Evidence[0].ID}}); got != tc.want {
			t.Errorf("%q from %q: got %q, want %q", tc.statement, tc.quote, got, tc.want)
		}
	}
}

func TestMarksAreReadWhereverWritersPutThem(t *testing.T) {
	quotes := []Evidence{{ID: "a"}, {ID: "b"}, {ID: "c"}}
	for markdown, want := range map[string]string{
		"One [1]. Two.[2][3] Three. [1, 3]":      "One.[a] Two.[b c] Three.[a c]",
		"One [1-3]. Two [E2]. Three [7].":        "One.[a b c] Two.[b] Three.[7]",
		"一句【1】。二句。[2]三句[推断]。":                    "一句。[a] 二句。[b] 三句。[]",
		"[2] One, said Dr. Lee.\n- **Two** [3]":  "One, said Dr. Lee.[b] Two[c]",
		"## Costs\n## The dam burst last year.":  "The dam burst last year.[]",
		"| A | B |\n|-|-|\n| x | 1 [2] |":        "A: x; B: 1[b]",
		"One [1].\n\n**Sources:**\n[1] A paper.": "One.[a]",
	} {
		var got []string
		for _, statement := range (&Report{Blocks: ParseBlocks(markdown, quotes)}).Statements() {
			got = append(got, fmt.Sprintf("%s%v", statement.Text, statement.Cites))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", markdown, got, want)
		}
	}
}

func TestOnlyWordsOfThePassageCanBeQuoted(t *testing.T) {
	passage := found("a", "A title\n\nThe dam opened in spring. Yes. It leaks a little now.")
	if got, want := passage.Sentences(), []string{"The dam opened in spring. ", "Yes. It leaks a little now."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for excerpt, want := range map[string]bool{"The dam opened in spring.": true, "dam": false, "The dam opened in autumn.": false, "": false} {
		if _, ok := passage.Quote(excerpt); ok != want {
			t.Errorf("%q: got %t", excerpt, ok)
		}
	}
}

func TestConflictsThatCodeCanSee(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		want bool
	}{
		{"The Alder dam opened to visitors in 1932.", "The Alder dam opened to visitors in 1934.", true},
		{"青溪大坝的建设总投资为31亿元。", "青溪大坝的建设总投资为38亿元。", true},
		{"The Alder dam opened to visitors in 1932.", "The Birch dam opened to visitors in 1934.", false},
		{"In 2020 the Alder dam had 500 visitors.", "In 2021 the Alder dam had 700 visitors.", false},
	} {
		board := boardOf(t, tc.a, tc.b)
		for _, pair := range board.Comparisons() {
			board.Rule(pair.Pair, pair.Known)
		}
		if disputes := board.Disputes(); len(disputes) == 1 != tc.want || len(board.Evidence) != 2 || len(board.Comparisons()) > 0 {
			t.Errorf("%q and %q: %+v", tc.a, tc.b, disputes)
		}
	}
}

func TestMergingIsIdempotentAndDropsDuplicates(t *testing.T) {
	const first, second = "The dam opened in spring. ", "It leaks a little now."
	passage, findings := found("a", first+second), &Board{}
	for _, excerpt := range []string{first + second, first} {
		quote, _ := passage.Quote(excerpt)
		findings.Evidence = append(findings.Evidence, quote)
	}
	findings.Memory.Questions = []Question{{Text: "When?", Ranked: []source.Key{passage.Key()}}}
	board := &Board{}
	board.Memory.Ask("When?", "")
	board.Merge(findings)
	once := BoardFormat.Encode(*board)
	if board.Merge(findings); BoardFormat.Encode(*board).Digest != once.Digest || len(board.Evidence) != 1 || board.Evidence[0].Confidence != 100 {
		t.Errorf("once: %s\ntwice: %+v", once.Bytes, board)
	}
}

func TestStatedClaim(t *testing.T) {
	for request, want := range map[string]string{
		`Check this claim: "Dams cure the cold."`:  "Dams cure the cold.",
		"请核实这一说法：大坝建于明朝初年。":                        "大坝建于明朝初年。",
		"Report on the dam: what it cost to build": "",
		"Verify: who built the dam at Alder?":      "",
	} {
		if got := StatedClaim(request); got != want {
			t.Errorf("%q: got %q, want %q", request, got, want)
		}
	}
}

func TestUncitedSentenceIsGivenOnlyAQuoteThatSaysIt(t *testing.T) {
	board := boardOf(t, "The Alder Valley dam opened in spring.")
	board.Evidence[0].Source.Title = "Alder Valley dam review"
	for sentence, want := range map[string]int{"The dam opened in the spring.": 1, "The Alder Valley dam had mixed reviews.": 0, "The dam opened in spring 1932.": 0} {
		if got := board.Mend(Statement{Text: sentence}, NewMatcher(board.Evidence)); len(got.Cites) != want {
			t.Errorf("%q is given %v", sentence, got.Cites)
		}
	}
}
