package kernel_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/budget"
)

const (
	// stormSteps bounds the stormy part of a run. After it the world is fair, and the run must end.
	stormSteps = 1500
	calmRounds = 2000
)

// simulation is one seeded run of the world, under an auditor.
type simulation struct {
	*world
	dice    *dice
	auditor *auditor
	// pending holds the writes that each reconciler has yet to make; the intent's are under "".
	pending map[path][]write
	// strays are writes of a crashed process that are still on their way, and repeats of earlier ones.
	strays []write
}

// simulate runs a seed to its end, and returns the first invariant that it breaks.
func simulate(seed uint64, rules rules, seen tally) (err error) {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 0)), edges: seed%2 == 0}
	d.eagerness = 0.4 + 0.6*d.Float64()
	mandate := defaultMandate()
	atDefaults := d.chance(0.1)
	if limits := &mandate.Limits; !atDefaults {
		mandate.Grant.Tokens, mandate.Grant.Nodes = 5000+d.Int64N(400_000), 1+d.Int64N(24)
		limits.MaxDepth, limits.MaxChildren, limits.MaxParallelChildren = 2+d.Int32N(4), 1+d.Int32N(5), 1+d.Int32N(4)
		limits.MaxRevisions, limits.MaxStalls, limits.ChildTimeoutSeconds = d.Int32N(5), 1+d.Int32N(3), oneOf(d, []int32{0, 0, 0, 100})
		if d.chance(0.3) {
			mandate.Grant.CostMicros, limits.MinimumLease.CostMicros = d.Int64N(900_000), 30_000
		}
	}
	for _, gate := range []v1alpha1.Gate{v1alpha1.GatePlan, v1alpha1.GateIntentChange, v1alpha1.GateFinal} {
		if d.chance(0.25) {
			mandate.Gates = append(mandate.Gates, gate)
		}
	}
	mandate.Limits.GatePlans = mandate.WaitsAt(v1alpha1.GatePlan)

	s := &simulation{world: newWorld(rules, mandate), dice: d, pending: map[path][]write{}}
	s.auditor = newAuditor(s.world, seen, atDefaults)
	defer func() {
		if broken := recover(); broken != nil {
			err = fmt.Errorf("seed %d: %v", seed, broken)
		}
	}()
	for range d.IntN(stormSteps) {
		if s.storm(); s.hasEnded() && d.chance(0.1) {
			break
		}
	}
	if err := s.calm(); err != nil {
		return fmt.Errorf("seed %d: %w", seed, err)
	}
	s.auditor.atEnd()
	return nil
}

// storm does one thing, chosen at random.
func (s *simulation) storm() {
	d := s.dice
	switch roll := d.IntN(1000); {
	case roll < 570:
		at := oneOf(d, s.paths)
		s.proceed(at, func() []write { return s.reconcile(at, s.stale) })
	case roll < 650:
		s.proceed("", func() []write { return s.steer(s.stale) })
	case roll < 930 && len(s.open) > 0:
		s.work(oneOf(d, s.open))
	case roll < 930:
	case roll < 950 && len(s.strays) > 0:
		oneOf(d, s.strays)() // It stays on the list, and so may land again.
	case roll < 970:
		s.now += v1alpha1.RunTime(d.Int64N(oneOf(d, []int64{1000, 1000, 30_000, 30_000, 30_000, 600_000})))
	case roll < 985:
		s.crash()
	case roll < 995:
		s.answer()
	default:
		s.edit()
	}
}

// proceed makes a reconciler's next write, or starts its next pass.
func (s *simulation) proceed(who path, begin func() []write) {
	if writes := s.pending[who]; len(writes) > 0 {
		s.pending[who] = append(writes[0](), writes[1:]...)
		if s.dice.chance(0.05) {
			s.strays = append(s.strays, writes[0])
		}
	} else {
		s.pending[who] = begin()
	}
}

func (s *simulation) stale(versions int) int {
	if s.dice.chance(0.2) {
		return max(versions-2-s.dice.IntN(3), 0)
	}
	return latest(versions)
}

// crash loses every write that was yet to be made, except some that were already sent.
func (s *simulation) crash() {
	for _, who := range append([]path{""}, s.paths...) {
		if writes := s.pending[who]; len(writes) > 0 && s.dice.chance(0.3) {
			s.strays = append(s.strays, writes[0])
		}
	}
	clear(s.pending)
}

// work takes an attempt one step on. It is not sealed the moment that it becomes void.
func (s *simulation) work(a *attempt) {
	d := s.dice
	if a.calls == 0 && a.inFlight.Tokens == 0 || d.chance(0.5) {
		s.sealIfUnwanted(a)
	}
	switch available := budget.Sub(a.spec.Lease, a.spent); {
	case a.inFlight.Tokens > 0:
		s.auditor.onCharge(a)
		s.finishCall(a, budget.Share(a.inFlight, 1+d.Int64N(4), 4))
	case a.outcome != "":
		s.open = slices.DeleteFunc(s.open, func(other *attempt) bool { return other == a })
	case d.chance(0.5):
		// Usually a fraction of the lease, and sometimes all of it.
		if a.inFlight = budget.Share(available, 1, oneOf(d, []int64{1, 8, 20, 20, 20, 20, 20, 20})); a.inFlight.Tokens == 0 {
			a.inFlight = resources{}
		}
	case d.chance(0.05):
		a.outcome = oneOf(d, []v1alpha1.AttemptOutcome{v1alpha1.GaveUp, v1alpha1.PodFailed})
	default:
		a.outcome, a.proposal = v1alpha1.Submitted, d.propose(a.spec)
		s.auditor.onProposal(a)
	}
}

func (s *simulation) answer() {
	if s.dice.edges && s.dice.chance(0.1) {
		s.pickDraft(1 + s.dice.Int32N(3))
	}
	if _, question := s.review(s.nodes[v1alpha1.RootPath].revision); question != nil {
		s.approval = &v1alpha1.ApprovalSpec{Question: *question, Verdict: v1alpha1.Approved}
		if s.dice.chance(0.4) {
			s.approval.Verdict, s.approval.Note = v1alpha1.Rejected, v1alpha1.Feedback(longNote+longNote+longNote)
		}
		s.auditor.onAnswer(*s.approval)
	}
}

// edit is a user, changing the intent or deleting a node while the run goes on.
func (s *simulation) edit() {
	d, m := s.dice, &s.mandate
	switch d.IntN(7) {
	case 0, 1:
		m.Contract.Digest, m.Contract.Conflict = d.newDigest(), oneOf(d, []v1alpha1.Note{"", "", "", "", longNote})
	case 2, 3:
		m.Grant.Tokens += d.Int64N(100_000)
		s.auditor.mostTokens = max(s.auditor.mostTokens, m.Grant.Tokens)
	case 4:
		m.Grant.Tokens = 1 + d.Int64N(m.Grant.Tokens)
	case 5:
		m.Deadline = v1alpha1.RunTime(1 + d.Int64N(7_200_000))
	default:
		if at := oneOf(d, s.paths); at != v1alpha1.RootPath {
			s.remove(at)
		}
	}
}

// calm runs everything in turn. The clock stands still, so no deadline can hide a hang.
func (s *simulation) calm() error {
	for range calmRounds {
		busy := s.settle() || len(s.open) > 0
		for _, a := range slices.Clone(s.open) {
			for slices.Contains(s.open, a) {
				s.work(a)
			}
		}
		switch {
		case busy:
		case s.hasEnded():
			return nil
		case s.waitingFor() != nil:
			s.answer()
		default:
			return errors.New("the run hangs")
		}
	}
	return errors.New("the run does not end")
}
