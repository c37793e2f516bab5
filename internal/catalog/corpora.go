package catalog

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
)

// PinCorpora returns the version of each Corpus that the intent names. A pin stands for as long as the intent names it.
func (c *Catalog) PinCorpora(ctx context.Context, intent *v1alpha1.RootIntent) (pins []v1alpha1.CorpusPin, err error) {
	for _, given := range intent.Spec.Sources {
		isIt := func(pin v1alpha1.CorpusPin) bool { return pin.Name == given.Corpus }
		if given.Corpus == "" || slices.ContainsFunc(pins, isIt) {
			continue
		}
		if i := slices.IndexFunc(intent.Status.Corpora, isIt); i >= 0 {
			pins = append(pins, intent.Status.Corpora[i])
			continue
		}
		var corpus v1alpha1.Corpus
		if err := c.objects.Get(ctx, client.ObjectKey{Namespace: intent.Namespace, Name: string(given.Corpus)}, &corpus); apierrors.IsNotFound(err) {
			return nil, v1alpha1.Unusable(v1alpha1.CorpusUnusable, "Corpus %q does not exist in this namespace. Create it, or run `ramify corpus add %[1]s PATH`.", given.Corpus)
		} else if err != nil {
			return nil, err
		}
		if why := corpus.WhyNotReady(); why != "" {
			return nil, v1alpha1.Unusable(v1alpha1.CorpusUnusable, "Corpus %q is not ready. %s", given.Corpus, why)
		}
		pins = append(pins, v1alpha1.CorpusPin{Pin: v1alpha1.Pin{Name: given.Corpus, Digest: corpus.Status.Version}, Documents: corpus.Status.Documents})
	}
	return pins, nil
}
