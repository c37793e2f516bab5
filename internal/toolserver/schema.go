package toolserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

const (
	draft07   = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

// resolveSchema adapts a server's schema to what the validator can take.
func resolveSchema(raw json.RawMessage) (*jsonschema.Resolved, error) {
	var root jsonschema.Schema
	if len(raw) > 0 && string(raw) != "null" {
		if err := json.Unmarshal(raw, &root); err != nil {
			return nil, err
		}
	}
	// The validator knows two drafts, and those only by their exact URIs.
	if strings.Contains(root.Schema, "/draft-0") {
		root.Schema = draft07
	} else {
		root.Schema = draft2020
	}
	graph := schemaGraph{}
	if err := graph.add("#", &root); err != nil {
		return nil, err
	}
	// The validator would follow a loop until the stack overflows, which ends the process.
	finished := map[pointer]bool{}
	for _, start := range slices.Sorted(maps.Keys(graph)) {
		if err := graph.checkEnds(start, finished); err != nil {
			return nil, err
		}
	}
	return root.Resolve(nil)
}

// A pointer locates a subschema, as in "#/properties/query".
type pointer string

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

func (p pointer) child(name string) pointer { return p + "/" + pointer(pointerEscaper.Replace(name)) }

// A schemaGraph leads from each subschema to those that it applies to the same value.
type schemaGraph map[pointer][]pointer

// add records a schema and all below it, and removes from them what the validator cannot take.
func (g schemaGraph) add(at pointer, schema *jsonschema.Schema) error {
	if schema.DynamicRef != "" {
		return errors.New("$dynamicRef is not supported")
	}
	// Without $id, the validator reads each reference from the root, as this graph does.
	schema.ID = ""
	// Go has no lookahead, which zod's e-mail pattern uses. The server checks such a pattern itself.
	if _, err := regexp.Compile(schema.Pattern); err != nil {
		schema.Pattern = ""
	}
	g[at] = nil
	if schema.Ref != "" {
		target, err := url.PathUnescape(schema.Ref)
		if err != nil {
			return err
		}
		g[at] = append(g[at], pointer(target))
	}
	sameValue, others := subschemas(at, schema)
	g[at] = append(g[at], slices.Sorted(maps.Keys(sameValue))...)
	maps.Copy(others, sameValue)
	for child, subschema := range others {
		if err := g.add(child, subschema); err != nil {
			return err
		}
	}
	return nil
}

// checkEnds searches depth first; finished is false for the subschemas on the current path.
func (g schemaGraph) checkEnds(at pointer, finished map[pointer]bool) error {
	successors, exists := g[at]
	done, entered := finished[at]
	switch {
	case !exists:
		return fmt.Errorf("the reference %q is not a JSON pointer into the schema", at)
	case done:
		return nil
	case entered:
		return fmt.Errorf("%q is defined in terms of itself", at)
	}
	finished[at] = false
	for _, next := range successors {
		if err := g.checkEnds(next, finished); err != nil {
			return err
		}
	}
	finished[at] = true
	return nil
}

type schemaSet map[pointer]*jsonschema.Schema

// subschemas lists a schema's children, which the library does not export a way to do.
func subschemas(at pointer, s *jsonschema.Schema) (sameValue, others schemaSet) {
	sameValue, others = schemaSet{}, schemaSet{}
	sameValue.addNamed(at, map[string]*jsonschema.Schema{"not": s.Not, "if": s.If, "then": s.Then, "else": s.Else})
	sameValue.addListed(at.child("allOf"), s.AllOf)
	sameValue.addListed(at.child("anyOf"), s.AnyOf)
	sameValue.addListed(at.child("oneOf"), s.OneOf)
	sameValue.addNamed(at.child("dependentSchemas"), s.DependentSchemas)
	sameValue.addNamed(at.child("dependencies"), s.DependencySchemas)

	others.addNamed(at, map[string]*jsonschema.Schema{
		"items": s.Items, "additionalItems": s.AdditionalItems, "unevaluatedItems": s.UnevaluatedItems, "contains": s.Contains,
		"additionalProperties": s.AdditionalProperties, "unevaluatedProperties": s.UnevaluatedProperties,
		"propertyNames": s.PropertyNames, "contentSchema": s.ContentSchema,
	})
	others.addListed(at.child("items"), s.ItemsArray)
	others.addListed(at.child("prefixItems"), s.PrefixItems)
	others.addNamed(at.child("properties"), s.Properties)
	others.addNamed(at.child("patternProperties"), s.PatternProperties)
	others.addNamed(at.child("$defs"), s.Defs)
	others.addNamed(at.child("definitions"), s.Definitions)
	return sameValue, others
}

func (set schemaSet) addNamed(at pointer, schemas map[string]*jsonschema.Schema) {
	for name, schema := range schemas {
		if schema != nil {
			set[at.child(name)] = schema
		}
	}
}

func (set schemaSet) addListed(at pointer, schemas []*jsonschema.Schema) {
	for i, schema := range schemas {
		if schema != nil {
			set[at.child(strconv.Itoa(i))] = schema
		}
	}
}
