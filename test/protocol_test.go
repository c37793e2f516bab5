package test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
	"ramify.dev/ramify/internal/scripted"
)

// cue is one line of a script: the reply to the calls that it matches.
type cue struct {
	node v1alpha1.NodePath
	step scripted.Step
	// when, if set, must be in the prompt, and unless must not.
	when, unless string
	// Either a form's fields or prose. Fields count only if the schema offers their action, verdict or outcome.
	fields scripted.Fields
	prose  string
}

// cued answers by the first cue that matches, and otherwise by the fallback.
func cued(fallback scripted.Script, cues ...cue) scripted.Script {
	return func(ctx context.Context, call scripted.Call) scripted.Reply {
		for _, cue := range cues {
			matches := call.Node == cue.node && call.Step == cue.step && call.Says(cue.when) && (cue.unless == "" || !call.Says(cue.unless))
			for _, field := range []string{"action", "verdict", "outcome"} {
				matches = matches && (cue.fields[field] == "" || call.Offers(field, cue.fields[field]))
			}
			switch {
			case matches && cue.step == scripted.Prose:
				return scripted.Reply{Content: cue.prose}
			case matches:
				return call.Fill(cue.fields)
			}
		}
		return fallback(ctx, call)
	}
}

// scheduled has the root delegate to three helpers, once, by a schedule.
func scheduled(schedule scripted.Fields, cues ...cue) scripted.Script {
	return cued(scripted.Plain, append(cues,
		cue{node: "1", step: scripted.Decision, unless: "1.1", fields: scripted.Fields{"action": "delegate", "helpers": "3"}},
		cue{node: "1", step: scripted.Outline, fields: scripted.Fields{"schedule": "custom"}},
		cue{node: "1", step: scripted.Schedule, fields: schedule},
	)...)
}

func (w *world) expectPhases(want map[v1alpha1.NodePath]v1alpha1.NodePhase) {
	w.Helper()
	got := maps.Clone(want)
	for path := range want {
		got[path] = w.node(path).Status.Phase
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("phases (-want +got):\n%s\n%s", diff, w.events())
	}
}

// events is the run's story, as a user reads it.
func (w *world) events() string {
	story, _, _ := w.ramify("events", intentName)
	return story
}

func (w *world) promptsOf(node v1alpha1.NodePath, step scripted.Step) string {
	var prompts strings.Builder
	for _, call := range w.model.Billed() {
		if call.Node == node && call.Step == step {
			prompts.WriteString(call.Prompt)
		}
	}
	return prompts.String()
}

