package test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ramify.dev/ramify/internal/scripted"
)

func (w *world) kubectl(input string, args ...string) (string, error) {
	command := exec.CommandContext(w.Context(), filepath.Join(tools, "kubectl"),
		append([]string{"--kubeconfig", cluster.Kubeconfig, "--cache-dir", filepath.Dir(cluster.Kubeconfig), "-n", w.namespace}, args...)...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestBadManifestIsRefusedWithItsFieldNamed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, scripted.Plain)
	source := "{text: " + strings.Repeat("x", 40_000) + "}"
	for spec, field := range map[string]string{
		`{}`:                              "spec.goal: Required",
		`{goal: " \u3000\n"}`:             "must say what to write",
		`{goal: x, humanGates: [Always]}`: "spec.humanGates[0]",
		`{goal: x, autonomy: {capabilities: [Delegate]}}`:            "spec.autonomy",
		`{goal: x, gaol: y}`:                                         `unknown field "spec.gaol"`,
		`{goal: x, language: Chinese please}`:                        "spec.language",
		`{goal: x, budget: {tokens: 0}}`:                             "spec.budget.tokens",
		`{goal: x, budget: {cost: 2.5}}`:                             "spec.budget.cost",
		`{goal: x, budget: {cost: "$2"}}`:                            "spec.budget.cost",
		`{goal: x, budget: {maxDepth: 99}}`:                          "spec.budget.maxDepth",
		`{goal: x, sources: [{title: No text.}]}`:                    "needs either text or corpus",
		`{goal: x, sources: [{text: x, role: Case}]}`:                "go with a corpus",
		`{goal: x, sources: [{corpus: c, since: 15.03.2024}]}`:       "spec.sources[0].since",
		`{goal: x, sources: [` + source + `, ` + source + `]}`:       "spec.sources",
		`{goal: x, hardConstraints: {length: {min: 500, max: 100}}}`: "spec.hardConstraints.length",
		`{goal: x, hardConstraints: {mustInclude: [" - "]}}`:         "spec.hardConstraints.mustInclude[0]",
	} {
		output, err := w.kubectl("{apiVersion: ramify.dev/v1alpha1, kind: RootIntent, metadata: {name: bad}, spec: "+spec+"}", "apply", "-f", "-")
		if err == nil || !strings.Contains(output, field) {
			t.Errorf("%.70s: got %.300s, want a refusal that names %s", spec, output, field)
		}
	}
}

func TestSamplesAreValid(t *testing.T) {
	t.Parallel()
	if output, err := newWorld(t, scripted.Plain).kubectl("", "apply", "--dry-run=server", "-f", "../config/samples"); err != nil {
		t.Error(output)
	}
}

func TestRecordsCannotBeChanged(t *testing.T) {
	t.Parallel()
	w := newWorld(t, scripted.Plain)
	w.apply()
	run := w.expectSuccess().Run()
	node, attempt := "worknode/"+string(run.NodeName("1")), "nodeattempt/"+string(run.AttemptName("1", 1))
	for _, tc := range []struct{ object, patch, refusal string }{
		{"artifact/" + string(run.ArtifactName("1", 1)), `{"spec": {"words": 1}}`, "is immutable"},
		{"nodecontract/" + string(run.ContractName("1", 1)), `{"spec": {"terms": {"targetWords": 1}}}`, "is immutable"},
		{attempt, `{"spec": {"lease": {"tokens": 9999999}}}`, "is immutable"},
		{attempt + " --subresource=status", `{"status": {"outcome": null}}`, "outcome cannot change"},
		{node, `{"spec": {"path": "1.1"}}`, "is immutable"},
		{node, `{"spec": {"directive": {"number": 1}}}`, "higher number"},
	} {
		if output, err := w.kubectl("", append([]string{"patch", "--type=merge", "-p", tc.patch}, strings.Fields(tc.object)...)...); err == nil || !strings.Contains(output, tc.refusal) {
			t.Errorf("%s %s: got %s, want %q", tc.object, tc.patch, output, tc.refusal)
		}
	}
}
