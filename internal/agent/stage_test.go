package agent

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/internal/piece"
)

func TestLongParagraphIsCutIntoShotsBetweenSentences(t *testing.T) {
	const sentence = "The moon pulls on the sea and the sea follows it. " // Eleven words.
	staged := piece.Paragraph{Text: strings.Repeat(sentence, 5) + "Yes.", Visual: "The moon."}
	got := inShots([]piece.Paragraph{{Text: "[Waves.]"}, {Text: strings.Repeat(sentence, 6)}, staged}, 150)

	sentences := func(n int) piece.Paragraph {
		return piece.Paragraph{Text: strings.TrimSpace(strings.Repeat(sentence, n))}
	}
	if diff := cmp.Diff([]piece.Paragraph{sentences(1), sentences(3), sentences(2), staged}, got); diff != "" {
		t.Errorf("shots (-want +got):\n%s", diff)
	}
}