func TestGroupPolicies(t *testing.T) {
	t.Parallel()
	const completed, cancelled = v1alpha1.NodeCompleted, v1alpha1.NodeCancelled
	for policy, tc := range map[v1alpha1.GroupPolicy]struct {
		schedule scripted.Fields
		cues     []cue
		// The slow children are held in their first call until the root has accepted 1.2.
		slow   string
		phases [3]v1alpha1.NodePhase
		told   string
	}{
		v1alpha1.All: {phases: [3]v1alpha1.NodePhase{completed, completed, completed}, told: "has committed 1.1, 1.2, 1.3"},
		v1alpha1.Quorum: {
			schedule: scripted.Fields{"quorum": "2"}, slow: "1.3",
			cues:   []cue{{node: "1", step: scripted.Decision, when: "still at work", fields: scripted.Fields{"action": "write", "rest": "Park"}}},
			phases: [3]v1alpha1.NodePhase{completed, completed, v1alpha1.NodeSuspended}, told: "recalls 1.3 to Park",
		},
		v1alpha1.FirstValid: {
			slow: "1.1 1.3", phases: [3]v1alpha1.NodePhase{cancelled, completed, cancelled}, told: "Model calls paid for: 1 of its own",
		},
		v1alpha1.Deadline: {
			schedule: scripted.Fields{"seconds": "30"}, slow: "1.3",
			cues:   []cue{{node: "1", step: scripted.Review, when: "No text came back", fields: scripted.Fields{"verdict": "cancel"}}},
			phases: [3]v1alpha1.NodePhase{completed, completed, cancelled}, told: "returns Failed (Deadline)",
		},
		v1alpha1.Streaming: {
			slow:   "1.3",
			cues:   []cue{{node: "1", step: scripted.Decision, when: "still at work", fields: scripted.Fields{"action": "wait"}}},
			phases: [3]v1alpha1.NodePhase{completed, completed, completed}, told: "decides on WaitChildren",
		},
	} {
		t.Run(string(policy), func(t *testing.T) {
			t.Parallel()
			schedule := scripted.Fields{"policy": string(policy)}
			maps.Copy(schedule, tc.schedule)
			slow := holdCalls(func(call scripted.Call) bool {
				return strings.Contains(tc.slow+" ", string(call.Node)+" ") && call.Node != "1"
			})
			// The quick ones wait their turn, so that the slow ones are surely in mid-call.
			quick := holdCalls(func(call scripted.Call) bool { return tc.slow != "" && call.Node != "1" && !slow.matches(call) })
			w := newWorld(t, slow.around(quick.around(scheduled(schedule, tc.cues...))))
			w.apply()
			for path := range strings.FieldsSeq(tc.slow) {
				w.eventually(path+" is in a call", func() bool { return len(w.attempt(v1alpha1.NodePath(path), 1).Status.Calls) > 0 })
			}
			quick.release()
			if tc.slow != "" {
				w.awaitPhase("1.2", completed) // The root has judged it without waiting for the slow ones.
				slow.release()
			}

			intent := w.expectSuccess()
			if policy != v1alpha1.Deadline { // There the call is cut short, and so charged in full.
				w.expectExactBill(intent)
			}
			w.expectPhases(map[v1alpha1.NodePath]v1alpha1.NodePhase{"1.1": tc.phases[0], "1.2": tc.phases[1], "1.3": tc.phases[2]})
			w.wantText("the events", w.events(), "waits by the policy "+string(policy), tc.told)
			w.eventually("no pod is left", func() bool { return len(w.livePods()) == 0 })
		})
	}
}

func TestReplanMakesALateReturnStaleUntilItIsRebased(t *testing.T) {
	t.Parallel()
	late, stuck := holdWriting("1.2"), holdCalls(func(call scripted.Call) bool { return call.Node == "1.3" && !call.Says("Better") })
	deciding := holdCalls(func(call scripted.Call) bool { return call.Node == "1" && call.Step == scripted.Review })
	w := newWorld(t, late.around(stuck.around(deciding.around(scheduled(scripted.Fields{"policy": "Streaming"},
		cue{node: "1", step: scripted.Decision, when: `1.2, "Scripted part2 title of 1": still at work`, unless: "Better",
			fields: scripted.Fields{"action": "replan", "helpers": "1"}},
		cue{node: "1", step: scripted.Outline, when: "whose old goal it replaces", fields: scripted.Fields{"title": "Better", "helper": "1.3"}},
		cue{node: "1", step: scripted.Review, when: "earlier plan", fields: scripted.Fields{"critique": "Fit the new plan.", "verdict": "rebase"}},
	)))))
	w.apply()

	// 1.2 returns while the root is making its new plan.
	w.awaitHeld(stuck)
	w.awaitHeld(deciding)
	late.release()
	w.eventually("the late return is in the inbox", func() bool { return len(w.node("1").Status.Inbox) == 2 })
	deciding.release()
	w.eventually("1.3 is recalled", func() bool { return w.attempt("1.3", 1).Status.Outcome == v1alpha1.Aborted })
	stuck.release()
	w.expectExactBill(w.expectSuccess())

	var answers []v1alpha1.ChildDisposition
	for _, answer := range eventsOf[kernel.ChildAnswered](w.history("1")) {
		if answer.Child == "1.2" {
			answers = append(answers, answer.Disposition)
		}
	}
	if diff := cmp.Diff([]v1alpha1.ChildDisposition{v1alpha1.RequestRevision, v1alpha1.Accept}, answers); diff != "" {
		t.Errorf("the answers to 1.2 (-want +got):\n%s\n%s", diff, w.events())
	}
	var contract v1alpha1.NodeContract
	if !w.exists(w.intent().Run().ContractName("1.3", 2), &contract) || contract.Spec.GoalVersion != 2 || w.node("1").Status.SpawnGeneration != 2 {
		t.Errorf("the new contract of 1.3 is %+v", contract.Spec)
	}
}

