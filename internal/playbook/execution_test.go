package playbook

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ramify.dev/ramify/api/v1alpha1"
)

var everything = v1alpha1.Mask{MaxChildren: 4, Authority: v1alpha1.Authority{
	Capabilities: []v1alpha1.Capability{v1alpha1.Compose, v1alpha1.Gather, v1alpha1.Delegate, v1alpha1.CanReplan},
	Tools:        []v1alpha1.Tool{v1alpha1.SearchSources},
}}

func TestOfTwoTraitsThatConflictTheEarlierWins(t *testing.T) {
	book := script(t)
	resolve := func(asked []v1alpha1.Identifier, signals ...v1alpha1.Signal) (traits [3]string) {
		profile := book.Resolve(book.Situate(v1alpha1.Draft, signals, everything, v1alpha1.NodeProfile{}), everything.Authority, asked)
		for i, refs := range [][]TraitRef{profile.Traits, profile.Overruled, profile.CriticTraits} {
			for _, ref := range refs {
				traits[i] = strings.TrimSpace(traits[i] + " " + string(ref.Name))
			}
		}
		return traits
	}
	for name, tc := range map[string]struct{ got, want [3]string }{
		"the domain's come before those asked for": {
			resolve([]v1alpha1.Identifier{"creative_divergence", "causal_reasoning"}, v1alpha1.Assembled),
			[3]string{"narrative_continuity audience_empathy causal_reasoning", "creative_divergence", "skeptical_evaluator"},
		},
		"a mode's come before the domain's": {
			resolve(nil, v1alpha1.Assembled, v1alpha1.Stuck),
			[3]string{"creative_divergence audience_empathy", "narrative_continuity", "skeptical_evaluator"},
		},
	} {
		if diff := cmp.Diff(tc.want, tc.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestNeitherATraitNorAProfileWidensTheLease(t *testing.T) {
	book, lease := script(t), v1alpha1.Authority{Capabilities: []v1alpha1.Capability{v1alpha1.Compose}}
	var all []v1alpha1.Identifier
	for _, trait := range book.Traits {
		all = append(all, trait.Name)
	}
	for _, insisted := range []v1alpha1.NodeProfile{{ToolDensity: v1alpha1.High}, {Decomposability: v1alpha1.High}} {
		profile := book.Resolve(book.Situate(v1alpha1.Draft, nil, v1alpha1.Mask{Authority: lease}, insisted), lease, all)
		if len(all) != 7 || len(profile.Tools) > 0 || !cmp.Equal(profile.Capabilities, lease.Capabilities) {
			t.Errorf("with %d traits the mode %s has %v and %v", len(all), profile.Mode, profile.Capabilities, profile.Tools)
		}
	}
}

func TestBookSaysWhatItLacks(t *testing.T) {
	for want, over := range map[string]v1alpha1.PlaybookSpec{
		"":                                {},
		`no trait "wit"`:                  {Modes: []v1alpha1.ModeRule{{Traits: []v1alpha1.Identifier{"wit"}}}},
		`no type "Poem"`:                  {Graph: []v1alpha1.GraphStep{{Name: "verse", Type: "Poem"}}},
		`no tool "shell"`:                 {Types: []v1alpha1.WorkType{{Name: "Notes", Shape: v1alpha1.Notes, Tools: []v1alpha1.Tool{"shell"}}}},
		"critic legal has no scores":      {Critics: []v1alpha1.Critic{{Name: "legal", When: v1alpha1.Conditions{{}}}}},
		"b, which is not an earlier step": {Graph: []v1alpha1.GraphStep{{Name: "a", After: []v1alpha1.Identifier{"b"}}, {Name: "b"}}},
		"a Draft of the shape Whole":      {Types: []v1alpha1.WorkType{{Name: v1alpha1.Draft, Shape: v1alpha1.Notes}}},
	} {
		if err := script(t).Extend(over).Check(nil); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNoModeKeepsAPersonFromBeingCalled(t *testing.T) {
	rule := func(mode v1alpha1.ExecutionMode) []v1alpha1.ModeRule {
		return []v1alpha1.ModeRule{{ModeChoice: v1alpha1.ModeChoice{Mode: mode}, When: v1alpha1.Conditions{{}}}}
	}
	book := Book{Modes: rule(v1alpha1.AskPerson)}.Extend(v1alpha1.PlaybookSpec{Modes: rule(v1alpha1.Continuous)})
	if book.Referral(book.Situate(v1alpha1.Draft, nil, v1alpha1.Mask{}, v1alpha1.NodeProfile{})) == nil {
		t.Error("the team's own mode hides the rule")
	}
}
