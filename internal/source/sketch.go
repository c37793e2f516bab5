package source

import (
	"slices"
	"unicode"
)

const (
	sketchSize = 16
	// shingleLength is how many letters make a stretch that two texts do not share by chance.
	shingleLength = 16
)

// Sketch is the smallest hashes of a text's overlapping stretches of letters.
// Copies share most of them, whatever their case, punctuation and layout.
type Sketch []uint32

func sketchOf(parts []Part) (sketch Sketch) {
	const spread = 0x9E3779B97F4A7C15
	var window uint64 // Each letter is shifted out after shingleLength others.
	letters := 0
	for _, part := range parts {
		for _, r := range part.Text {
			if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				continue
			}
			window = window<<(64/shingleLength) + uint64(unicode.ToLower(r))*spread //nolint:gosec // A letter is not negative.
			hash := uint32((window ^ window>>29) * spread >> 32)
			if letters++; letters < shingleLength || len(sketch) == sketchSize && hash >= sketch[sketchSize-1] {
				continue
			}
			if at, known := slices.BinarySearch(sketch, hash); !known {
				sketch = slices.Insert(sketch[:min(len(sketch), sketchSize-1)], at, hash)
			}
		}
	}
	return sketch
}

// IsCopyOf reports whether two documents are one text.
func (i Info) IsCopyOf(other Info) bool {
	shared := 0
	for _, hash := range i.Sketch {
		if slices.Contains(other.Sketch, hash) {
			shared++
		}
	}
	return i.ID == other.ID || 3*shared > 2*min(len(i.Sketch), len(other.Sketch))
}