func TestDependentStartsFromAcceptedWorkOrSaysThatItIsBlocked(t *testing.T) {
	t.Parallel()
	w := newWorld(t, scheduled(scripted.Fields{"part2 after": "1.1", "part3 after": "1.2"},
		cue{node: "1", step: scripted.Review, when: "You asked helper 1.2", fields: scripted.Fields{"task": "1", "verdict": "reject"}},
		cue{node: "1", step: scripted.Review, when: "DependencyBlocked", fields: scripted.Fields{"verdict": "cancel"}},
	))
	w.apply()
	w.expectExactBill(w.expectSuccess())
	w.wantText("the prompt of 1.2", w.promptsOf("1.2", scripted.Prose), "Scripted text of node 1.1.")
	if blocked := w.node("1.3").Status; blocked.TerminationReason != v1alpha1.DependencyBlocked || blocked.Attempts != 0 {
		t.Errorf("1.3 ended for %s after %d attempts", blocked.TerminationReason, blocked.Attempts)
	}
	tree, _, _ := w.ramify("tree", intentName)
	w.wantText("the tree", tree, "after [1.1]", "[DependencyBlocked]")
}

func TestNeedAcrossBranchesIsCommittedByTheCommonAncestor(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Tree(2, 1),
		cue{node: "1.2.1", step: scripted.Prose, unless: "Finished work of part 1.1", prose: "OBJECTION: I need the opening."},
		cue{node: "1.2.1", step: scripted.Objection, fields: scripted.Fields{"kind": "DependencyBlocked", "needs": "1.1"}},
	))
	w.apply()
	w.expectExactBill(w.expectSuccess())
	w.wantText("the events", w.events(), "proposed upward", "It goes on once 1.1 is accepted", "from 1.1 v1")
	w.wantText("the prompt of 1.2.1", w.promptsOf("1.2.1", scripted.Prose), "Scripted text of node 1.1.")
}

func TestChallengeLeadsToANewContractVersion(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Tree(1),
		cue{node: "1.1", step: scripted.Prose, unless: "The North Sea.", prose: "OBJECTION: Which sea?"},
		cue{node: "1.1", step: scripted.Objection, fields: scripted.Fields{"explanation": "Which sea?", "kind": "ContractChallenge"}},
		cue{node: "1", step: scripted.Review, when: "Which sea?", fields: scripted.Fields{"critique": "The North Sea.", "verdict": "amend"}},
	))
	w.apply()
	run := w.expectSuccess().Run()
	var first, second v1alpha1.NodeContract
	w.exists(run.ContractName("1.1", 1), &first)
	w.exists(run.ContractName("1.1", 2), &second)
	if first.Spec.Terms.Clarification != "" || second.Spec.Terms.Clarification != "The North Sea." || second.Spec.GoalVersion != 1 {
		t.Errorf("the contracts are %+v and %+v", first.Spec, second.Spec)
	}
}

func TestChildsReportReachesItsParentWhichAddsTheSibling(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Tree(2),
		cue{node: "1.1", step: scripted.Prose, prose: "The moon pulls.\n\nTO THE EDITOR\nSuggestion: A part on neap tides.\n- **Gap:** No heights."},
		cue{node: "1", step: scripted.Decision, when: "neap tides", unless: `helper="1.3"`, fields: scripted.Fields{"action": "delegate", "helpers": "1"}},
	))
	w.apply()
	run := w.expectSuccess().Run()
	w.expectPhases(map[v1alpha1.NodePath]v1alpha1.NodePhase{"1.3": v1alpha1.NodeCompleted})
	w.wantText("the events", w.events(), "gaps: No heights.")
	if text, _, _ := w.ramify("result", intentName, "--artifact", string(run.ArtifactName("1.1", 1))); text != "The moon pulls.\n" {
		t.Errorf("the child's work is %q", text)
	}
}

func TestScoreBelowTheMinimumIsNotAccepted(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Tree(1), cue{node: "1", step: scripted.Review, fields: scripted.Fields{"task": "2", "verdict": "accept"}}))
	w.apply(func(spec *v1alpha1.RootIntentSpec) {
		spec.Budget.MaxRevisionsPerNode, spec.Budget.MaxChildrenPerNode = new(int32(1)), new(int32(1))
	})
	w.expectSuccess()
	if child := w.node("1.1").Status; child.Phase != v1alpha1.NodeRejected || child.Revisions != 1 {
		t.Errorf("1.1 is %s after %d revisions", child.Phase, child.Revisions)
	}
}

