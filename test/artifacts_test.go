package test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/scripted"
	"ramify.dev/ramify/internal/view"
)

const (
	intentType    = "CreativeIntent"
	narrativeType = "NarrativeGraph"
	evidenceType  = "EvidenceItem"
	elementType   = "ElementCandidate"
	sectionType   = "CompositionCandidate"
)

// planning has a node delegate to one helper of each type, unless its prompt says the text given.
func planning(node v1alpha1.NodePath, unless string, types ...string) []cue {
	outline := scripted.Fields{}
	for i, kind := range types {
		outline[fmt.Sprintf("part%d type", i+1)] = kind
	}
	return []cue{
		{node: node, step: scripted.Decision, unless: unless, fields: scripted.Fields{"action": "delegate", "helpers": fmt.Sprint(len(types))}},
		{node: node, step: scripted.Outline, unless: unless, fields: outline},
	}
}

func withDepth(depth int32) func(*v1alpha1.RootIntentSpec) {
	return func(spec *v1alpha1.RootIntentSpec) { spec.Budget.MaxDepth = &depth }
}

func withRevisions(revisions int32) func(*v1alpha1.RootIntentSpec) {
	return func(spec *v1alpha1.RootIntentSpec) { spec.Budget.MaxRevisionsPerNode = &revisions }
}

func readJSON[T any](w *world, args ...string) (value T) {
	w.Helper()
	w.must(json.Unmarshal([]byte(w.mustRun(append(args, "-o", "json")...)), &value))
	return value
}

func (w *world) graph() view.Graph { return readJSON[view.Graph](w, "artifacts", intentName) }

// expectVersions checks the type and standing of every version, by node.
func (w *world) expectVersions(want ...string) {
	w.Helper()
	var got []string
	for _, version := range w.graph() {
		got = append(got, fmt.Sprintf("%s %s %s", version.Short(), version.Type, version.Standing))
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		w.Errorf("versions (-want +got):\n%s\n%s", diff, w.events())
	}
}

// expectStory checks that the events hold the lines, in this order.
func (w *world) expectStory(lines ...string) {
	w.Helper()
	story := strings.Join(strings.Fields(w.events()), " ")
	for _, line := range lines {
		var found bool
		if _, story, found = strings.Cut(story, " "+line); !found {
			w.Fatalf("the events lack %q at its place:\n%s", line, w.events())
		}
	}
}

func (w *world) terms(path v1alpha1.NodePath, version int32) v1alpha1.NodeContractSpec {
	w.Helper()
	var contract v1alpha1.NodeContract
	if !w.exists(w.intent().Run().ContractName(path, version), &contract) {
		w.Fatalf("%s has no contract %d:\n%s", path, version, w.events())
	}
	return contract.Spec
}

func TestEvidenceFirstThenIntentThenNarrative(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain, slices.Concat(
		planning("1", `kind="`+evidenceType, evidenceType), planning("1", `kind="`+intentType, intentType), planning("1", `kind="`+narrativeType, narrativeType),
		[]cue{
			{node: "1.1", step: evidenceType, fields: scripted.Fields{"finding": "", "first finding": "Fundy's tide is 16 metres."}},
			{node: "1.2", step: intentType, when: "[1.1/first] Fundy", fields: scripted.Fields{"claim": "A bay can ring like a bell.", "uses": "1.1/first"}},
			{node: "1.3", step: narrativeType, when: "ring like a bell", fields: scripted.Fields{"explanation beat": "Resonance.", "explanation uses": "1.1/first"}},
			{node: "1", step: scripted.Prose, prose: "Why so high? [1.3/start]\n\nThe bay rings. [1.3/explanation, 1.1/first]"},
		})...))
	w.apply(withDepth(2))
	w.expectExactBill(w.expectSuccess())

	w.expectStory("1.1 keeps EvidenceItem v1", "1.2 keeps CreativeIntent v1", "1 makes 1.2 v1 its goal 2", "1.3 keeps NarrativeGraph v1", "1 keeps Draft v1")
	w.wantText("the goal of 1.3", w.terms("1.3", 1).Terms.Goal.Aim, "A bay can ring like a bell.")
	if text := w.mustRun("result", intentName); text != "Why so high?\n\nThe bay rings.\n" {
		t.Errorf("the result is %q", text)
	}
	table := strings.Split(w.mustRun("result", intentName, "--format", "table"), "\n")
	if w.wantText("the second row", table[3], "| 2 | The bay rings. |", "EvidenceItem 1.1/first: Fundy", "NarrativeGraph 1.3/explanation: Resonance."); strings.Contains(table[2], "Fundy") {
		t.Errorf("the first row is %s", table[2])
	}

	var artifacts v1alpha1.ArtifactList
	w.list(&artifacts)
	for kind, holds := range map[v1alpha1.ArtifactType]string{v1alpha1.EvaluationReport: `"critic":"originality"`, v1alpha1.DecisionRecord: `"disposition":"Accept"`} {
		i := slices.IndexFunc(artifacts.Items, func(a v1alpha1.Artifact) bool { return a.Spec.Type == kind })
		if i < 0 {
			t.Fatalf("there is no %s", kind)
		}
		w.wantText("the "+string(kind), w.mustRun("result", intentName, "--artifact", artifacts.Items[i].Name), holds)
	}
}

