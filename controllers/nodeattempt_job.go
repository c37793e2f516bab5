package controllers

import (
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/protocol"
)

const (
	// podRetries is how many crashed pods an attempt replaces. Evictions are not counted.
	podRetries = 2
	// jobRetention leaves a finished Job's logs to be read for a while.
	jobRetention = 10 * time.Minute

	tokenDirectory = "/var/run/secrets/ramify.dev" //nolint:gosec // A path.
	tokenFile      = "token"
)

// AgentSettings is what an admin decides about agent pods.
type AgentSettings struct {
	Image      string
	GatewayURL string
}

// runJob keeps an open attempt's Job in being. While the attempt has to wait, the
// Job is suspended, so no pod runs; the journal lets the next pod take up where
// the last one stopped. It returns when to look again.
func (r *attemptReconciler) runJob(ctx context.Context, attempt *v1alpha1.NodeAttempt, around surroundings) (retryAt time.Time, err error) {
	if obstacle := attempt.Status.Obstacle; obstacle != nil && obstacle.RetryAt != nil && time.Now().Before(obstacle.RetryAt.Time) {
		retryAt = obstacle.RetryAt.Time
	}
	unapproved, err := r.awaitsApproval(ctx, attempt, around.intent)
	if err != nil {
		return retryAt, err
	}
	suspend := around.intent.Spec.Suspend || !retryAt.IsZero() || unapproved

	switch job := around.job; {
	case job == nil:
		err = r.create(ctx, attempt, attempt.Spec.Run, v1alpha1.ObjectName(attempt.Name), r.agent.job(attempt.Spec.Run, suspend))
	case ptr.Deref(job.Spec.Suspend, false) != suspend:
		patch := client.MergeFrom(job.DeepCopy())
		job.Spec.Suspend = &suspend
		err = r.Patch(ctx, job, patch)
	case !suspend:
		retryAt, err = r.reportStuckPod(ctx, attempt, job)
	}
	if err != nil {
		return retryAt, fmt.Errorf("running the attempt's Job: %w", err)
	}
	return retryAt, nil
}

// awaitsApproval reports whether a tool call still waits for a person, and clears the obstacle of one that has its answer.
func (r *attemptReconciler) awaitsApproval(ctx context.Context, attempt *v1alpha1.NodeAttempt, intent *v1alpha1.RootIntent) (bool, error) {
	obstacle := attempt.Status.Obstacle
	if obstacle == nil || obstacle.Call == nil {
		return false, nil
	}
	answer, err := r.newestApproval(ctx, intent, func(spec v1alpha1.ApprovalSpec) bool { return spec.Question == obstacle.Call.Question() })
	if answer == nil {
		return true, err
	}
	attempt.Status.Obstacle = nil
	return false, r.Status().Update(ctx, attempt)
}

// stopJob ends the pods of a sealed attempt, unless its agent has had its say and is leaving by itself.
func (r *attemptReconciler) stopJob(ctx context.Context, attempt *v1alpha1.NodeAttempt, job *batchv1.Job) error {
	if job == nil || jobEnd(job) != nil {
		return nil
	}
	spoke := attempt.Status.Outcome == v1alpha1.Submitted || attempt.Status.Outcome == v1alpha1.GaveUp
	if spoke && !ptr.Deref(job.Spec.Suspend, false) {
		return nil
	}
	return client.IgnoreNotFound(r.Delete(ctx, job, inBackground))
}

func jobEnd(job *batchv1.Job) *batchv1.JobCondition {
	if job == nil {
		return nil
	}
	if i := slices.IndexFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return (c.Type == batchv1.JobFailed || c.Type == batchv1.JobComplete) && c.Status == corev1.ConditionTrue
	}); i >= 0 {
		return &job.Status.Conditions[i]
	}
	return nil
}

func (s AgentSettings) job(run v1alpha1.RunRef, suspend bool) *batchv1.Job {
	return &batchv1.Job{Spec: batchv1.JobSpec{
		Suspend:                 &suspend,
		BackoffLimit:            new(int32(podRetries)),
		PodReplacementPolicy:    new(batchv1.Failed),
		TTLSecondsAfterFinished: new(int32(jobRetention.Seconds())),
		PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
			Action:          batchv1.PodFailurePolicyActionIgnore,
			OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
		}}},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: run.Labels()}, Spec: s.pod()},
	}}
}

// pod meets the restricted Pod Security level, and holds one credential: a
// token that only the gateway accepts.
func (s AgentSettings) pod() corev1.PodSpec {
	const volume = "gateway-token"
	return corev1.PodSpec{
		RestartPolicy:                 corev1.RestartPolicyNever,
		AutomountServiceAccountToken:  new(false),
		EnableServiceLinks:            new(false),
		TerminationGracePeriodSeconds: new(int64(5)),
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot:   new(true),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Containers: []corev1.Container{{
			Name:  "agent",
			Image: s.Image,
			Env: []corev1.EnvVar{
				{Name: protocol.GatewayURLVariable, Value: s.GatewayURL},
				{Name: protocol.TokenFileVariable, Value: path.Join(tokenDirectory, tokenFile)},
			},
			VolumeMounts: []corev1.VolumeMount{{Name: volume, MountPath: tokenDirectory, ReadOnly: true}},
			Resources: corev1.ResourceRequirements{
				Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("32Mi")},
				Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("500m"), corev1.ResourceMemory: resource.MustParse("128Mi")},
			},
			SecurityContext: &corev1.SecurityContext{
				AllowPrivilegeEscalation: new(false),
				ReadOnlyRootFilesystem:   new(true),
				Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
		}},
		Volumes: []corev1.Volume{{Name: volume, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
			Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{
				Audience: protocol.Audience, ExpirationSeconds: new(int64(time.Hour.Seconds())), Path: tokenFile,
			}}},
		}}}},
	}
}
