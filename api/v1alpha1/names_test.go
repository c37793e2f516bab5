package v1alpha1

import (
	"strings"
	"testing"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation"
)

func TestNamesAreDistinctAndFitALabel(t *testing.T) {
	deep := NodePath("1" + strings.Repeat(".16", 11))
	seen := map[ObjectName]bool{}
	for i, intent := range []string{"a", "v1.2", strings.Repeat("x", 19) + ".y", strings.Repeat("long-", 50) + "end"} {
		run := RunRef{Intent: ObjectName(intent), ID: RunID(strings.Repeat(string(rune('a'+i)), 12))}
		if faults := validation.IsValidLabelValue(run.Labels()[LabelIntent]); len(faults) > 0 {
			t.Errorf("the label of %s: %v", intent, faults)
		}
		for _, path := range []NodePath{"1", "1.1", "1.11", "1.1.1", deep, deep.Child(1)} {
			for _, name := range []ObjectName{run.NodeName(path), run.AttemptName(path, 1), run.AttemptName(path, 11)} {
				if faults := validation.IsDNS1123Label(string(name)); len(faults) > 0 || seen[name] {
					t.Errorf("%s is taken or invalid: %v", name, faults)
				}
				seen[name] = true
			}
		}
	}
}

func TestNotesAreCutBetweenCharacters(t *testing.T) {
	if note := string(Notef("a%s", strings.Repeat("忆", 500))); len(note) > 400 || !utf8.ValidString(note) || !strings.HasSuffix(note, "忆…") {
		t.Errorf("got %d bytes: %s", len(note), note)
	}
}
