package corpus

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/extract"
	"ramify.dev/ramify/internal/shelf"
	"ramify.dev/ramify/internal/source"
)

// Intake makes a version of a Corpus from the places that it names.
type Intake struct {
	Store *blob.Store
	Web   *Web
	// Prefixes are the S3 locations that an admin allows. {namespace} stands for the Corpus's.
	Prefixes []string
}

// Order is a Corpus, and the ConfigMaps that it names.
type Order struct {
	Namespace  string
	Spec       v1alpha1.CorpusSpec
	ConfigMaps map[v1alpha1.ObjectName]*corev1.ConfigMap
}

// Gather reads every source, and stores the documents. A place that cannot be
// listed is an error; a document that cannot be read is named on the shelf.
func (in Intake) Gather(ctx context.Context, order Order) (gathered shelf.Shelf, version Version, err error) {
	bodies := in.Store.Corpora(order.Namespace)
	if order.Spec.Uploads != "" {
		if gathered, err = blob.Load(ctx, bodies, shelf.Format, order.Spec.Uploads); errors.Is(err, blob.ErrNotFound) {
			err = v1alpha1.Unusable(v1alpha1.CorpusUnusable, "spec.uploads names nothing that was uploaded to this namespace. Remove it, and run `ramify corpus add` again.")
		}
		if err != nil {
			return gathered, version, err
		}
	}
	writer := shelf.NewWriter(gathered, func(ctx context.Context, body document.Body) error { return bodies.PutBodies(ctx, body) })
	for _, from := range order.Spec.Sources {
		for read, err := range in.files(ctx, order, from) {
			if err := cmp.Or(err, writer.Add(ctx, "", read, from.Provenance)); err != nil {
				return gathered, version, err
			}
		}
	}
	if gathered, err = writer.Close(ctx); err != nil {
		return gathered, version, err
	}
	body := shelf.Format.Encode(gathered)
	return gathered, Version{Namespace: order.Namespace, Digest: body.Digest}, bodies.PutBodies(ctx, body)
}

func (in Intake) files(ctx context.Context, order Order, from v1alpha1.CorpusSource) iter.Seq2[extract.Result, error] {
	switch {
	case from.S3 != "":
		return in.objects(ctx, order.Namespace, from.S3)
	case from.URL != "":
		return func(yield func(extract.Result, error) bool) {
			_, read := in.Web.Read(ctx, from.URL)
			yield(read, nil)
		}
	}
	return func(yield func(extract.Result, error) bool) {
		files := map[string][]byte{}
		maps.Copy(files, order.ConfigMaps[from.ConfigMap].BinaryData)
		for name, text := range order.ConfigMaps[from.ConfigMap].Data {
			files[name] = []byte(text)
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if !yield(extract.Read(ctx, extract.File{ID: source.ID(string(from.ConfigMap) + "/" + name), Data: files[name]}), nil) {
				return
			}
		}
	}
}

func (in Intake) objects(ctx context.Context, namespace, location string) iter.Seq2[extract.Result, error] {
	return func(yield func(extract.Result, error) bool) {
		if !in.allows(namespace, location) {
			yield(extract.Result{}, v1alpha1.Unusable(v1alpha1.CorpusUnusable, "%s is outside what the operator's --corpus-s3-prefix allows.", location))
			return
		}
		bucket, prefix, _ := strings.Cut(strings.TrimPrefix(location, "s3://"), "/")
		for object, err := range in.Store.Objects(ctx, bucket, prefix) {
			var read extract.Result
			if err == nil {
				read, err = extract.Load(ctx, source.ID("s3://"+bucket+"/"+object.Key), object.Bytes, func() ([]byte, error) { return object.Read(ctx) })
			}
			if !yield(read, err) {
				return
			}
		}
	}
}

// allows takes an allowed prefix for a folder, so that team-a never opens team-ab.
func (in Intake) allows(namespace, location string) bool {
	if strings.Count(location, "/") == len("//") {
		location += "/"
	}
	return !slices.Contains(strings.Split(location, "/"), "..") && slices.ContainsFunc(in.Prefixes, func(allowed string) bool {
		return strings.HasPrefix(location, strings.TrimSuffix(strings.ReplaceAll(allowed, "{namespace}", namespace), "/")+"/")
	})
}
