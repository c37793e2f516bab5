package evidence

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"ramify.dev/ramify/internal/validate"
)

// Pair is a claim, and evidence that may bear on it.
type Pair struct {
	Claim    ClaimID `json:"claim"`
	Evidence ID      `json:"evidence"`
}

// Bearing is what evidence does to a claim.
type Bearing string

// The bearings.
const (
	Agrees    Bearing = "supports"
	Conflicts Bearing = "contradicts"
	Neither   Bearing = "unrelated"
)

// Comparison is a pair as a judge is shown it. Known is set if code can tell.
type Comparison struct {
	Pair
	Statement, Quote string
	Known            Bearing
	// Opposed means that the two use words of opposite direction, which a judge is told.
	Opposed  bool
	likeness int
}

// Comparisons lists the pairs that are worth a look and have not had one, most promising
// first: the hypothesis with the best evidence, and then sources that speak of the same things.
func (b *Board) Comparisons() (pairs []Comparison) {
	const alike, hypothesisQuotes = 50, 8
	topics, said := make([]terms, len(b.Evidence)), make([]ClaimID, len(b.Evidence))
	for i, quote := range b.Evidence {
		topics[i], said[i] = termsOf(quote.Excerpt), newClaim(quote.Excerpt).ID
		if hypothesis := b.claim(b.Memory.Hypothesis); hypothesis != nil && i < hypothesisQuotes && mayBearOn(quote, hypothesis.Text) {
			pairs = append(pairs, Comparison{
				Pair: Pair{hypothesis.ID, quote.ID}, Statement: hypothesis.Text, Quote: quote.InContext(), likeness: math.MaxInt16,
				Opposed: Overlap(hypothesis.Text, quote.InContext()) >= alike && pointApart(hypothesis.Text, quote.Excerpt),
			})
		}
		for j, other := range b.Evidence[:i] {
			likeness := max(topics[i].shareIn(topics[j]), topics[j].shareIn(topics[i]))
			if likeness < alike || quote.Source.ID == other.Source.ID || said[i] == said[j] {
				continue
			}
			pair := Comparison{Pair: Pair{said[i], other.ID}, Statement: quote.InContext(), Quote: other.InContext(), likeness: likeness}
			if other.ID < quote.ID { // The order of the evidence changes between waves, and the pair must not.
				pair.Pair, pair.Statement, pair.Quote = Pair{said[j], quote.ID}, pair.Quote, pair.Statement
			}
			if maps.Equal(topics[i], topics[j]) && differInOneFigure(quote, other) {
				pair.Known = Conflicts
			}
			pairs = append(pairs, pair)
		}
	}
	compared := map[Pair]bool{}
	for _, pair := range b.Memory.Compared {
		compared[pair] = true
	}
	pairs = slices.DeleteFunc(pairs, func(c Comparison) bool { return compared[c.Pair] })
	slices.SortStableFunc(pairs, func(x, y Comparison) int { return y.likeness - x.likeness })
	return pairs
}

// mayBearOn holds a quote to what it would need to be cited for the claim.
func mayBearOn(quote Evidence, claim string) bool {
	return isOtherLanguage(claim, quote.Excerpt) || Overlap(claim, quote.InContext()) >= citedOverlap
}

var digitRun = regexp.MustCompile(`\d[\d.,]*`)

// differInOneFigure reports whether two quotes are the same words about the same thing, but for their
// only number. With a second one, the first may be the year or the model that it is about.
func differInOneFigure(a, b Evidence) bool {
	x, y := a.Excerpt, b.Excerpt
	sameTime := a.Source.Date == "" || b.Source.Date == "" || a.Source.Date == b.Source.Date
	return sameTime && namesItsSubject(a, b.Source.Title) && digitRun.ReplaceAllString(exactly(x), "#") == digitRun.ReplaceAllString(exactly(y), "#") &&
		len(figuresIn(x)) == 1 && len(strayFigures(x, y)) == 1
}

// namesItsSubject tells "The Alder dam is…" from "The dam is…", which only its title may explain.
func namesItsSubject(quote Evidence, otherTitle string) bool {
	titles := quote.Source.Title + " " + otherTitle
	if !validate.MostlyCJK(quote.Excerpt) {
		return innerName.MatchString(quote.Excerpt)
	}
	return !strings.ContainsAny(string([]rune(quote.Excerpt)[:1]), "该其本全这此他她它") && (titles == " " || Overlap(titles, quote.Excerpt) > 0)
}

// Rule enters what a pair has been found to be. A conflict between two sources counts against both. Settle has to follow.
func (b *Board) Rule(pair Pair, bearing Bearing) {
	b.Memory.Compared = append(b.Memory.Compared, pair)
	claim := b.claim(pair.Claim)
	quote, found := b.Find(pair.Evidence)
	switch {
	case claim == nil || !found || slices.Contains(claim.Support, quote.ID):
	case bearing == Agrees:
		claim.Support = append(claim.Support, quote.ID)
	case bearing == Conflicts:
		claim.Contradict = append(claim.Contradict, quote.ID)
		if rival := b.claim(newClaim(quote.Excerpt).ID); rival != nil && claim.ID != b.Memory.Hypothesis {
			rival.Contradict = append(rival.Contradict, claim.Support[0])
		}
	}
}

// Disputes lists the claims that some evidence contradicts, each conflict once.
func (b *Board) Disputes() (disputes []Claim) {
	for _, claim := range b.Claims {
		isShown := func(earlier Claim) bool {
			sides := slices.Concat(earlier.Support, earlier.Contradict)
			return earlier.ID != b.Memory.Hypothesis && slices.Contains(sides, claim.Support[0]) &&
				!slices.ContainsFunc(claim.Contradict, func(id ID) bool { return !slices.Contains(sides, id) })
		}
		if len(claim.Contradict) > 0 && (claim.ID == b.Memory.Hypothesis || !slices.ContainsFunc(disputes, isShown)) {
			disputes = append(disputes, claim)
		}
	}
	return disputes
}

// isContested reports whether another source contradicts what a quote says.
func (b *Board) isContested(quote Evidence) bool {
	own := b.claim(newClaim(quote.Excerpt).ID)
	return own != nil && own.Status == Contested
}
