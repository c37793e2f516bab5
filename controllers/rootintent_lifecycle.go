package controllers

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/playbook"
	"ramify.dev/ramify/internal/protocol"
)

const (
	// A tombstone tells a run that was ended on purpose from one whose cluster was lost.
	tombstoneKey                                     = "ended"
	tombstoneFormat document.Format[v1alpha1.RunRef] = "ramify.dev/tombstone/v1"
	// tombstonePatience is how long a deletion waits for storage to come back.
	tombstonePatience = 30 * time.Second
)

// beginRun ends the intent's previous run, if it had one, and commits the id of a new one.
func (r *intentReconciler) beginRun(ctx context.Context, intent *v1alpha1.RootIntent) error {
	if intent.Status.RunID != "" {
		if err := r.bury(ctx, intent); err != nil {
			return err
		}
		root := &v1alpha1.WorkNode{ObjectMeta: metav1.ObjectMeta{Namespace: intent.Namespace, Name: string(intent.Run().NodeName(v1alpha1.RootPath))}}
		if err := r.Delete(ctx, root, inBackground); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting the previous run: %w", err)
		}
	}
	id, err := r.unusedRunID(ctx, intent)
	if err != nil {
		return err
	}
	if err := r.ensureAccount(ctx, intent.Namespace, protocol.ReaderAccount); err != nil {
		return err
	}

	begun := intent.DeepCopy()
	begun.Status = summarize(begun, progress{}, time.Now())
	begun.Status.RunID, begun.Status.Rerun, begun.Status.Clock, begun.Status.Amendments = id, intent.Spec.Rerun, v1alpha1.RunClock{}, nil
	begun.Status.Playbook, begun.Status.Account, begun.Status.Corpora = v1alpha1.Pin{}, v1alpha1.Pin{}, nil
	if err := r.Status().Update(ctx, begun); err != nil {
		return fmt.Errorf("committing the run id: %w", err)
	}
	*intent = *begun
	return nil
}

// pin commits the versions of the Playbook, the account and the corpora that the run keeps to, and reads them.
func (r *intentReconciler) pin(ctx context.Context, intent *v1alpha1.RootIntent) (setting playbook.Setting, err error) {
	run := r.store.Run(intent.Namespace, intent.Status.RunID)
	book, account, err := r.catalog.Pin(ctx, run, intent)
	if err != nil {
		return setting, err
	}
	if setting, err = r.catalog.Setting(ctx, run, book.Digest, account.Digest); err != nil {
		return setting, err
	}
	if err := setting.Book.Check(intent.Spec.Traits); err != nil {
		return setting, v1alpha1.Unusable(v1alpha1.PlaybookUnusable, "spec.traits: in the run's version of Playbook %q %v. If it has been added since, change spec.rerun.", book.Name, err)
	}
	corpora, err := r.catalog.PinCorpora(ctx, intent)
	if err != nil {
		return setting, err
	}
	if book != intent.Status.Playbook || account != intent.Status.Account || !slices.Equal(corpora, intent.Status.Corpora) {
		pinned := intent.DeepCopy()
		pinned.Status.Playbook, pinned.Status.Account, pinned.Status.Corpora = book, account, corpora
		if err := r.Status().Update(ctx, pinned); err != nil {
			return setting, fmt.Errorf("committing the pins: %w", err)
		}
		*intent = *pinned
	}
	return setting, nil
}

// unusedRunID hashes the name, the rerun token and the first incarnation that has
// left nothing in storage. It never uses the UID, which a restore would change.
func (r *intentReconciler) unusedRunID(ctx context.Context, intent *v1alpha1.RootIntent) (v1alpha1.RunID, error) {
	for incarnation := 0; ; incarnation++ {
		hash := sha256.Sum256(fmt.Appendf(nil, "%q %q %d", intent.Name, intent.Spec.Rerun, incarnation))
		id := v1alpha1.RunID(fmt.Sprintf("%x", hash[:6]))
		if used, err := r.store.Run(intent.Namespace, id).Holds(ctx, ""); !used {
			return id, err
		}
	}
}

// finalize lets an intent go once none of its attempts can start a call. The
// attempt reconciler seals them; the bodies stay in storage.
func (r *intentReconciler) finalize(ctx context.Context, intent *v1alpha1.RootIntent) error {
	if intent.Status.RunID != "" && slices.Contains(intent.Finalizers, v1alpha1.Finalizer) {
		var attempts v1alpha1.NodeAttemptList
		if err := r.ofRun(ctx, intent.Namespace, intent.Status.RunID, &attempts); err != nil {
			return err
		}
		if slices.ContainsFunc(attempts.Items, func(a v1alpha1.NodeAttempt) bool { return a.Status.Outcome == "" }) {
			return nil
		}
		if err := r.bury(ctx, intent); err != nil {
			if time.Since(intent.DeletionTimestamp.Time) < tombstonePatience {
				return err
			}
			log.FromContext(ctx).Error(err, "Deleting the intent without a tombstone", "run", intent.Status.RunID)
		}
	}
	return r.setFinalizer(ctx, intent, false)
}

func (r *intentReconciler) bury(ctx context.Context, intent *v1alpha1.RootIntent) error {
	return r.store.Run(intent.Namespace, intent.Status.RunID).Put(ctx, tombstoneKey, tombstoneFormat.Encode(intent.Run()).Bytes)
}