func TestModelCanTurnAwayFromADraftThatFails(t *testing.T) {
	t.Parallel()
	for move, tc := range map[string]struct{ newPrompt, told string }{
		"pivot":         {"The angle to take: Tell it as a story.", "decides on Pivot: Tell it as a story."},
		"change_method": {"Follow these beats", "by the recipe Deliberate"},
	} {
		t.Run(move, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, cued(scripted.Plain,
				cue{node: "1", step: scripted.Decision, fields: scripted.Fields{"action": move}},
				cue{node: "1", step: "pivot", fields: scripted.Fields{"direction": "Tell it as a story."}},
				cue{node: "1", step: scripted.Prose, unless: tc.newPrompt, prose: "No moon here."},
			))
			w.apply(func(spec *v1alpha1.RootIntentSpec) {
				spec.HardConstraints.MustInclude = []v1alpha1.Phrase{"spring tide"}
			})
			run := w.expectSuccess().Run()
			w.wantText("the events", w.events(), tc.told)
			if !w.exists(run.ArtifactName("1", 1), &v1alpha1.Artifact{}) {
				t.Error("the first draft was not kept")
			}
		})
	}
}

func TestNodeThatIsShortOfNodesIsToppedUp(t *testing.T) {
	t.Parallel()
	asking := holdCalls(func(call scripted.Call) bool { return call.Step == scripted.Objection })
	w := newWorld(t, asking.around(cued(scripted.Plain,
		cue{node: "1", step: scripted.Decision, unless: `helper="1.`, fields: scripted.Fields{"action": "delegate", "helpers": "3"}},
		cue{node: "1.1", step: scripted.Decision, unless: `helper="1.`, fields: scripted.Fields{"action": "delegate", "helpers": "2"}},
		cue{node: "1.1", step: scripted.Decision, unless: `helper="1.`, fields: scripted.Fields{"action": "object"}},
		cue{node: "1.1", step: scripted.Objection, fields: scripted.Fields{"kind": "Budget", "gain": "4"}},
	)))
	w.apply(func(spec *v1alpha1.RootIntentSpec) { spec.Budget.MaxTotalNodes = new(int64(6)) })
	w.awaitPhase("1.2", v1alpha1.NodeReturned) // Its siblings give back what they did not use.
	w.awaitPhase("1.3", v1alpha1.NodeReturned)
	asking.release()
	w.expectExactBill(w.expectSuccess())
	w.wantText("the events", w.events(), "and 2 nodes for a gain of 4", "grants the appeal of 1.1")
	w.expectPhases(map[v1alpha1.NodePath]v1alpha1.NodePhase{"1.1.1": v1alpha1.NodeCompleted, "1.1.2": v1alpha1.NodeCompleted})
}

func TestRiskIsEscalatedUpToTheRoot(t *testing.T) {
	t.Parallel()
	const risk = "It would name a private person."
	w := newWorld(t, cued(scripted.Tree(1),
		cue{node: "1.1", step: scripted.Prose, prose: "OBJECTION: " + risk},
		cue{node: "1.1", step: scripted.Objection, fields: scripted.Fields{"explanation": risk, "kind": "Risk"}},
		cue{node: "1", step: scripted.Review, fields: scripted.Fields{"verdict": "park"}},
		cue{node: "1", step: scripted.Decision, when: risk, fields: scripted.Fields{"action": "object"}},
		cue{node: "1", step: scripted.Objection, fields: scripted.Fields{"explanation": risk, "kind": "Risk"}},
	))
	w.apply()
	w.wantText("the message", ready(w.expect(v1alpha1.RunFailed, v1alpha1.RiskEscalation)).Message, risk)
}

