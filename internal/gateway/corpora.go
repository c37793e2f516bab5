package gateway

import (
	"errors"
	"io"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/corpus"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/protocol"
	"ramify.dev/ramify/internal/shelf"
	"ramify.dev/ramify/internal/source"
)

// searchCorpus searches the newest version of a Corpus in the reader's own namespace.
func (g *Gateway) searchCorpus(r *http.Request, namespace string) ([]source.Hit, error) {
	search, err := decode[protocol.CorpusSearch](r)
	if err != nil {
		return nil, err
	}
	var found v1alpha1.Corpus
	switch err := g.Live.Get(r.Context(), client.ObjectKey{Namespace: namespace, Name: r.PathValue("name")}, &found); {
	case apierrors.IsNotFound(err):
		return nil, protocol.Refuse(protocol.NotFound, "The namespace %s has no Corpus %q.", namespace, r.PathValue("name"))
	case err != nil:
		return nil, err
	case found.WhyNotReady() != "":
		return nil, protocol.Refuse(protocol.Paused, "Corpus %q is not ready. %s", found.Name, found.WhyNotReady())
	case strings.TrimSpace(search.Query) == "" || len(search.Query) > protocol.MaxQueryBytes:
		return nil, protocol.Refuse(protocol.BadRequest, "A query must have from 1 to %d bytes.", protocol.MaxQueryBytes)
	case search.Limit < 1 || search.Limit > protocol.MaxHits:
		return nil, protocol.Refuse(protocol.BadRequest, "The limit must be from 1 to %d.", protocol.MaxHits)
	}
	filter := source.Filter{Selection: search.Selection, Account: search.Account, EveryAccount: search.Account == ""}
	hits, _, err := g.Tools.Library.Search(r.Context(), corpus.Version{Namespace: namespace, Digest: found.Status.Version}, search.Query, filter, search.Limit)
	return hits, err
}

// shelf serves the list of documents that a digest addresses.
func (g *Gateway) shelf(r *http.Request, namespace string) (shelf.Shelf, error) {
	listed, err := blob.Load(r.Context(), g.Store.Corpora(namespace), shelf.Format, v1alpha1.Digest(r.PathValue("digest")))
	if errors.Is(err, blob.ErrNotFound) {
		err = protocol.Refuse(protocol.NotFound, "Nothing is stored as %s in the namespace %s.", r.PathValue("digest"), namespace)
	}
	return listed, err
}

// upload stores a body of a corpus. It has no effect until a Corpus names it.
func (g *Gateway) upload(r *http.Request, namespace string) (v1alpha1.Digest, error) {
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return "", protocol.Refuse(protocol.BadRequest, "The upload cannot be read: %v.", err)
	}
	body := document.NewBody(data)
	return body.Digest, g.Store.Corpora(namespace).PutBodies(r.Context(), body)
}
