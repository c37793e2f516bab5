package agent

import (
	"math/rand/v2"
	"strings"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/passage"
	"ramify.dev/ramify/internal/protocol"
)

func TestSelectionFitsAndSaysWhatItLeavesOut(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var blocks []block
		var everything string
		for range dice.IntN(6) {
			text := strings.Repeat("A sentence of 几个 words.\n\n", 1+dice.IntN(150))
			blocks, everything = append(blocks, proseBlock("b", "text", "", text, need(dice.IntN(5)))), everything+text
		}
		room := dice.IntN(4000)
		chosen := fit(blocks, room)
		prompt, manifest := strings.Join(chosen.turns[:], ""), chosen.manifest
		cut := strings.Count(prompt, "A sentence") < strings.Count(everything, "A sentence")
		if passage.Tokens(prompt) > room+passage.Tokens(omission+leftOut) || cut != strings.Contains(prompt, leftOut) ||
			cut != (len(manifest.InPart)+len(manifest.LeftOut) > 0) || len(manifest.Whole)+len(manifest.InPart)+len(manifest.LeftOut) != len(blocks) {
			t.Fatalf("room for %d tokens gave %d, with the manifest %+v", room, passage.Tokens(prompt), manifest)
		}
	}
}

// BenchmarkSelection fits the largest sources that an intent can have into a small window.
func BenchmarkSelection(b *testing.B) {
	a := &agent{input: &protocol.Input{Brief: v1alpha1.Brief{Sources: []v1alpha1.Source{{Text: strings.Repeat("The moon pulls. 月亮牵引海水。\n", 2500)}}}}}
	for b.Loop() {
		fit(a.sourceBlocks("Why the moon pulls"), 4000)
	}
}
