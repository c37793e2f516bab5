package blob

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/evidence"
)

// PutRetrieved stores what a tool has brought. Nothing else is ever written
// under this prefix, so being there proves that the run retrieved it.
func (r Run) PutRetrieved(ctx context.Context, retrieval evidence.Retrieval) (evidence.Retrieved, error) {
	body := evidence.RetrievalFormat.Encode(retrieval)
	return evidence.Retrieved{Retrieval: retrieval, Digest: body.Digest}, r.Put(ctx, retrievedKey(body.Digest), body.Bytes)
}

// Retrieved reads what PutRetrieved wrote, or returns ErrNotFound.
func (r Run) Retrieved(ctx context.Context, digest v1alpha1.Digest) (retrieved evidence.Retrieved, err error) {
	data, err := r.Verified(ctx, retrievedKey(digest), digest)
	if retrieved.Digest = digest; err == nil {
		retrieved.Retrieval, err = evidence.RetrievalFormat.Decode(data)
	}
	return retrieved, err
}

// CheckBoard strips a board of all evidence that is not in what the run has retrieved.
func (r Run) CheckBoard(ctx context.Context, board *evidence.Board) error {
	const parallelReads = 8
	if board == nil {
		return nil
	}
	digests := board.Retrievals()
	retrieved := make([]evidence.Retrieved, len(digests))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i, digest := range digests {
		group.Go(func() (err error) {
			if retrieved[i], err = r.Retrieved(ctx, digest); errors.Is(err, ErrNotFound) {
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	board.Check(retrieved)
	return nil
}

func retrievedKey(digest v1alpha1.Digest) string {
	return "retrieved/" + digest.Hex()
}
