package gateway

import (
	"context"
	"net/http"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/blob"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/protocol"
)

// input resolves the references in the attempt's spec. An agent can read nothing else.
func (g *Gateway) input(r *http.Request, c *caller) (*protocol.Input, error) {
	spec := c.attempt.Spec
	input := &protocol.Input{
		Node: spec.Node, Mask: spec.Mask, Approach: spec.Approach, Feedback: spec.Feedback, LastStall: spec.LastStall,
		Inputs: make([]protocol.Writing, len(spec.Inputs)), Parts: make([]protocol.Part, len(spec.Parts)),
	}
	group, ctx := errgroup.WithContext(r.Context())
	group.Go(func() (err error) {
		if input.Terms, err = blob.Load(ctx, c.run, document.Terms, spec.Contract.Digest); err != nil {
			return err
		}
		input.Brief, err = blob.Load(ctx, c.run, document.Brief, input.Terms.Brief)
		return err
	})
	group.Go(func() (err error) {
		input.Draft, err = writing(ctx, c.run, spec.Draft)
		return err
	})
	for i := range spec.Inputs {
		group.Go(func() error {
			read, err := writing(ctx, c.run, &spec.Inputs[i])
			input.Inputs[i] = *read
			return err
		})
	}
	for i, child := range spec.Parts {
		group.Go(func() (err error) {
			input.Parts[i], err = part(ctx, c.run, child)
			return err
		})
	}
	return input, group.Wait()
}

func part(ctx context.Context, run blob.Run, child v1alpha1.Part) (part protocol.Part, err error) {
	part = protocol.Part{
		Child: child.Child, Standing: child.Standing, Completion: child.Completion, Reason: child.Reason, Recommended: child.Recommended, Note: child.Note,
	}
	if part.Terms, err = blob.Load(ctx, run, document.Terms, child.Terms); err != nil {
		return part, err
	}
	if child.Report != "" {
		if part.Report, err = blob.Load(ctx, run, protocol.ReportFormat, child.Report); err != nil {
			return part, err
		}
	}
	if part.Earlier, err = writing(ctx, run, child.Earlier); err != nil {
		return part, err
	}
	part.Work, err = writing(ctx, run, child.Deliverable)
	return part, err
}

// artifact serves the content of an Artifact in the reader's own namespace.
func (g *Gateway) artifact(r *http.Request, namespace string) (*protocol.Writing, error) {
	name := v1alpha1.ObjectName(r.PathValue("name"))
	var artifact v1alpha1.Artifact
	if err := g.get(r.Context(), namespace, name, &artifact); apierrors.IsNotFound(err) {
		return nil, protocol.Refuse(protocol.NotFound, "The namespace %s has no Artifact %q.", namespace, name)
	} else if err != nil {
		return nil, err
	}
	run := g.Store.Run(namespace, artifact.Spec.Run.ID)
	content, err := writing(r.Context(), run, &artifact.Spec.Work)
	if err == nil && artifact.Spec.Report != "" {
		content.Report, err = blob.Load(r.Context(), run, protocol.ReportFormat, artifact.Spec.Report)
	}
	return content, err
}

func writing(ctx context.Context, run blob.Run, work *v1alpha1.Work) (*protocol.Writing, error) {
	if work == nil {
		return nil, nil //nolint:nilnil // No work is not an error.
	}
	text, err := run.Text(ctx, *work)
	return &protocol.Writing{Producer: work.Producer, Text: text, Words: work.Words, Faults: work.Faults}, err
}
