package schema

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// extension is what we add to each part of a schema.
type extension struct {
	schema *Schema
	// choices stands in for a long "enum" of strings, which the library would search for each value.
	choices map[string]bool
	// The rest is for a file whose values are all text. The first four say which types the part's keywords are about.
	hasBound, hasPattern, hasItems, hasKeys bool
	// types are those that the part states.
	types []any
	self  *jsonschema.Schema
	// ruledOut is the part's "not".
	ruledOut *jsonschema.Schema
	// ofText is the part's property for the schema's textKey, and required holds the other keys that it needs.
	ofText   *jsonschema.Schema
	required []string
}

func (s *Schema) extend(context *jsonschema.CompilerContext, part map[string]any) (jsonschema.SchemaExt, error) {
	e := extension{schema: s, choices: takeLongEnum(context, part)}
	if !s.untyped {
		return e, nil
	}
	s.noteNames(part)
	if part["not"] != nil {
		e.ruledOut = context.Enqueue([]string{"not"})
	}
	e.hasBound = holds(part, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
	e.hasPattern = part["pattern"] != nil || part["minLength"] != nil || part["maxLength"] != nil
	e.hasItems = holds(part, "items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems")
	e.types, _ = part["type"].([]any)
	if name, isOne := part["type"].(string); isOne {
		e.types = []any{name}
	}
	e.hasKeys = holds(part, "properties", "required", "patternProperties", "additionalProperties")
	if e.hasBound || e.hasPattern || e.hasKeys {
		e.self = context.Enqueue(nil)
	}
	if properties, _ := part["properties"].(map[string]any); s.textKey != "" && properties[s.textKey] != nil {
		e.ofText = context.Enqueue([]string{"properties", s.textKey})
	}
	for _, name := range requiredBy(part) {
		if s.textKey != "" && name != s.textKey {
			e.required = append(e.required, name)
		}
	}
	return e, nil
}

// takeLongEnum takes a part's "enum" from the library, if it is a long one of strings, and else returns nil.
func takeLongEnum(context *jsonschema.CompilerContext, part map[string]any) map[string]bool {
	const long = 100
	if listed, _ := part["enum"].([]any); len(listed) < long {
		return nil
	}
	self, choices := context.Enqueue(nil), map[string]bool{}
	if self.Enum == nil || self.Ref != nil { // in the old drafts, a $ref ends the judging before our turn
		return nil
	}
	for _, choice := range self.Enum.Values {
		text, isText := choice.(string)
		if !isText {
			return nil
		}
		choices[text] = true
	}
	self.Enum = nil
	return choices
}

// holds reports whether a part has one of the keywords. Those under "not" and "if" count,
// since a value of the wrong type would fail there, and so pass.
func holds(part map[string]any, keywords ...string) bool {
	for _, condition := range []string{"not", "if"} {
		if inner, has := part[condition].(map[string]any); has && holds(inner, keywords...) {
			return true
		}
	}
	return slices.ContainsFunc(keywords, func(keyword string) bool { return part[keyword] != nil })
}

// allows reports whether the part states one of these types, or states none.
func (e extension) allows(names ...any) bool {
	return e.types == nil || slices.ContainsFunc(names, func(name any) bool { return slices.Contains(e.types, name) })
}

func (s *Schema) noteNames(part map[string]any) {
	properties, _ := part["properties"].(map[string]any)
	s.names = slices.AppendSeq(s.names, maps.Keys(properties))
	s.names = append(s.names, requiredBy(part)...)
}

func requiredBy(part map[string]any) (names []string) {
	required, _ := part["required"].([]any)
	for _, name := range required {
		names = append(names, fmt.Sprint(name))
	}
	return names
}

// Names returns the keys that a schema for a file whose values are all text speaks of, in order.
func (s *Schema) Names() []string { return slices.Compact(slices.Sorted(slices.Values(s.names))) }

// tooCostly ends a validation, which has no other way to be stopped.
type tooCostly struct{}

// Validate counts a step. It also keeps a value that has several readings from escaping a keyword as one that the keyword is not about.
func (e extension) Validate(context *jsonschema.ValidatorContext, v any) {
	if e.schema.steps--; e.schema.steps < 0 {
		panic(tooCostly{})
	}
	if text, isText := v.(string); e.choices != nil && (!isText || !e.choices[text]) {
		context.AddError(&kind.Enum{})
		return
	}
	switch v := v.(type) {
	case map[string]any:
		switch {
		case e.types != nil || e.hasKeys:
		case e.hasItems:
			context.AddError(&kind.Type{Want: []string{"array"}})
		case e.schema.textKey != "" && e.self != nil:
			e.validateText(context, e.self, cmp.Or(v[e.schema.textKey], any("")))
		}
	case []any:
		e.validateEach(context, v)
	default:
		if wanted := e.typeEscaped(v); wanted != "" {
			context.AddError(&kind.Type{Want: []string{wanted}})
		}
		if e.rulesOut(v) {
			context.AddError(&kind.Not{})
		}
		if e.types == nil && e.required != nil {
			context.AddError(&kind.Required{Missing: e.required})
		}
		if e.types == nil && e.ofText != nil {
			e.validateText(context, e.ofText, v)
		}
	}
}

func (e extension) validateText(context *jsonschema.ValidatorContext, part *jsonschema.Schema, text any) {
	if err := context.Validate(part, text, []string{e.schema.textKey}); err != nil {
		context.AddErr(err)
	}
}

// typeEscaped returns the type as which a scalar must be judged instead, or "".
func (e extension) typeEscaped(scalar any) string {
	text, isText := scalar.(string)
	_, isBool := scalar.(bool)
	isNumber := scalar != nil && !isText && !isBool
	switch {
	case e.hasItems && e.allows("array"):
		return "array"
	case e.hasBound && !isNumber && e.types == nil, e.hasBound && asNumber(text) != nil && e.allows("number", "integer"):
		return "number"
	case e.hasPattern && !e.hasBound && !isText && scalar != nil && e.types == nil:
		return "string"
	}
	return ""
}

// validateEach holds each value of a key that has several to the keywords that are about one.
func (e extension) validateEach(context *jsonschema.ValidatorContext, items []any) {
	for i := 0; i < len(items) && e.types == nil && !e.hasItems; i++ {
		if e.self != nil {
			if err := context.Validate(e.self, items[i], []string{strconv.Itoa(i)}); err != nil {
				context.AddErr(err)
			}
		} else if e.rulesOut(items[i]) {
			context.AddError(&kind.Not{})
			return
		}
	}
}

func (e extension) rulesOut(v any) bool {
	text, isText := v.(string)
	return e.ruledOut != nil && isText && slices.ContainsFunc(asUntyped(tree.NewString(text)), func(reading *tree.Node) bool {
		return e.ruledOut.Validate(plain(reading)) == nil
	})
}
