package budget

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/api/v1alpha1"
)

func tokens(n int64) Resources { return Resources{Tokens: n} }

func TestEscrow(t *testing.T) {
	leased := Lease(Grant(Balance{}, tokens(100)), tokens(60))
	for name, tc := range map[string]struct{ got, want Balance }{
		"a lease is debited at once":        {leased, Balance{Granted: tokens(100), Leased: tokens(60), Free: tokens(40)}},
		"what is not spent comes back":      {Settle(leased, tokens(60), tokens(25)), Balance{Granted: tokens(100), Spent: tokens(25), Free: tokens(75)}},
		"an overrun is booked as it is":     {Settle(leased, tokens(60), tokens(130)), Balance{Granted: tokens(100), Spent: tokens(130), Free: tokens(-30)}},
		"a lower grant cannot undo a lease": {Grant(leased, tokens(10)), Balance{Granted: tokens(60), Leased: tokens(60)}},
	} {
		if diff := cmp.Diff(tc.want, tc.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestSplitGivesEachItsMinimumAndLosesNothing(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	some := func(most int64) Resources {
		return Resources{Tokens: dice.Int64N(most), CostMicros: dice.Int64N(most) * (Uncapped / 1000), Nodes: dice.Int64N(most)}
	}
	for range 2000 {
		pool, claims := some(1000), make([]Claim, 1+dice.IntN(8))
		var needed, given Resources
		for i := range claims {
			claims[i] = Claim{Minimum: some(150), Weight: 1 + dice.Int64N(5)}
			needed = Add(needed, claims[i].Minimum)
		}
		shares, ok := Split(pool, claims)
		for i, share := range shares {
			if given = Add(given, share); !Covers(share, claims[i].Minimum) {
				t.Fatalf("Split(%v, %v) gave claim %d only %v", pool, claims, i, share)
			}
		}
		if ok != Covers(pool, needed) || ok && given != pool {
			t.Fatalf("Split(%v, %v) = %v, %v", pool, claims, shares, ok)
		}
	}
}

func TestFitsGoesByTheScarcestResource(t *testing.T) {
	unit := Resources{Tokens: 10, Nodes: 1}
	for have, want := range map[Resources]int64{
		{Tokens: 95, Nodes: 40}: 9, {Tokens: 95, Nodes: 2}: 2, {Tokens: 95, Nodes: 2, CostMicros: -1}: 0,
	} {
		if got := Fits(have, unit); got != want {
			t.Errorf("Fits(%v) = %d, want %d", have, got, want)
		}
	}
}

func TestMoney(t *testing.T) {
	for text, want := range map[v1alpha1.Money]struct {
		micros    int64
		formatted string
	}{
		"2.50": {2_500_000, "2.5"}, "150": {150_000_000, "150"}, "0.000001": {1, "0.000001"},
		"0": {0, "0"}, "010": {10_000_000, "10"}, "99999999.999999": {99_999_999_999_999, "99999999.999999"},
	} {
		if got := Micros(text); got != want.micros || FormatMoney(got) != want.formatted {
			t.Errorf("%s is %d, written %s; want %v", text, got, FormatMoney(got), want)
		}
	}
	// 3 × 0.15 + 1 × 0.60 is 1.05 millionths.
	if got := TariffOf(&v1alpha1.Price{Input: "0.15", Output: "0.60"}).Charge(3, 1); got != (Resources{Tokens: 4, CostMicros: 2}) {
		t.Errorf("Charge(3, 1) = %v, want it rounded up to 2", got)
	}
}