func TestElementOverturnsAClaim(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain, append(planning("1", "<part", narrativeType, elementType),
		cue{node: "1.1", step: narrativeType, unless: "Write anew", fields: scripted.Fields{"claim beat": "The moon does it all."}},
		cue{node: "1.2", step: elementType, fields: scripted.Fields{"first element": "A solar tide.", "first relation": "Invalidates", "first to": "1.1/claim", "first uses": "1.1/claim"}},
		cue{node: "1", step: scripted.Impact, when: "A solar tide.", fields: scripted.Fields{"reason": "The sun counts.", "ruling": "rework"}},
		cue{node: "1.1", step: narrativeType, when: "[1.2/first] A solar tide.", fields: scripted.Fields{"beat": "Moon and sun share it.", "uses": "1.2/first"}},
	)...))
	w.apply(withDepth(2))
	w.expectExactBill(w.expectSuccess())

	w.expectStory("1.2 proposes an impact, Invalidates, on 1.1 v1", "1 refutes 1.1 v1", "1 answers 1.1 with RequestRevision, to take in 1.2", "1 answers 1.1 with Accept")
	w.expectVersions("1.1@1 NarrativeGraph Superseded", "1.1@2 NarrativeGraph Accepted", "1.2@1 ElementCandidate Accepted", "1@1 Draft Result")
	before, after := w.graph().At("1.1", 1), w.graph().At("1.1", 2)
	if changed := slices.DeleteFunc(slices.Clone(before.Items), func(id v1alpha1.ItemID) bool { return slices.Contains(after.Items, id) }); !slices.Equal(changed, before.Refuted) || len(changed) != 1 {
		t.Errorf("%v changed, and %v was refuted", changed, before.Refuted)
	}
	if prompt := w.promptsOf("1", scripted.Prose); !strings.Contains(prompt, "Moon and sun share it.") || strings.Contains(prompt, "The moon does it all.") {
		t.Errorf("the writer was shown:\n%s", prompt)
	}
}

