// Package quality compares work by its scores, without boiling them down to one too soon.
package quality

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

// Compare orders two vectors by the sum of the scores that both have, the
// better last. Cost is left out: it is spent, whichever is chosen.
func Compare(a, b v1alpha1.Quality) int {
	var lead v1alpha1.Score
	for _, dimension := range v1alpha1.Dimensions {
		if x, y := a.Of(dimension), b.Of(dimension); x > 0 && y > 0 && dimension != v1alpha1.CostEfficiency {
			lead += x - y
		}
	}
	return cmp.Compare(lead, 0)
}

// Dominates reports whether a is better than b, and behind it on no score that both have.
func Dominates(a, b v1alpha1.Quality) bool {
	return Compare(a, b) > 0 && !slices.ContainsFunc(v1alpha1.Dimensions, func(dimension v1alpha1.Dimension) bool {
		return a.Of(dimension) > 0 && a.Of(dimension) < b.Of(dimension)
	})
}

// Front returns the Pareto set of candidates, in their order.
func Front[T any](candidates []T, scores func(T) v1alpha1.Quality) []T {
	front := slices.DeleteFunc(slices.Clone(candidates), func(candidate T) bool {
		return slices.ContainsFunc(candidates, func(rival T) bool { return Dominates(scores(rival), scores(candidate)) })
	})
	if len(front) == 0 { // Vectors that score different dimensions can beat each other in a ring.
		return slices.Clone(candidates)
	}
	return front
}

// CostEfficiency scores the tokens that went into each word: 5 for up to 5, and a point less for each doubling.
func CostEfficiency(tokens int64, words int32) v1alpha1.Score {
	score := v1alpha1.TopScore
	for allowed := 5 * int64(max(words, 1)); tokens > allowed && score > 1; allowed *= 2 {
		score--
	}
	return score
}
