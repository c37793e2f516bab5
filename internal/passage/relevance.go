package passage

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"ramify.dev/ramify/internal/validate"
)

const saturation, lengthWeight = 1.2, 0.75

// MaxWeight is more than Weight ever gives.
const MaxWeight = saturation + 1

// BM25 scores terms within a collection of some number of passages and of terms.
type BM25 struct{ Passages, Terms float64 }

// Rarity is the worth of a term that some passages hold.
func (c BM25) Rarity(holders float64) float64 {
	return math.Log(1 + (c.Passages-holders+0.5)/(holders+0.5))
}

// Weight is how much a passage of some length is about a term that it has count times.
func (c BM25) Weight(count, length float64) float64 {
	return count * MaxWeight / (count + saturation*(1-lengthWeight+lengthWeight*length*c.Passages/c.Terms))
}

// Relevance scores each passage against a query by BM25. Zero means that they share no term.
func Relevance(passages []string, query string) []float64 {
	counts, lengths := make([]map[string]float64, len(passages)), make([]float64, len(passages))
	asked, holders, collection := slices.Compact(slices.Sorted(slices.Values(terms(query)))), map[string]float64{}, BM25{Passages: float64(len(passages))}
	for i, passage := range passages {
		counts[i] = map[string]float64{}
		for _, term := range terms(passage) {
			if _, isAsked := slices.BinarySearch(asked, term); isAsked {
				if counts[i][term]++; counts[i][term] == 1 {
					holders[term]++
				}
			}
			lengths[i]++
			collection.Terms++
		}
	}
	scores := make([]float64, len(passages))
	for _, term := range asked {
		rarity := collection.Rarity(holders[term])
		for i := 0; holders[term] > 0 && i < len(passages); i++ {
			scores[i] += rarity * collection.Weight(counts[i][term], lengths[i])
		}
	}
	return scores
}

// terms adds pairs of neighbours to the words, since one CJK character says little.
func terms(text string) []string {
	words := validate.Wording(text)
	for i := range len(words) - 1 {
		words = append(words, words[i]+" "+words[i+1])
	}
	return words
}

// fillers are the English words that say nothing of a topic, in order.
var fillers = slices.Sorted(strings.FieldsSeq(`a about also an and any are as at be been but by did do does for from had has have he her him his how
	in into is it its of on or s she so some such than that the their them then there these they this those to was were what when where which while
	who whom whose why with would`))

// IsFiller reports whether a word in lower case says nothing of a topic.
func IsFiller(word string) bool {
	_, found := slices.BinarySearch(fillers, word)
	return found
}

// WithoutFillers is text less those words. One in capitals, such as WHO or IT, stays.
func WithoutFillers(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		word = strings.TrimFunc(word, unicode.IsPunct)
		return IsFiller(strings.ToLower(word)) && (len(word) == 1 || word != strings.ToUpper(word))
	}), " ")
}