func TestFinalEvaluationJumpsTwoLevelsBack(t *testing.T) {
	t.Parallel()
	const ordinary, bold = "Tides exist.", "Tides lengthen your day."
	w := newWorld(t, cued(scripted.Plain, slices.Concat(
		planning("1", `kind="`+intentType, intentType), planning("1", "helper=\"1.2", "Draft"), planning("1.2", "<part", "Draft"),
		[]cue{
			{node: "1.1.1", step: intentType, fields: scripted.Fields{"claim": ordinary}},
			{node: "1.1", step: intentType, fields: scripted.Fields{"claim": bold}},
			{node: "1.2.1", step: scripted.Critique, when: "originality critic", fields: scripted.Fields{"advice": "The goal is ordinary.", "originality": "1", "fault": "1.1/intent"}},
			{node: "1", step: scripted.Impact, when: "The goal is ordinary.", fields: scripted.Fields{"ruling": "rework"}},
			{node: "1.2.2", step: scripted.Prose, when: bold, prose: "Your day is longer than it was."},
		})...))
	w.apply(withDepth(3), func(spec *v1alpha1.RootIntentSpec) {
		spec.Budget.MaxChildrenPerNode, spec.Budget.MaxTotalNodes = new(int32(2)), new(int64(9))
	})
	w.expectExactBill(w.expectSuccess())

	w.expectStory("1.2.1 proposes an impact, RequiresChange", "1.2 returns Satisfied (Normal) after attempt 2, recommending Accept, and passes an impact upward",
		"1 refutes", "1 answers 1.2 with RequestRevision under a new contract and goal", "its goal 3")
	if contract := w.terms("1.2", 2); contract.GoalVersion != 2 || !strings.Contains(contract.Terms.Goal.Aim, bold) || w.promptsOf("1.2", scripted.Impact) != "" {
		t.Errorf("the second contract of 1.2 is %+v", contract)
	}
	if text := w.mustRun("result", intentName); text != "Your day is longer than it was.\n" {
		t.Errorf("the result is %q\n%s", text, w.events())
	}
}

func TestImpactProposalLeadsToARewrittenAndRevalidatedDraft(t *testing.T) {
	t.Parallel()
	const claim, finding, corrected = "Search ruins memory.", "The study failed to repeat.", "The effect is disputed."
	w := newWorld(t, cued(scripted.Plain, slices.Concat(
		planning("1", "<part", intentType, narrativeType), planning("1.3", "<part", evidenceType),
		[]cue{
			{node: "1.2", step: narrativeType, unless: "Write anew", fields: scripted.Fields{"claim beat": claim}},
			{node: "1", step: scripted.Prose, when: "[1.2/claim] " + claim, prose: "It ruins it. [1.2/claim]"},
			// The first draft's critic wants evidence, and the evidence goes against the claim.
			{node: "1", step: scripted.Critique, when: "It ruins it.", fields: scripted.Fields{"advice": "Check the study.", "goalAchievement": "4", "factualGrounding": "2", "originality": "4", "narrativeCoherence": "4"}},
			{node: "1", step: scripted.Decision, when: "Check the study.", unless: evidenceType + `"`, fields: scripted.Fields{"action": "delegate", "helpers": "1"}},
			{node: "1", step: scripted.Outline, when: "Check the study.", fields: scripted.Fields{"type": evidenceType}},
			{node: "1.3.1", step: evidenceType, fields: scripted.Fields{"first finding": finding, "first relation": "Contradicts", "first to": "1.2/claim"}},
			{node: "1.3", step: evidenceType, fields: scripted.Fields{"first finding": finding, "first uses": "1.3.1/first"}},
			{node: "1", step: scripted.Impact, when: finding, fields: scripted.Fields{"ruling": "rework"}},
			{node: "1.2", step: narrativeType, when: finding, fields: scripted.Fields{"beat": corrected, "uses": "1.3/first"}},
			{node: "1", step: scripted.Prose, when: "[1.2/claim] " + corrected, prose: "It may not. [1.2/claim]"},
		})...))
	w.apply()
	w.expectExactBill(w.expectSuccess())

	w.expectStory("1 keeps Draft v1", "1.3.1 proposes an impact, Contradicts, on 1.2 v1", "1 refutes 1.2 v1", "1 answers 1.2 with RequestRevision",
		"1 marks 1 v1 stale, for what it took from 1.2", "1.2 keeps NarrativeGraph v2", "1 keeps Draft v2", "1 is Completed")
	if first := w.graph().At("1", 1); first.Standing != view.Stale || w.mustRun("result", intentName) != "It may not.\n" {
		t.Errorf("the first draft is %s", first.Standing)
	}
	if !slices.ContainsFunc(w.model.Billed(), func(call scripted.Call) bool {
		return call.Step == scripted.Critique && call.Says("It may not.") && call.Says("[1.1/intent]") && call.Says("goal critic")
	}) {
		t.Error("no critic held the new draft to the CreativeIntent")
	}
	if _, stderr, code := w.ramify("pick", intentName, "--artifact", "1@1"); code != 1 || !strings.Contains(stderr, "refuted") {
		t.Errorf("picking the stale draft gave %d: %s", code, stderr)
	}
	w.pickFromGit(w.graph().At("1", 1).Digest)
	w.eventually("the gate stops it", func() bool { return w.intent().Status.Phase == v1alpha1.RunIncomplete })
	w.wantText("what is missing", fmt.Sprint(w.awaitEnd().Status.Result.Missing), "stale")

	why := w.mustRun("why", intentName, "--paragraph", "1", "--artifact", "1@2")
	w.wantText("why", why, "NarrativeGraph 1.2/claim: "+corrected, "EvidenceItem 1.3.1/first: "+finding, "1@1 Draft, Stale")
}

