package controllers

import (
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/kernel"
)

// act brings about the effects of the node's committed status. Each is
// idempotent and derived anew on every pass, so a crash here loses none.
func (r *nodeReconciler) act(ctx context.Context, node *v1alpha1.WorkNode, facts kernel.Facts) error {
	effects, run := kernel.EffectsOf(node.Spec, &node.Status), node.Spec.Run
	if spec := effects.Artifact; spec != nil {
		if err := r.ensure(ctx, node, run, run.ArtifactName(spec.Producer, spec.Version), &v1alpha1.Artifact{Spec: *spec}); err != nil {
			return fmt.Errorf("creating an Artifact: %w", err)
		}
	}
	for _, spec := range effects.Children {
		if facts.Children[spec.Path].Lost {
			continue
		}
		if err := r.direct(ctx, node, spec); err != nil {
			return fmt.Errorf("directing child %s: %w", spec.Path, err)
		}
	}
	if spec := effects.Attempt; spec != nil {
		attempt := &v1alpha1.NodeAttempt{ObjectMeta: metav1.ObjectMeta{Finalizers: []string{v1alpha1.Finalizer}}, Spec: *spec}
		if err := r.ensure(ctx, node, run, run.AttemptName(spec.Node, spec.Number), attempt); err != nil {
			return fmt.Errorf("creating an attempt: %w", err)
		}
	}
	return nil
}

// direct makes a child's spec what its parent has committed.
func (r *nodeReconciler) direct(ctx context.Context, parent *v1alpha1.WorkNode, spec v1alpha1.WorkNodeSpec) error {
	if err := r.ensureContract(ctx, parent, spec); err != nil {
		return err
	}
	child := &v1alpha1.WorkNode{Spec: spec}
	if err := r.ensure(ctx, parent, spec.Run, spec.Run.NodeName(spec.Path), child); err != nil || equality.Semantic.DeepEqual(child.Spec, spec) {
		return err
	}
	// The parent alone writes this spec, and the schema refuses an older directive,
	// so the patch need not race with the child's writes to its own status.
	patch, err := json.Marshal([]struct {
		Op    string                `json:"op"`
		Path  string                `json:"path"`
		Value v1alpha1.WorkNodeSpec `json:"value"`
	}{{Op: "replace", Path: "/spec", Value: spec}})
	if err != nil {
		return err
	}
	return r.Patch(ctx, child, client.RawPatch(types.JSONPatchType, patch))
}
