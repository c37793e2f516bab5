package budget

import "ramify.dev/ramify/api/v1alpha1"

// Balance is one holder's books.
type Balance = v1alpha1.Balance

// Grant sets the holder's lifetime total. What is already committed stays granted.
func Grant(b Balance, total Resources) Balance {
	b.Granted = Max(total, Add(b.Spent, b.Leased))
	return refreshed(b)
}

// Lease moves amount from free to leased.
func Lease(b Balance, amount Resources) Balance {
	b.Leased = Add(b.Leased, amount)
	return refreshed(b)
}

// Settle ends a lease of which spent was used. An overrun comes out of free.
func Settle(b Balance, lease, spent Resources) Balance {
	b.Leased = Sub(b.Leased, lease)
	b.Spent = Add(b.Spent, spent)
	return refreshed(b)
}

func refreshed(b Balance) Balance {
	b.Free = Sub(b.Granted, Add(b.Spent, b.Leased))
	return b
}

// Claim is a request for a part of a pool.
type Claim struct {
	Minimum Resources
	Weight  int64
}

// Split gives each claim its minimum, and divides the rest of the pool by
// weight. It reports false if the pool does not cover the minimums.
func Split(pool Resources, claims []Claim) ([]Resources, bool) {
	var weights int64
	for _, claim := range claims {
		pool = Sub(pool, claim.Minimum)
		weights += claim.Weight
	}
	if !Covers(pool, Resources{}) {
		return nil, false
	}
	shares := make([]Resources, len(claims))
	for i, claim := range claims {
		// Dividing what is left, claim by claim, loses nothing to rounding.
		extra := Share(pool, claim.Weight, weights)
		shares[i] = Add(claim.Minimum, extra)
		pool, weights = Sub(pool, extra), weights-claim.Weight
	}
	return shares, true
}