func (w *world) pickFromGit(digest v1alpha1.Digest) {
	w.Helper()
	output, err := w.kubectl(fmt.Sprintf(`{apiVersion: ramify.dev/v1alpha1, kind: Approval, metadata: {name: pick}, spec: {intent: %s, gate: Choice, digest: "%s", verdict: Approve}}`,
		intentName, digest), "apply", "-f", "-")
	if err != nil {
		w.Fatal(output)
	}
}

func TestEarlierOfTwoCreativePathsIsChosenAgain(t *testing.T) {
	t.Parallel()
	scored := func(when, goal, originality string) cue {
		return cue{node: "1", step: scripted.Critique, when: when, fields: scripted.Fields{
			"advice": "Try another angle.", "goalAchievement": goal, "factualGrounding": "4", "originality": originality, "informationGain": "4", "narrativeCoherence": "4",
		}}
	}
	w := newWorld(t, cued(scripted.Plain, append(planning("1", "<part", intentType, intentType),
		cue{node: "1.1", step: intentType, fields: scripted.Fields{"claim": "Tides are a wonder."}},
		cue{node: "1.2", step: intentType, fields: scripted.Fields{"claim": "Tides are a danger."}},
		cue{node: "1", step: scripted.Prose, when: "are a wonder", prose: "Look at it shine."},
		cue{node: "1", step: scripted.Prose, when: "are a danger", prose: "Run while you can."},
		scored("Look at it shine.", "4", "2"), scored("Run while you can.", "1", "3"),
		cue{node: "1", step: scripted.Decision, when: "Look at it shine.", fields: scripted.Fields{"action": "go_back"}},
		cue{node: "1", step: scripted.Decision, when: "Run while you can.", fields: scripted.Fields{"action": "hand_in"}},
	)...))
	w.apply()
	w.expectExactBill(w.expectSuccess())

	w.expectStory("1 makes 1.1 v1 its goal 2", "1 keeps Draft v1", "1 makes 1.2 v1 its goal 3", "1 keeps Draft v2", "1 has the Pareto set v1, v2", "1 goes back to the work of 1.1")
	w.expectVersions("1.1@1 CreativeIntent Accepted", "1.2@1 CreativeIntent Parked", "1@1 Draft Result", "1@2 Draft Stale")
	w.wantText("why", w.mustRun("why", intentName), "Look at it shine.", "CreativeIntent 1.1/intent: Tides are a wonder.", "The originality critic (informationGain 4, originality 2)")

	// A person can have the other after all, and change back, at no cost.
	paid := len(w.model.Billed())
	for _, pick := range [][2]string{{"1@2", "Run while you can.\n"}, {"1@1", "Look at it shine.\n"}} {
		w.mustRun("pick", intentName, "--artifact", pick[0])
		if w.expectSuccess(); w.mustRun("result", intentName) != pick[1] || len(w.model.Billed()) != paid {
			t.Errorf("picking %s gave %q", pick[0], w.mustRun("result", intentName))
		}
	}
}

