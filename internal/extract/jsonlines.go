package extract

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"ramify.dev/ramify/internal/source"
)

type record struct {
	ID        scalar `json:"id"`
	BackupID  scalar `json:"_id"`
	Title     scalar `json:"title"`
	Text      string `json:"text"`
	Role      string `json:"role"`
	Account   scalar `json:"account"`
	Date      scalar `json:"date"`
	Publisher string `json:"publisher"`
	Type      string `json:"type"`
	Trust     string `json:"trust"`
}

// scalar is a JSON string, or a number with all its digits.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || '0' <= data[0] && data[0] <= '9' {
		*s = scalar(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

func readJSONLines(ctx context.Context, file File) (result Result, err error) {
	text, err := decode(file)
	if err != nil {
		return Result{}, err
	}
	lineOf := map[source.ID]int{}
	number := 0
	for line := range strings.Lines(text) {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		document, err := parseRecord(line)
		if document.ID == "" {
			document.ID = source.ID(fmt.Sprintf("%s:%d", file.ID, number))
		}
		if first, repeated := lineOf[document.ID]; err == nil && repeated {
			err = fmt.Errorf("the id %q was already used on line %d", document.ID, first)
		}
		if err == nil {
			lineOf[document.ID] = number
			result.Documents = append(result.Documents, document)
			continue
		}
		if result.skip(file.ID, fmt.Errorf("line %d: %w", number, err)); len(result.Unread) > maxFaults {
			return Result{}, tooManyFaults(result)
		}
	}
	return result, nil
}

func parseRecord(line string) (source.Document, error) {
	var r record
	err := json.Unmarshal([]byte(line), &r)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return source.Document{}, fmt.Errorf("the field %q is a JSON %s, not a string", mismatch.Field, mismatch.Value)
	} else if ok {
		return source.Document{}, fmt.Errorf("it is a JSON %s, not an object", mismatch.Value)
	} else if err != nil {
		return source.Document{}, fmt.Errorf("it is not one JSON object: %w", err)
	}
	provenance, err := labels{
		Role: r.Role, Account: string(r.Account), Date: string(r.Date), Publisher: r.Publisher, Type: r.Type, Trust: r.Trust,
	}.parse()
	if err != nil {
		return source.Document{}, err
	}
	document := tidy(source.Document{
		ID:         source.ID(strings.TrimSpace(clean(string(cmp.Or(r.ID, r.BackupID))))),
		Title:      string(r.Title),
		Provenance: provenance,
		Parts:      []source.Part{{Text: r.Text}},
	})
	if len(document.Parts) == 0 {
		return source.Document{}, errors.New(`the field "text" is missing or empty`)
	}
	return document, nil
}
