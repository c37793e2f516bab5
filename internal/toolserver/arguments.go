package toolserver

import (
	"encoding/json"
	"errors"
	"fmt"
)

// CheckArguments returns an error unless arguments is a JSON object that meets
// the schema. It loads nothing: a schema that refers outside itself is an error.
func CheckArguments(schema, arguments json.RawMessage) error {
	if !json.Valid(arguments) {
		return errors.New("the arguments are not valid JSON")
	}
	var object map[string]any
	if err := json.Unmarshal(arguments, &object); err != nil || object == nil {
		return errors.New("the arguments are not a JSON object")
	}
	resolved, err := resolveSchema(schema)
	if err != nil {
		return fmt.Errorf("the tool's schema cannot be used: %w", err)
	}
	if err := resolved.Validate(object); err != nil {
		return fmt.Errorf("the arguments do not meet the tool's schema: %w", err)
	}
	return nil
}
