// Package lineage follows dependency edges. Semantic edges never come here,
// which is why a cycle of them can invalidate nothing.
package lineage

import (
	"cmp"
	"slices"

	"ramify.dev/ramify/api/v1alpha1"
)

// Heads gives a producer's current work, without the items that have been
// refuted. It is nil if none stands. If the producer is out of sight, or has
// yet to deliver, known is false.
type Heads func(producer v1alpha1.NodePath) (work *v1alpha1.Work, known bool)

// Broken returns the first of a work's dependencies that no longer holds, or nil if the work is current.
func (h Heads) Broken(base []v1alpha1.Version) *v1alpha1.Version {
	for i, dependency := range base {
		if work, known := h(dependency.Producer); known && !Holds(work, dependency) {
			return &base[i]
		}
	}
	return nil
}

// Holds reports whether work meets a dependency: it is that very version of
// prose, or any version that still has the items.
func Holds(work *v1alpha1.Work, dependency v1alpha1.Version) bool {
	if work == nil || len(dependency.Items) == 0 {
		return work != nil && work.Version == dependency.Version
	}
	return !slices.ContainsFunc(dependency.Items, func(item v1alpha1.ItemID) bool { return !slices.Contains(work.Items, item) })
}

// Without returns work less the refuted items, or nil if that leaves none.
func Without(work v1alpha1.Work, refuted []v1alpha1.ItemID) *v1alpha1.Work {
	if len(work.Items) == 0 {
		return &work
	}
	work.Items = slices.DeleteFunc(slices.Clone(work.Items), func(item v1alpha1.ItemID) bool { return slices.Contains(refuted, item) })
	if len(work.Items) == 0 {
		return nil
	}
	return &work
}

// Distinct sorts refs, and drops repeats.
func Distinct(refs []v1alpha1.Ref) []v1alpha1.Ref {
	return slices.Compact(slices.SortedFunc(slices.Values(refs), func(a, b v1alpha1.Ref) int {
		return cmp.Or(cmp.Compare(a.Producer, b.Producer), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Item, b.Item))
	}))
}

// Base gathers the ends of edges into one dependency for each version.
func Base(refs []v1alpha1.Ref) (base []v1alpha1.Version) {
	for _, ref := range Distinct(refs) {
		if last := len(base) - 1; last < 0 || base[last].Producer != ref.Producer || base[last].Version != ref.Version {
			base = append(base, v1alpha1.Version{Producer: ref.Producer, Version: ref.Version})
		}
		if last := &base[len(base)-1]; ref.Item != "" {
			last.Items = append(last.Items, ref.Item)
		}
	}
	return base
}

// InSight reports whether a node, or one of its ancestors, owns a producer's
// work. What lies deeper in another branch is for that branch to keep current.
func InSight(node, producer v1alpha1.NodePath) bool {
	return producer.Parent().Contains(node) && !producer.Contains(node)
}
