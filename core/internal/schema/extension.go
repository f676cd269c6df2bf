package schema

import (
	"fmt"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// extension is what we add to each part of a schema.
type extension struct {
	schema *Schema
	// implied is the type that the part's keywords are about, if it states none.
	implied string
	// ruledOut is the part's "not", in a file whose values are all text.
	ruledOut *jsonschema.Schema
}

func (s *Schema) extend(context *jsonschema.CompilerContext, part map[string]any) (jsonschema.SchemaExt, error) {
	e := extension{schema: s}
	if !s.untyped {
		return e, nil
	}
	s.noteNames(part)
	if part["not"] != nil {
		e.ruledOut = context.Enqueue([]string{"not"})
	}
	has := func(keywords ...string) bool {
		return slices.ContainsFunc(keywords, func(keyword string) bool { return part[keyword] != nil })
	}
	switch {
	case has("type"):
	case has("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"):
		e.implied = "number"
	case has("pattern", "minLength", "maxLength"):
		e.implied = "string"
	}
	return e, nil
}

func (s *Schema) noteNames(part map[string]any) {
	properties, _ := part["properties"].(map[string]any)
	s.names = slices.AppendSeq(s.names, maps.Keys(properties))
	required, _ := part["required"].([]any)
	for _, name := range required {
		s.names = append(s.names, fmt.Sprint(name))
	}
}

// Names returns the keys that a schema for a file whose values are all text speaks of, in order.
func (s *Schema) Names() []string { return slices.Compact(slices.Sorted(slices.Values(s.names))) }

// tooCostly ends a validation, which has no other way to be stopped.
type tooCostly struct{}

// Validate counts a step. It also keeps a value that is text and a number from
// escaping a bound as the one, a pattern as the other, or a "not" as either.
func (e extension) Validate(context *jsonschema.ValidatorContext, v any) {
	if e.schema.steps--; e.schema.steps < 0 {
		panic(tooCostly{})
	}
	escapes := false
	switch v := v.(type) {
	case nil, []any, map[string]any:
	case string:
		escapes = e.implied == "number" && isDecimal(v)
		if e.rulesOut(v) {
			context.AddError(&kind.Not{})
		}
	case bool:
		escapes = e.implied != ""
	default:
		escapes = e.implied == "string"
	}
	if escapes {
		context.AddError(&kind.Type{Want: []string{e.implied}})
	}
}

func (e extension) rulesOut(text string) bool {
	return e.ruledOut != nil && slices.ContainsFunc(asUntyped(tree.NewString(text)), func(reading *tree.Node) bool {
		return e.ruledOut.Validate(plain(reading)) == nil
	})
}
