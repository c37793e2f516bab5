package controllers

import (
	"cmp"
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
)

// startPatience is how long a Job may go without a word from a pod before the run says so.
const startPatience = 20 * time.Second

// reportStuckPod shows why no pod is working on an attempt, which its Job would
// wait out in silence. It returns when to look again.
func (r *attemptReconciler) reportStuckPod(ctx context.Context, attempt *v1alpha1.NodeAttempt, job *batchv1.Job) (lookAt time.Time, err error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(attempt.Namespace), client.MatchingFields{jobIndex: attempt.Name}); err != nil {
		return lookAt, err
	}
	// A Job's start time is reset when it is resumed.
	lookAt = cmp.Or(job.Status.StartTime, &job.CreationTimestamp).Add(startPatience)
	overdue := time.Now().After(lookAt)

	var cause v1alpha1.Note
	if overdue {
		lookAt = time.Time{}
	}
	if overdue && len(pods.Items) == 0 {
		cause = v1alpha1.Notef("Job %s has no pod. A quota or a policy may be refusing it: see `kubectl describe job %[1]s`.", job.Name)
	}
	for i := range pods.Items {
		switch pod := &pods.Items[i]; {
		case pod.DeletionTimestamp != nil:
		case whyPending(pod) != "":
			cause = v1alpha1.Notef("Pod %s cannot start: %s", pod.Name, whyPending(pod))
		case overdue && pod.Status.Phase == corev1.PodRunning && attempt.Status.Pod == nil && time.Since(pod.CreationTimestamp.Time) > startPatience/2:
			cause = v1alpha1.Notef("Pod %s has not reached the gateway: see `kubectl logs %[1]s`.", pod.Name)
		}
	}
	return lookAt, r.journal.Update(ctx, attempt, func(a *v1alpha1.NodeAttempt) error {
		switch shown := a.Status.Obstacle; {
		case a.Status.Outcome != "":
		case cause != "":
			a.Status.Obstacle = &v1alpha1.Obstacle{Reason: v1alpha1.PodNotStarting, Note: cause}
		case shown != nil && shown.Reason == v1alpha1.PodNotStarting:
			a.Status.Obstacle = nil
		}
		return nil
	})
}

func whyPending(pod *corev1.Pod) string {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable {
			return condition.Message
		}
	}
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil && waiting.Message != "" {
			return waiting.Reason + ": " + waiting.Message
		}
	}
	return ""
}
