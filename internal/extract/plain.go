package extract

import (
	"context"

	"ramify.dev/ramify/internal/source"
)

func readPlain(_ context.Context, file File) (Result, error) {
	text, err := decode(file)
	if err != nil {
		return Result{}, err
	}
	return only(source.Document{ID: file.ID, Parts: []source.Part{{Text: text}}}), nil
}
