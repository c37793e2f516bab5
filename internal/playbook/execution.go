package playbook

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

// ExecutionProfile is the recipe of one attempt.
type ExecutionProfile struct {
	Situation
	v1alpha1.ModeChoice

	Continuity   v1alpha1.Continuity   `json:"continuity"`
	ModelClass   v1alpha1.ModelClass   `json:"modelClass"`
	Capabilities []v1alpha1.Capability `json:"capabilities"`
	// Tools are those that the gateway had on offer, if the attempt had use for any.
	Tools []v1alpha1.Tool `json:"tools,omitempty"`
	// Traits are the writer's, and CriticTraits its critics'.
	Traits       []TraitRef `json:"traits,omitempty"`
	CriticTraits []TraitRef `json:"criticTraits,omitempty"`
	// Overruled lists the traits that lost a conflict.
	Overruled []TraitRef            `json:"overruled,omitempty"`
	Critics   []v1alpha1.Identifier `json:"critics,omitempty"`
}

// TraitRef is one version of a trait.
type TraitRef struct {
	Name    v1alpha1.Identifier `json:"name"`
	Version int32               `json:"version"`
}

// Resolve goes from a situation to a recipe. Capabilities are cut down
// to the lease last, and traits have no say in them. asked are the intent's traits.
func (b Book) Resolve(s Situation, lease v1alpha1.Authority, asked []v1alpha1.Identifier) ExecutionProfile {
	rule := v1alpha1.ModeRule{ModeChoice: v1alpha1.ModeChoice{Mode: v1alpha1.Continuous, Reason: "No rule asks for more than one agent."}}
	if i := slices.IndexFunc(b.Modes, func(rule v1alpha1.ModeRule) bool { return s.Meets(rule.When) }); i >= 0 {
		rule = b.Modes[i]
	}
	kind := b.Type(s.Type)
	needed := []v1alpha1.Capability{CapabilityFor(kind.Shape)}
	if rule.Mode == v1alpha1.ParallelParts || rule.Mode == v1alpha1.ParallelCandidates || rule.Mode == v1alpha1.ChangeRecipe {
		needed = append(needed, v1alpha1.Delegate, v1alpha1.CanReplan)
	}
	profile := ExecutionProfile{
		Situation: s, ModeChoice: rule.ModeChoice,
		Continuity:   cmp.Or(rule.Continuity, v1alpha1.RebuildFromManifest),
		ModelClass:   cmp.Or(rule.ModelClass, kind.ModelClass, v1alpha1.Standard),
		Capabilities: within(needed, lease.Capabilities),
	}
	b.composeTraits(&profile, rule.Traits, asked)
	for _, critic := range b.Critics {
		if s.Meets(critic.When) {
			profile.Critics = append(profile.Critics, critic.Name)
		}
	}
	return profile
}

// Referral is the first rule that calls for a person. No other mode stands in its way.
func (b Book) Referral(s Situation) *v1alpha1.ModeChoice {
	if i := slices.IndexFunc(b.Modes, func(rule v1alpha1.ModeRule) bool { return rule.Mode == v1alpha1.AskPerson && s.Meets(rule.When) }); i >= 0 {
		return new(b.Modes[i].ModeChoice)
	}
	return nil
}

// composeTraits takes the mode's traits, then the domain's, then those asked for. Of two that conflict, the earlier wins.
func (b Book) composeTraits(profile *ExecutionProfile, ofMode, asked []v1alpha1.Identifier) {
	names := slices.Clone(ofMode)
	for _, trait := range b.Traits {
		if profile.Meets(trait.When) {
			names = append(names, trait.Name)
		}
	}
	for _, name := range append(names, asked...) {
		trait := b.trait(name)
		ref, held := TraitRef{Name: name, Version: trait.Version}, &profile.Traits
		if trait.ForCritics {
			held = &profile.CriticTraits
		}
		switch {
		case slices.Contains(*held, ref) || slices.Contains(profile.Overruled, ref):
		case slices.ContainsFunc(*held, func(other TraitRef) bool {
			return slices.Contains(trait.Conflicts, other.Name) || slices.Contains(b.trait(other.Name).Conflicts, name)
		}):
			profile.Overruled = append(profile.Overruled, ref)
		default:
			*held = append(*held, ref)
		}
	}
}

// Rules lists what traits tell an agent.
func (b Book) Rules(traits []TraitRef) (rules []v1alpha1.Statement) {
	for _, ref := range traits {
		rules = append(rules, b.trait(ref.Name).Rules...)
	}
	return rules
}

func (b Book) trait(name v1alpha1.Identifier) *v1alpha1.Trait {
	if i := slices.IndexFunc(b.Traits, func(t v1alpha1.Trait) bool { return t.Name == name }); i >= 0 {
		return &b.Traits[i]
	}
	return nil
}

// Allows reports whether work of a type may call a tool under a lease.
func (b Book) Allows(kind v1alpha1.ArtifactType, lease v1alpha1.Authority, tool v1alpha1.Tool) bool {
	return tool.IsAmong(b.Type(kind).Tools) && tool.IsAmong(lease.Tools)
}
