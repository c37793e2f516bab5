package toolserver

import (
	"encoding/json"
	"testing"
)

func TestCheckArguments(t *testing.T) {
	const (
		search = `{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","required":["query"],"additionalProperties":false,
			"properties":{"query":{"type":"string","pattern":"^[a-z]+$"},"count":{"type":"integer","maximum":8},"page":{"$ref":"#/properties/count"}}}`
		tuple = `{"$schema":"http://json-schema.org/draft-07/schema","properties":{"at":{"items":[{"$ref":"#/definitions/a~1b"}]}},
			"definitions":{"a/b":{"type":"number"}}}`
		tree = `{"$id":"https://a.test/tree","properties":{"size":{"type":"number"},"left":{"$ref":"#"}}}`
	)
	for name, tc := range map[string]struct{ schema, arguments, wantErr string }{
		"valid":                    {search, `{"query":"a","count":8}`, ""},
		"a missing property":       {search, `{}`, "query"},
		"an extra property":        {search, `{"query":"a","limit":1}`, "limit"},
		"a wrong type":             {search, `{"query":"a","count":1.5}`, "integer"},
		"a pattern":                {search, `{"query":"A"}`, "pattern"},
		"a local reference":        {search, `{"query":"a","page":9}`, "maximum"},
		"a draft-07 tuple":         {tuple, `{"at":[1,"a"]}`, ""},
		"a wrong draft-07 tuple":   {tuple, `{"at":["a"]}`, "do not meet"},
		"another draft":            {`{"$schema":"https://json-schema.org/draft/2019-09/schema","required":["a"]}`, `{"a":1}`, ""},
		"a pattern beyond Go":      {`{"properties":{"mail":{"type":"string","pattern":"^(?!\\.).+@"}}}`, `{"mail":"a@a.test"}`, ""},
		"a recursive schema":       {tree, `{"left":{"left":{"size":"a"}}}`, "do not meet"},
		"no schema":                {``, `{"a":1}`, ""},
		"a null schema":            {`null`, `{"a":1}`, ""},
		"not JSON":                 {`{}`, `{} x`, "not valid JSON"},
		"null":                     {`{}`, `null`, "not a JSON object"},
		"an array":                 {`{}`, `[]`, "not a JSON object"},
		"a broken schema":          {`{"required":1}`, `{}`, "schema cannot be used"},
		"a remote reference":       {`{"$ref":"https://a.test/schema"}`, `{}`, "not a JSON pointer into the schema"},
		"a loop":                   {`{"$ref":"#"}`, `{}`, "in terms of itself"},
		"a loop with more steps":   {`{"properties":{"a":{"anyOf":[{"$ref":"#/$defs/b"}]}},"$defs":{"b":{"not":{"$ref":"#/properties/a"}}}}`, `{"a":1}`, "in terms of itself"},
		"a loop by dynamic anchor": {`{"$dynamicAnchor":"a","$dynamicRef":"#a"}`, `{}`, "not supported"},
	} {
		t.Run(name, func(t *testing.T) {
			expectError(t, CheckArguments(json.RawMessage(tc.schema), json.RawMessage(tc.arguments)), tc.wantErr)
		})
	}
}