func TestUserPicksTheDraftThatWasRejected(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain, cue{node: "1", step: scripted.Prose, when: "Shorter.", prose: "The moon pulls."}))
	w.apply(withGate(v1alpha1.GateFinal))
	first := w.awaitQuestion(v1alpha1.GateFinal, "").Status.Result
	w.mustRun("reject", intentName, "--note", "Shorter.")
	w.awaitQuestion(v1alpha1.GateFinal, first.Digest)
	w.mustRun("pick", intentName, "--artifact", string(first.Artifact))
	if result := w.expectSuccess().Status.Result; result.Artifact != first.Artifact {
		t.Errorf("the result is %s", result.Artifact)
	}
	w.wantText("why", w.mustRun("why", intentName), "by a person: Picked in the Approval")

	// Under a new contract the old draft has to meet the new constraints.
	w.edit(func(spec *v1alpha1.RootIntentSpec) { spec.HardConstraints.MustInclude = []v1alpha1.Phrase{"neap"} })
	w.awaitQuestion(v1alpha1.GateFinal, first.Digest)
	if _, stderr, code := w.ramify("pick", intentName, "--artifact", "1@1"); code != 1 || !strings.Contains(stderr, `must include "neap"`) {
		t.Errorf("got %d: %s", code, stderr)
	}
}

func TestCycleOfSemanticEdgesInvalidatesNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain, append(planning("1", "<part", evidenceType, elementType, sectionType),
		cue{node: "1.2", step: elementType, fields: scripted.Fields{
			"first relation": "Supports", "first to": "1.2/second", "second relation": "Contradicts", "second to": "1.2/first", "third relation": "Supports", "third to": "1.1/first",
		}},
		cue{node: "1.3", step: scripted.Prose, prose: "Both are true. [1.2/first, 1.2/second, 1.2/third]"},
		// Even the far end of a semantic edge can be refuted without a ripple.
		cue{node: "1", step: scripted.Prose, unless: "<draft>", prose: "It is so. [1.1/first]"},
		cue{node: "1", step: scripted.Critique, when: "It is so.", fields: scripted.Fields{"factualGrounding": "1", "fault": "1.1/first"}},
		cue{node: "1", step: scripted.Impact, fields: scripted.Fields{"ruling": "withdraw"}},
	)...))
	w.apply(withDepth(2))
	w.expectExactBill(w.expectSuccess())
	w.expectVersions("1.1@1 EvidenceItem Accepted", "1.2@1 ElementCandidate Accepted", "1.3@1 CompositionCandidate Accepted", "1@1 Draft Stale", "1@2 Draft Result")
	elements := w.graph().At("1.2", 1)
	if items := elements.Content.Items; items[0].Links[0].To.Item != elements.Items[1] || items[1].Links[0].To.Item != elements.Items[0] || len(w.graph().At("1.1", 1).Refuted) != 1 {
		t.Errorf("the items are %+v", items)
	}
}

func TestRefutedEvidenceStalesOnlyWhatUsedIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain, slices.Concat(
		planning("1", "<part", evidenceType, narrativeType, sectionType, sectionType, sectionType),
		[]cue{
			{node: "1.2", step: narrativeType, unless: "Write anew", fields: scripted.Fields{"claim uses": "1.1/first", "action uses": "1.1/second"}},
			{node: "1.2", step: narrativeType, fields: scripted.Fields{"beat": "A sounder claim."}},
			{node: "1.3", step: scripted.Prose, unless: "A sounder claim.", prose: "From the claim. [1.2/claim]"},
			{node: "1.4", step: scripted.Prose, prose: "From the action. [1.2/action]"},
			{node: "1.5", step: scripted.Prose, prose: "From other evidence. [1.1/second]"},
			{node: "1", step: scripted.Prose, unless: "<draft>", prose: "It is so. [1.1/first]"},
			{node: "1", step: scripted.Critique, when: "It is so.", fields: scripted.Fields{"factualGrounding": "1", "fault": "1.1/first"}},
			{node: "1", step: scripted.Impact, fields: scripted.Fields{"ruling": "withdraw"}},
		})...))
	w.apply(withDepth(2), func(spec *v1alpha1.RootIntentSpec) { spec.Budget.MaxChildrenPerNode = new(int32(5)) })
	w.expectExactBill(w.expectSuccess())
	w.expectVersions("1.1@1 EvidenceItem Accepted", "1.2@1 NarrativeGraph Stale", "1.2@2 NarrativeGraph Accepted",
		"1.3@1 CompositionCandidate Stale", "1.3@2 CompositionCandidate Accepted", "1.4@1 CompositionCandidate Accepted", "1.5@1 CompositionCandidate Accepted",
		"1@1 Draft Stale", "1@2 Draft Result")
}

