package agent

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/internal/piece"
)

func TestSentenceCutsSpareEachOpeningAndTheEnd(t *testing.T) {
	for text, want := range map[string][]string{
		"Why? It pulls. Twice.\n\nLook. Wait. Go.": {"Why? It pulls. Twice.\n\nLook. Go.", "Why? It pulls.\n\nLook. Wait. Go.", "Why? Twice.\n\nLook. Wait. Go."},
		"为什么？月亮在拉。去看看吧。":                           {"为什么？去看看吧。"},
		"Why?\n\nLook. Go.":                        nil,
	} {
		var got []string
		for _, c := range sentenceCuts(piece.Paragraphs(text)) {
			got = append(got, piece.Piece{Paragraphs: c.rest}.Prose())
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}
