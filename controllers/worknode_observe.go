package controllers

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/journal"
	"ramify.dev/ramify/internal/kernel"
)

// onceSettled spares a node the news of each call that its attempt makes.
var onceSettled = builder.WithPredicates(predicate.Funcs{
	UpdateFunc: func(e event.UpdateEvent) bool {
		attempt, ok := e.ObjectNew.(*v1alpha1.NodeAttempt)
		return ok && journal.IsSettled(&attempt.Status)
	},
})

// onNewRun wakes a root that the cache showed before it showed the root's run.
var onNewRun = builder.WithPredicates(predicate.Funcs{
	UpdateFunc: func(e event.UpdateEvent) bool {
		return rootOfIntent(context.Background(), e.ObjectOld)[0] != rootOfIntent(context.Background(), e.ObjectNew)[0]
	},
})

func rootOfIntent(_ context.Context, object client.Object) []ctrl.Request {
	intent, _ := object.(*v1alpha1.RootIntent)
	return []ctrl.Request{requestFor(intent.Namespace, intent.Run().NodeName(v1alpha1.RootPath))}
}

// observe gathers the facts: the run's clock, the live attempt and the direct children.
func (r *nodeReconciler) observe(ctx context.Context, node *v1alpha1.WorkNode, intent *v1alpha1.RootIntent) (facts kernel.Facts, err error) {
	facts = kernel.Facts{Now: intent.Status.Clock.Read(time.Now()), Children: map[v1alpha1.NodePath]kernel.ChildReport{}}
	if facts.Attempt, err = r.observeAttempt(ctx, node); err != nil {
		return facts, err
	}
	for _, planned := range node.Status.Children {
		if planned.Directive.Number == 0 {
			continue
		}
		var child v1alpha1.WorkNode
		presence, err := r.locate(ctx, node.Namespace, node.Spec.Run.NodeName(planned.Path), &child, r.log(node, planned.Path).Begun)
		if err != nil {
			return facts, err
		}
		facts.Children[planned.Path] = kernel.ChildReport{Acknowledged: child.Status.Directive, Return: child.Status.Return, Lost: presence == vanished}
	}
	return facts, nil
}

// observeAttempt reports on the live attempt once it can spend no more.
func (r *nodeReconciler) observeAttempt(ctx context.Context, node *v1alpha1.WorkNode) (report *kernel.AttemptReport, err error) {
	live := node.Status.Attempt
	if live == nil {
		return report, nil
	}
	var attempt v1alpha1.NodeAttempt
	presence, err := r.locate(ctx, node.Namespace, node.Spec.Run.AttemptName(node.Spec.Path, live.Number), &attempt,
		func(ctx context.Context) (bool, error) {
			return journal.HasSent(ctx, r.store.Run(node.Namespace, node.Spec.Run.ID), node.Spec.Path, live.Number)
		})
	switch status := attempt.Status; {
	case err != nil:
	case presence == vanished:
		report = &kernel.AttemptReport{
			Number: live.Number, Outcome: v1alpha1.Aborted, Spent: live.Lease,
			Note: "The attempt was deleted with its books, so its whole lease is charged.",
		}
	case presence == awaited && kernel.IsVoid(&node.Status):
		report = &kernel.AttemptReport{Number: live.Number, Outcome: v1alpha1.Aborted}
	case journal.IsSettled(&status):
		report = &kernel.AttemptReport{
			Number: live.Number, Outcome: status.Outcome, Note: status.Note, Proposal: status.Proposal,
			Spent: status.Spent, Calls: int32(len(status.Calls)), //nolint:gosec // At most MaxCalls.
		}
	}
	return report, err
}
