// Package budget is the arithmetic of escrow: a holder debits a lease when it
// grants it, and takes back the unspent part only when the lease is settled.
package budget

import (
	"math"
	"math/bits"

	"ramify.dev/ramify/api/v1alpha1"
)

// Resources is an amount of everything that a run can use up.
type Resources = v1alpha1.Resources

// Add returns a + b.
func Add(a, b Resources) Resources { return zip(a, b, func(x, y int64) int64 { return x + y }) }

// Sub returns a - b.
func Sub(a, b Resources) Resources { return zip(a, b, func(x, y int64) int64 { return x - y }) }

// Min returns the lesser of a and b in each dimension.
func Min(a, b Resources) Resources { return zip(a, b, func(x, y int64) int64 { return min(x, y) }) }

// Max returns the greater of a and b in each dimension.
func Max(a, b Resources) Resources { return zip(a, b, func(x, y int64) int64 { return max(x, y) }) }

// Times returns n times r.
func Times(r Resources, n int64) Resources {
	return zip(r, r, func(x, _ int64) int64 { return x * n })
}

// Covers reports whether have is at least need in every dimension.
func Covers(have, need Resources) bool { return Max(have, need) == have }

// Share returns part/whole of r, rounded down and never negative. part must not exceed whole.
func Share(r Resources, part, whole int64) Resources {
	return zip(r, r, func(x, _ int64) int64 { return scale(max(x, 0), part, whole) })
}

// Fits returns how many times unit goes into have.
func Fits(have, unit Resources) int64 {
	times := zip(have, unit, func(x, y int64) int64 {
		switch {
		case x < y:
			return 0
		case y == 0:
			return math.MaxInt64
		}
		return x / y
	})
	return min(times.Tokens, times.CostMicros, times.ToolCalls, times.Nodes)
}

// scale returns x*part/whole for non-negative arguments, without overflow in the product.
func scale(x, part, whole int64) int64 {
	high, low := bits.Mul64(uint64(x), uint64(part))    //nolint:gosec // Not negative.
	quotient, _ := bits.Div64(high, low, uint64(whole)) //nolint:gosec // Not negative.
	return int64(quotient)                              //nolint:gosec // At most x.
}

func zip(a, b Resources, combine func(x, y int64) int64) Resources {
	return Resources{
		Tokens:     combine(a.Tokens, b.Tokens),
		CostMicros: combine(a.CostMicros, b.CostMicros),
		ToolCalls:  combine(a.ToolCalls, b.ToolCalls),
		Nodes:      combine(a.Nodes, b.Nodes),
	}
}
