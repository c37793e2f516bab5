package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/lineage"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
)

const maxFieldBytes = 800

type itemsView struct {
	// Only lists the items to write anew, if the others stay.
	Only []v1alpha1.Identifier
	// Labelled means that there are items to bear on, and Builds that some are not the goal.
	Labelled, Builds bool
}

// writeItems fills in the schema of the node's type. When only some items are refuted or
// stale, the rest are kept to the letter, so that nothing which uses them goes stale.
func (a *agent) writeItems(ctx context.Context) error {
	kept, redone := a.soundItems()
	if len(redone) == 0 {
		kept, redone = nil, a.kind.Items
	}
	others := labelsOf(a.builtOn())
	shown := itemsView{Labelled: len(others) > 0, Builds: a.hasLabels()}
	if len(kept) > 0 {
		shown.Only = redone
	}
	own := a.draftBlocks()
	if a.profile().Continuity == v1alpha1.IsolatedContext && len(kept) == 0 {
		own = nil
	}
	answer, err := ask[map[v1alpha1.Identifier]map[v1alpha1.Identifier]string](ctx, a, writerPrompt(a, "items", "items", shown, "", own...), a.itemsForm(redone, others))
	if err != nil {
		return err
	}

	draft := &protocol.Draft{}
	for _, name := range a.kind.Items {
		if i := slices.IndexFunc(kept, func(item piece.Item) bool { return item.Name == name }); i >= 0 {
			draft.Items = append(draft.Items, kept[i])
		} else if item := a.itemOf(name, answer[name]); item.Fields[0].Value != "" {
			draft.Items = append(draft.Items, item)
		}
	}
	if err := a.citeItems(ctx, draft.Items, redone); err != nil {
		return err
	}
	targets := slices.Clone(others)
	for _, item := range draft.Items {
		targets = append(targets, labelled{label(a.input.Node, item.Name), v1alpha1.Ref{Producer: a.input.Node, Version: a.input.Latest + 1, Item: item.ID()}})
	}
	for i, item := range draft.Items {
		if values, isNew := answer[item.Name]; isNew {
			draft.Items[i].Uses, draft.Items[i].Links = a.edgesOf(item, values, others, targets)
		}
	}
	a.submission.Draft = draft
	return nil
}

// soundItems divides the draft's items into those that can stay and those that cannot.
func (a *agent) soundItems() (kept []piece.Item, redone []v1alpha1.Identifier) {
	if a.input.Draft == nil || slices.ContainsFunc(a.input.Draft.Faults, func(fault v1alpha1.Fault) bool { return fault.Check != v1alpha1.CheckCurrent }) {
		return nil, nil
	}
	for _, item := range a.input.Draft.Content.Items {
		if slices.Contains(a.input.Refuted, item.ID()) || a.isStale(lineage.Base(item.RestsOn)) {
			redone = append(redone, item.Name)
		} else {
			kept = append(kept, item)
		}
	}
	return kept, redone
}

func (a *agent) itemsForm(names []v1alpha1.Identifier, others labels) form {
	var each []field
	for _, declared := range a.kind.Fields {
		each = append(each, field{name: string(declared.Name), hint: string(cmp.Or(declared.Hint, "text")), choices: oneOf(declared.Choices...)})
	}
	if len(others) > 0 {
		targets := others.literals()
		for _, name := range a.kind.Items {
			targets = append(targets, oneOf(label(a.input.Node, name))...)
		}
		relations := oneOf(noOne, v1alpha1.Supports, v1alpha1.Contradicts, v1alpha1.Invalidates, v1alpha1.AnalogousTo, v1alpha1.AlternativeTo)
		if a.hasLabels() { // Every item uses the goal. Without an example, small models write a sentence here.
			each = append(each, field{name: "uses", hint: "labels alone, such as " + others.literals()[len(others)-1]})
		}
		each = append(each, field{name: "relation", choices: relations}, field{name: "to", choices: targets})
	}
	f := form{name: string(a.kind.Name)}
	for _, name := range names {
		f.fields = append(f.fields, field{name: string(name), fields: each})
	}
	return f
}

func (a *agent) itemOf(name v1alpha1.Identifier, values map[v1alpha1.Identifier]string) piece.Item {
	item := piece.Item{Name: name}
	for _, declared := range a.kind.Fields {
		item.Fields = append(item.Fields, piece.Field{Name: declared.Name, Value: v1alpha1.Clip(values[declared.Name], maxFieldBytes), Fixed: declared.Choices != nil})
	}
	return item
}

// edgesOf keeps the two kinds of edge apart: an item does not depend on one that it disputes.
func (a *agent) edgesOf(item piece.Item, values map[v1alpha1.Identifier]string, others, targets labels) (uses []v1alpha1.Ref, links []piece.Link) {
	uses = lineage.Distinct(append(a.aimRefs(), others.in(values["uses"])...))
	relation, to := v1alpha1.Relation(values["relation"]), targets.in(values["to"])
	if relation == noOne || len(to) == 0 || strings.EqualFold(values["to"], label(a.input.Node, item.Name)) {
		return uses, nil
	}
	return slices.DeleteFunc(uses, func(ref v1alpha1.Ref) bool { return ref == to[0] && relation.Disputes() }), []piece.Link{{Relation: relation, To: to[0]}}
}