func TestAutonomyKeepsACapabilityFromTheModel(t *testing.T) {
	t.Parallel()
	w := newWorld(t, alwaysSpawning)
	w.apply(func(spec *v1alpha1.RootIntentSpec) {
		spec.Autonomy.Capabilities = []v1alpha1.Capability{v1alpha1.Compose}
	})
	if spent := w.expectSuccess().Status.Spent; spent.Nodes != 1 || w.promptsOf("1", scripted.Decision) != "" {
		t.Errorf("the run took %d nodes, or paid for a decision", spent.Nodes)
	}
}

func TestLengthIsMendedByTheParagraph(t *testing.T) {
	t.Parallel()
	paragraphs := func(count int) (text string) {
		for i := range count {
			text += fmt.Sprintf("Paragraph %d%s\n\n", i+1, strings.Repeat(" on", 18))
		}
		return text
	}
	for name, tc := range map[string]struct {
		first      int
		has, lacks string
	}{
		"too short": {first: 2, has: "on\n\nScripted text of node 1.", lacks: "Paragraph 3"},
		"too long":  {first: 7, has: "Paragraph 1 on", lacks: "Paragraph 3"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, cued(scripted.Plain, cue{node: "1", step: scripted.Prose, unless: "<draft>", prose: paragraphs(tc.first)}))
			w.apply(func(spec *v1alpha1.RootIntentSpec) { spec.HardConstraints.Length = v1alpha1.Length{Min: 90, Max: 110} })
			w.expectSuccess()
			text, _, _ := w.ramify("result", intentName)
			if w.wantText("the result", text, tc.has, fmt.Sprint("Paragraph ", tc.first)); strings.Contains(text, tc.lacks) || w.node("1").Status.Revisions != 1 {
				t.Errorf("after %d revisions the result is %s", w.node("1").Status.Revisions, text)
			}
		})
	}
}

func TestDraftThatComesBackTooLongIsCut(t *testing.T) {
	t.Parallel()
	var stubborn strings.Builder
	for i := range 8 {
		fmt.Fprintf(&stubborn, "Sentence %d%s. ", i+1, strings.Repeat(" on", 28))
	}
	w := newWorld(t, cued(scripted.Plain, cue{node: "1", step: scripted.Prose, prose: stubborn.String()}))
	w.apply(func(spec *v1alpha1.RootIntentSpec) {
		spec.HardConstraints.Length, spec.HardConstraints.MustInclude = v1alpha1.Length{Min: 90, Max: 110}, []v1alpha1.Phrase{"Sentence 7"}
	})
	w.expectSuccess()
	text, _, _ := w.ramify("result", intentName)
	if w.wantText("the result", text, "Sentence 1", "Sentence 7", "Sentence 8"); w.node("1").Status.Revisions != 2 {
		t.Errorf("it took %d revisions, want one rewrite and one to cut", w.node("1").Status.Revisions)
	}
}

func TestReopenedChildThatComesToNothingLeavesItsAcceptedWork(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Tree(1),
		cue{node: "1.1", step: scripted.Prose, unless: "Add heights.", prose: "The moon pulls.\nTO THE EDITOR\nRisk: It may be dated."},
		cue{node: "1", step: scripted.Decision, when: "Be exact.", unless: "came back", fields: scripted.Fields{"action": "reopen"}},
		cue{node: "1", step: "reopening", fields: scripted.Fields{"request": "Add heights."}},
		cue{node: "1", step: scripted.Review, when: "Scripted text of node 1.1", fields: scripted.Fields{"task": "1", "verdict": "reject"}},
		cue{node: "1", step: scripted.Prose, when: "Be exact.", prose: "It is exact now."},
	))
	w.apply(withGate(v1alpha1.GateFinal))
	first := w.awaitQuestion(v1alpha1.GateFinal, "")
	_, remarks, _ := w.ramify("result", intentName)
	w.wantText("what the approver is told", remarks, "Risk: It may be dated.")
	w.mustRun("reject", intentName, "--note", "Be exact.")
	w.awaitQuestion(v1alpha1.GateFinal, first.Status.WaitingFor.Digest)

	w.expectPhases(map[v1alpha1.NodePath]v1alpha1.NodePhase{"1.1": v1alpha1.NodeRejected})
	prompts := strings.Split(w.promptsOf("1", scripted.Prose), "The request:")
	w.wantText("the root's last prompt", prompts[len(prompts)-1], "The moon pulls.", "Be exact.")
}
