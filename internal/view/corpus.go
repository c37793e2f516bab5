package view

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/shelf"
	"ramify.dev/ramify/internal/source"
)

const corpusPoll = 50 * time.Millisecond

// Hit is a passage that a search of a Corpus has found.
type Hit struct {
	ID    source.ID `json:"id"`
	Title string    `json:"title,omitempty"`
	Score float64   `json:"score"`
	source.Place
	v1alpha1.Provenance
	Text string `json:"text"`
}

// SearchCorpus searches the newest version of a Corpus.
func (r *Reader) SearchCorpus(ctx context.Context, name string, search protocol.CorpusSearch) ([]Hit, error) {
	body, err := json.Marshal(search)
	if err != nil {
		return nil, err
	}
	ask := func() ([]source.Hit, error) {
		return askGateway[[]source.Hit](ctx, r, protocol.ReaderAccount, r.core.RESTClient().Post().Body(body), protocol.CorpusPath+name)
	}
	found, err := ask()
	if err != nil { // It may only be in the middle of indexing.
		if _, err = r.Corpus(ctx, name); err == nil {
			found, err = ask()
		}
	}
	hits := make([]Hit, len(found))
	for i, hit := range found {
		hits[i] = Hit{ID: hit.Source.ID, Title: hit.Source.Title, Score: hit.Score, Place: hit.Place, Provenance: hit.Source.Provenance, Text: hit.Text}
	}
	return hits, err
}

// Corpus waits until the operator has indexed a Corpus as its spec now stands, or has found that it cannot.
func (r *Reader) Corpus(ctx context.Context, name string) (*v1alpha1.Corpus, error) {
	corpus, err := r.awaitCorpus(ctx, name, func(ready *metav1.Condition) bool { return ready.Reason != v1alpha1.CorpusIndexing })
	if err == nil && corpus.WhyNotReady() != "" {
		err = fmt.Errorf("the Corpus %q is not ready: %s", name, corpus.WhyNotReady())
	}
	return corpus, err
}

// awaitCorpus gives up on an operator that does not so much as look at the Corpus.
func (r *Reader) awaitCorpus(ctx context.Context, name string, isDone func(ready *metav1.Condition) bool) (corpus *v1alpha1.Corpus, err error) {
	const patience = 10 * time.Minute
	seen := time.Now()
	err = wait.PollUntilContextCancel(ctx, corpusPoll, true, func(ctx context.Context) (bool, error) {
		corpus = &v1alpha1.Corpus{}
		if err := r.client.Get(ctx, client.ObjectKey{Namespace: r.namespace, Name: name}, corpus); apierrors.IsNotFound(err) {
			return false, fmt.Errorf("the namespace %s has no Corpus %q", r.namespace, name)
		} else if err != nil {
			return false, err
		}
		if ready := meta.FindStatusCondition(corpus.Status.Conditions, v1alpha1.ConditionReady); ready != nil && ready.ObservedGeneration == corpus.Generation {
			return isDone(ready), nil
		}
		if time.Since(seen) > patience {
			return false, fmt.Errorf("the operator has not looked at the Corpus %q in %v", name, patience)
		}
		return false, nil
	})
	return corpus, err
}

// OpenCorpus creates a Corpus if there is none, and waits until documents can be uploaded for it.
func (r *Reader) OpenCorpus(ctx context.Context, name string) error {
	corpus := &v1alpha1.Corpus{ObjectMeta: metav1.ObjectMeta{Namespace: r.namespace, Name: name, Annotations: map[string]string{v1alpha1.AwaitsUploads: "true"}}}
	if err := client.IgnoreAlreadyExists(r.client.Create(ctx, corpus)); err != nil {
		return err
	}
	_, err := r.awaitCorpus(ctx, name, func(*metav1.Condition) bool { return true })
	return err
}

// Shelf lists the documents that a digest addresses. No digest is none.
func (r *Reader) Shelf(ctx context.Context, digest v1alpha1.Digest) (shelf.Shelf, error) {
	if digest == "" {
		return shelf.Shelf{}, nil
	}
	return fromGateway[shelf.Shelf](ctx, r, protocol.ShelfPath+string(digest))
}

// Upload stores a body for the namespace's corpora.
func (r *Reader) Upload(ctx context.Context, body document.Body) error {
	_, err := askGateway[v1alpha1.Digest](ctx, r, protocol.WriterAccount, r.core.RESTClient().Post().Body(body.Bytes), protocol.UploadPath)
	return err
}

// ChangeUploads gives a Corpus the uploads that change makes of those that it has. If someone else changes them first, it starts again from theirs.
func (r *Reader) ChangeUploads(ctx context.Context, name string, change func(shelf.Shelf) (shelf.Shelf, error)) error {
	return retry.RetryOnConflict(wait.Backoff{Steps: 30, Duration: corpusPoll, Jitter: 4}, func() error {
		corpus, err := r.awaitCorpus(ctx, name, func(*metav1.Condition) bool { return true })
		if err != nil {
			return err
		}
		uploads, err := r.Shelf(ctx, corpus.Spec.Uploads)
		if err == nil {
			uploads, err = change(uploads)
		}
		if _, tooLarge := uploads.Size(); err != nil || tooLarge != nil {
			return cmp.Or(err, tooLarge)
		}
		body := shelf.Format.Encode(uploads)
		if err := r.Upload(ctx, body); err != nil {
			return err
		}
		patch := client.MergeFromWithOptions(corpus.DeepCopy(), client.MergeFromWithOptimisticLock{})
		corpus.Spec.Uploads = body.Digest
		delete(corpus.Annotations, v1alpha1.AwaitsUploads)
		return r.client.Patch(ctx, corpus, patch)
	})
}