func TestWhyAnswersAllEightQuestions(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cued(scripted.Plain, append(planning("1", "<part", intentType, evidenceType, sectionType, sectionType),
		cue{node: "1.1", step: intentType, fields: scripted.Fields{"claim": "The sea breathes."}},
		cue{node: "1.2", step: evidenceType, fields: scripted.Fields{"second finding": "Two tides a day."}},
		cue{node: "1.4", step: scripted.Prose, when: "Be concrete.", prose: "Twice a day, \x1b[2Jit turns. [1.2/second]"},
		cue{node: "1", step: scripted.Review, when: "text of node 1.4", fields: scripted.Fields{"critique": "Be concrete.", "verdict": "revise"}},
		cue{node: "1", step: scripted.Review, when: "it turns", fields: scripted.Fields{"critique": "Vivid now.", "task": "4"}},
		cue{node: "1", step: scripted.Decision, fields: scripted.Fields{"action": "join"}},
		cue{node: "1", step: scripted.Critique, when: "coherence critic", fields: scripted.Fields{"advice": "It flows."}},
	)...))
	w.apply(withDepth(2), func(spec *v1alpha1.RootIntentSpec) {
		spec.Sources = []v1alpha1.Source{{Title: "Almanac", Text: "High water at six."}}
	})
	run := w.expectSuccess().Run()

	why := w.mustRun("why", intentName, "--paragraph", "2")
	answers := strings.Split(why, "\n\n")
	for i, parts := range [][]string{
		{"Paragraph 2: Twice a day,"},
		{"RootIntent piece, Playbook script", "1, goal 1: Write a script on tides.", "1.4, goal 1: Scripted part4 task of 1"},
		{"Node 1.4", string(run.AttemptName("1.4", 2))},
		{"evidence_grounded v1, narrative_continuity v1", "Tools: none", "Call write saw the contract, source 1 (Almanac)", "1.2 v1 (EvidenceItem)", "1.4 v1 (CompositionCandidate)"},
		{"EvidenceItem 1.2/second: Two tides a day.", "CreativeIntent 1.1/intent: The sea breathes."},
		{"1.4@1 CompositionCandidate, Candidate", "1.4@2 CompositionCandidate, Accepted, has the paragraph", "1@1 Draft, Result, has the paragraph"},
		{"1@1: The coherence critic (narrativeCoherence 5): It flows."},
		{"1.4@2, by 1: Accept. Vivid now. Scores: 4 5", "1@1, by the gate: Succeeded."},
		{"of node 1.4, sha256:"},
	} {
		w.wantText(fmt.Sprint("answer ", i), answers[i], parts...)
	}
	if strings.Contains(answers[4], "1.2/first") || strings.Contains(why, "\x1b") {
		t.Errorf("got:\n%q", why)
	}
	checkpoint := readJSON[view.Provenance](w, "why", intentName, "--paragraph", "2").Checkpoint
	if commits, err := w.log("1.4").Read(t.Context(), v1alpha1.LogHead{Sequence: checkpoint.Commit, Hash: checkpoint.Hash}); err != nil || !strings.Contains(fmt.Sprint(commits), "keeps CompositionCandidate v2") {
		t.Errorf("the checkpoint gives %v, %v", commits, err)
	}
	if _, stderr, code := w.ramify("why", intentName, "--paragraph", "3"); code != 1 || !strings.Contains(stderr, "has 2 paragraphs") {
		t.Errorf("got %d: %s", code, stderr)
	}
}
