package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"ramify.dev/ramify/api/v1alpha1"
)

// UnusableError says why an intent cannot use its ModelProvider, and how to mend that.
type UnusableError struct{ Note v1alpha1.Note }

func (e *UnusableError) Error() string { return string(e.Note) }

// Obstacle is the error as a run that waits for it shows it.
func (e *UnusableError) Obstacle() *v1alpha1.Obstacle {
	return &v1alpha1.Obstacle{Reason: v1alpha1.ModelProviderUnusable, Note: e.Note}
}

func unusable(format string, args ...any) error {
	return &UnusableError{Note: v1alpha1.Notef(format, args...)}
}

// Providers looks up the model that an intent may use.
type Providers struct {
	Cache client.Reader
	// Secrets reads uncached, so that the operator never lists or watches a Secret.
	Secrets client.Reader
	// Namespace is the operator's own, where the keys are.
	Namespace string
}

// ProviderName is the ModelProvider that an intent asks for.
func ProviderName(intent *v1alpha1.RootIntent) string {
	return string(cmp.Or(intent.Spec.ModelProvider, v1alpha1.DefaultModelProvider))
}

// For returns the intent's provider, or an UnusableError.
func (p Providers) For(ctx context.Context, intent *v1alpha1.RootIntent) (v1alpha1.ModelProviderSpec, error) {
	name := ProviderName(intent)
	var provider v1alpha1.ModelProvider
	err := p.Cache.Get(ctx, client.ObjectKey{Name: name}, &provider)
	switch allowed := provider.Spec.Namespaces; {
	case apierrors.IsNotFound(err):
		err = unusable("ModelProvider %q does not exist. Create it, or name another in spec.modelProvider.", name)
	case err != nil:
	case !slices.Contains(allowed, "*") && !slices.Contains(allowed, intent.Namespace):
		err = unusable("ModelProvider %q does not list the namespace %q in spec.namespaces.", name, intent.Namespace)
	case intent.Spec.Budget.Cost != "" && provider.Spec.Price == nil:
		err = unusable("ModelProvider %q has no price, so budget.cost cannot be kept to. Give it spec.price, or remove the cap.", name)
	}
	return provider.Spec, err
}

// Endpoint returns the intent's provider with its key, or an UnusableError.
func (p Providers) Endpoint(ctx context.Context, intent *v1alpha1.RootIntent) (Endpoint, error) {
	spec, err := p.For(ctx, intent)
	ref := spec.APIKeySecretRef
	if err != nil || ref == nil {
		return Endpoint{ModelProviderSpec: spec}, err
	}
	var secret corev1.Secret
	name := client.ObjectKey{Namespace: p.Namespace, Name: string(ref.Name)}
	if err := p.Secrets.Get(ctx, name, &secret); client.IgnoreNotFound(err) != nil {
		return Endpoint{}, fmt.Errorf("reading Secret %s: %w", name, err)
	}
	// A key saved from an editor comes with a line end, and sometimes a byte-order mark.
	key := strings.Trim(string(secret.Data[ref.Key]), " \t\r\n\ufeff")
	if key == "" {
		return Endpoint{}, unusable("ModelProvider %q needs the entry %q of Secret %s, which is missing or empty.", ProviderName(intent), ref.Key, name)
	}
	return Endpoint{ModelProviderSpec: spec, Key: key}, nil
}
