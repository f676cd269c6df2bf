package schema

import (
	"errors"
	"fmt"
	"math/big"
	"regexp/syntax"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// ruleOf words a broken rule, with its keyword. The library's own words quote the value.
func ruleOf(broken jsonschema.ErrorKind) string {
	switch broken.(type) {
	case *kind.FalseSchema:
		return "is not allowed here"
	case *kind.Not:
		return "is what the schema rules out (not)"
	case *kind.RefCycle:
		return "is judged by a $ref that leads back to itself"
	}
	keyword := strings.Join(broken.KeywordPath()[:min(1, len(broken.KeywordPath()))], "")
	return fmt.Sprintf("%s (%s)", demandOf(broken), keyword)
}

func demandOf(broken jsonschema.ErrorKind) string {
	switch k := broken.(type) {
	case *kind.Required:
		return "must have " + keys(k.Missing...)
	case *kind.Dependency:
		return "must have " + keys(k.Missing...) + " beside " + keys(k.Prop)
	case *kind.DependentRequired:
		return "must have " + keys(k.Missing...) + " beside " + keys(k.Prop)
	case *kind.PropertyNames:
		return "must not have a key named " + keys(k.Property)
	case *kind.Enum:
		return "must be one of the values that the schema lists"
	case *kind.Const:
		return "must be the value that the schema gives"
	case *kind.Pattern:
		return "must match " + k.Want
	case *kind.Format:
		if _, isRegexp := errors.AsType[*syntax.Error](k.Err); isRegexp {
			return "must be a regular expression in RE2's syntax, which has no lookaround or backreference"
		}
		return "must be a valid " + k.Want
	case *kind.UniqueItems:
		return fmt.Sprintf("must not repeat item %d as item %d", k.Duplicates[0], k.Duplicates[1])
	case *kind.OneOf:
		return "must fit only one of the alternatives"
	case *kind.Contains:
		return "must have an item that fits"
	case *kind.AdditionalItems:
		return "must have fewer items"
	}
	return boundOf(broken)
}

func boundOf(broken jsonschema.ErrorKind) string {
	switch k := broken.(type) {
	case *kind.Minimum:
		return "must be at least " + decimal(k.Want)
	case *kind.Maximum:
		return "must be at most " + decimal(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be above " + decimal(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be below " + decimal(k.Want)
	case *kind.MultipleOf:
		return "must be a multiple of " + decimal(k.Want)
	case *kind.MinLength:
		return fmt.Sprintf("must have %d or more characters", k.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("must have %d or fewer characters", k.Want)
	case *kind.MinItems:
		return fmt.Sprintf("must have %d or more items", k.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("must have %d or fewer items", k.Want)
	case *kind.MinProperties:
		return fmt.Sprintf("must have %d or more keys", k.Want)
	case *kind.MaxProperties:
		return fmt.Sprintf("must have %d or fewer keys", k.Want)
	case *kind.MinContains:
		return fmt.Sprintf("must have %d or more items that fit", k.Want)
	case *kind.MaxContains:
		return fmt.Sprintf("must have %d or fewer items that fit", k.Want)
	}
	return "breaks a rule"
}

func keys(names ...string) string {
	spelt := make([]string, len(names))
	for i, name := range names {
		spelt[i] = tree.Path{name}.String()
	}
	return strings.Join(spelt, ", ")
}

func decimal(number *big.Rat) string {
	digits, _ := number.FloatPrec()
	return number.FloatString(digits)
}
