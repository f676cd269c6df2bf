package schema

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// extension is what we add to each part of a schema.
type extension struct {
	schema *Schema
	// implied is the type that the part's keywords are about, if it states none.
	implied string
}

func (s *Schema) extend(_ *jsonschema.CompilerContext, part map[string]any) (jsonschema.SchemaExt, error) {
	has := func(keywords ...string) bool {
		return slices.ContainsFunc(keywords, func(keyword string) bool { return part[keyword] != nil })
	}
	switch {
	case !s.untyped || has("type"):
	case has("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"):
		return extension{s, "number"}, nil
	case has("pattern", "minLength", "maxLength"):
		return extension{s, "string"}, nil
	}
	return extension{schema: s}, nil
}

// tooCostly ends a validation, which has no other way to be stopped.
type tooCostly struct{}

// Validate counts a step. It also keeps a value that is text and a number from
// escaping a bound as the one, or a pattern as the other.
func (e extension) Validate(context *jsonschema.ValidatorContext, v any) {
	if e.schema.steps--; e.schema.steps < 0 {
		panic(tooCostly{})
	}
	escapes := false
	switch v := v.(type) {
	case nil, []any, map[string]any:
	case string:
		escapes = e.implied == "number" && isDecimal(v)
	case bool:
		escapes = e.implied != ""
	default:
		escapes = e.implied == "string"
	}
	if escapes {
		context.AddError(&kind.Type{Want: []string{e.implied}})
	}
}
