package kernel_test

import (
	"flag"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
)

var (
	seeds     = flag.Uint64("seeds", 600, "how many seeds to simulate")
	firstSeed = flag.Uint64("first-seed", 0, "the seed to start from")
)

var mustBeReached = map[string]string{
	"action":      "ExecuteLocal SpawnChildren WaitChildren Pivot Replan Reassign Return",
	"disposition": "Accept RequestRevision Park Reject Cancel Supersede",
	"completion":  "Satisfied Partial Unsatisfied Failed Cancelled Superseded",
	"reason":      "Normal ContractChallenge Escalation Budget Deadline Risk DependencyBlocked",
	"policy":      "All Quorum FirstValid Deadline Streaming",
	"run":         "Succeeded Incomplete Failed",
	"depth":       "1 5",
	"event": "Stalled ChildRetasked ChildDropped ChildRecalled ChildLost ChildHeard ChildRevisited " +
		"Ranked Preferred Picked Referred Staled Promoted ImpactRaised ImpactRuled Recorded",
	"termination": "AcceptedByParent MarginalGainTooLow StallLimitReached RevisionLimitReached BudgetExhausted DeadlineExceeded RiskEscalation " +
		"HumanJudgmentRequired NoReliableValidator ContractChallenged ConflictingConstraints DependencyBlocked Recalled",
}

func TestSimulation(t *testing.T) {
	tallies := make([]tally, runtime.GOMAXPROCS(0))
	var failures atomic.Int32
	var workers sync.WaitGroup
	for worker := range tallies {
		tallies[worker] = tally{}
		workers.Go(func() {
			for seed := uint64(worker); seed < *seeds && failures.Load() < 8; seed += uint64(len(tallies)) {
				if err := simulate(*firstSeed+seed, realRules, tallies[worker]); err != nil {
					t.Error(err)
					failures.Add(1)
				}
			}
		})
	}
	if workers.Wait(); t.Failed() {
		return
	}

	total := tally{}
	for _, part := range tallies {
		for name, count := range part {
			if name == largestNode {
				count = max(count-total[name], 0)
			}
			total[name] += count
		}
	}
	for kind, names := range mustBeReached {
		for name := range strings.FieldsSeq(names) {
			if total[kind+" "+name] == 0 {
				t.Errorf("no seed reached the %s %s", kind, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(total)) {
		t.Logf("%9d %s", total[name], name)
	}
}

// Each of these takes some ten thousand seeds to come up.
func TestRareSeeds(t *testing.T) {
	for story, seed := range map[string]uint64{
		"the intent is edited between a replan and the answer to its recall": 11959,
		"parked work is taken up again with scores below its minimum":        35936,
	} {
		if err := simulate(seed, realRules, tally{}); err != nil {
			t.Errorf("%s: %v", story, err)
		}
	}
}

// A simulator that cannot fail shows nothing. Each case breaks one invariant, and must be caught for it.
func TestSimulationCatchesBrokenInvariants(t *testing.T) {
	for name, tc := range map[string]struct {
		sabotage  func(*rules)
		invariant string
	}{
		"writing without the optimistic lock":       {func(r *rules) { r.ignoreVersions = true }, "replay: a commit does not follow"},
		"refunding while a call is still in flight": {func(r *rules) { r.settleEarly = true }, "escrow: a call is charged to a lease"},
		"accepting whatever the model accepts":      {func(r *rules) { r.step = trustingVerdicts }, "versions: a stale return is accepted"},
		"taking a child's acknowledgement on trust": {func(r *rules) { r.step = assumingAcknowledgement }, "re-entry: a node returns over an open child"},
		"closing the root without the gate":         {func(r *rules) { r.govern = skippingTheGate }, "gate: the root is closed"},
		"forgetting what has been refuted":          {func(r *rules) { r.step = forgettingRefutals }, "lineage: "},
		"never hearing that a child was deleted":    {func(r *rules) { r.step = ignoringLoss }, "the run hangs"},
	} {
		t.Run(name, func(t *testing.T) {
			broken := realRules
			tc.sabotage(&broken)
			for seed := range uint64(2000) {
				if err := simulate(seed, broken, tally{}); err != nil && strings.Contains(err.Error(), tc.invariant) {
					t.Log(err)
					return
				}
			}
			t.Errorf("no seed reported %q", tc.invariant)
		})
	}
}

func trustingVerdicts(spec v1alpha1.WorkNodeSpec, status kernel.Status, facts kernel.Facts) kernel.Plan {
	plan := kernel.Step(spec, status, facts)
	for i, event := range plan.Events {
		if started, ok := event.(kernel.AttemptStarted); ok {
			for j, answers := range started.Mask.Returns {
				if answers.Stale {
					started.Mask.Returns[j].Dispositions = []v1alpha1.ChildDisposition{v1alpha1.Accept}
				}
			}
			plan.Events[i] = started
		}
	}
	return plan
}

func assumingAcknowledgement(spec v1alpha1.WorkNodeSpec, status kernel.Status, facts kernel.Facts) kernel.Plan {
	for child, report := range facts.Children {
		report.Acknowledged = 1000
		facts.Children[child] = report
	}
	return kernel.Step(spec, status, facts)
}

func forgettingRefutals(spec v1alpha1.WorkNodeSpec, status kernel.Status, facts kernel.Facts) kernel.Plan {
	forgetful := status.DeepCopy()
	for i := range forgetful.Children {
		forgetful.Children[i].Refuted = nil
	}
	return kernel.Step(spec, *forgetful, facts)
}

func ignoringLoss(spec v1alpha1.WorkNodeSpec, status kernel.Status, facts kernel.Facts) kernel.Plan {
	for child, report := range facts.Children {
		report.Lost = false
		facts.Children[child] = report
	}
	return kernel.Step(spec, status, facts)
}

func skippingTheGate(m kernel.Mandate, spec v1alpha1.WorkNodeSpec, root *kernel.Status, now v1alpha1.RunTime, review kernel.Review) v1alpha1.WorkNodeSpec {
	if root.Return != nil && root.Return.Deliverable != nil {
		review.Missing = nil
	}
	return kernel.Govern(m, spec, root, now, review)
}
