package blob

import (
	"context"
	"strings"

	"ramify.dev/ramify/api/v1alpha1"
	"ramify.dev/ramify/internal/document"
	"ramify.dev/ramify/internal/piece"
	"ramify.dev/ramify/internal/protocol"
)

// Writing reads a version of work. It is nil if work is.
func (r Run) Writing(ctx context.Context, work *v1alpha1.Work) (*protocol.Writing, error) {
	if work == nil {
		return nil, nil //nolint:nilnil // No work is not an error.
	}
	text, err := r.text(ctx, *work)
	writing := &protocol.Writing{Work: *work, Body: text}
	if work.Annex == "" {
		writing.Content.Paragraphs = piece.Paragraphs(text)
	} else if err == nil {
		writing.Content, err = Load(ctx, r, protocol.AnnexFormat, work.Annex)
	}
	return writing, err
}

// text reads a body. An assembly is its parts, a blank line apart.
func (r Run) text(ctx context.Context, work v1alpha1.Work) (string, error) {
	if work.Type != v1alpha1.Assembly {
		data, err := r.Body(ctx, work.Digest)
		return string(data), err
	}
	parts, err := Load(ctx, r, document.Assembly, work.Digest)
	if err != nil {
		return "", err
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		if texts[i], err = r.text(ctx, part); err != nil {
			return "", err
		}
	}
	return strings.Join(texts, "\n\n"), nil
}
