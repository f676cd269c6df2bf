package schema

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// finding is one complaint of the validator, in our words.
type finding struct {
	location []string
	rule     string
	// types are those that the value should have had, if that is the complaint.
	types []string
	// ofKey marks a complaint about a key, whatever its value.
	ofKey bool
	// choice marks a value that is not among those listed, as happens where it picks an alternative.
	choice bool
	// ruledOut marks the complaint of a "not".
	ruledOut bool
}

// findings returns the complaints in an error of the validator, in order.
func findings(err error) []finding {
	failure, failed := errors.AsType[*jsonschema.ValidationError](err)
	if !failed {
		return nil
	}
	found := flatten(failure, nil)
	slices.SortFunc(found, compareFindings)
	return slices.CompactFunc(found, func(a, b finding) bool { return compareFindings(a, b) == 0 })
}

func compareFindings(a, b finding) int {
	if order := slices.CompareFunc(a.location, b.location, compareSteps); order != 0 {
		return order
	}
	return strings.Compare(a.rule, b.rule)
}

// compareSteps puts the indexes of a list in order.
func compareSteps(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }

func flatten(failure *jsonschema.ValidationError, found []finding) []finding {
	here := failure.InstanceLocation
	below := func(key string) []string { return append(slices.Clip(here), key) }
	switch k := failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			found = flatten(cause, found)
		}
		return found
	case *kind.AnyOf, *kind.OneOf:
		if len(failure.Causes) > 0 {
			return append(found, alternatives(failure)...)
		}
	case *kind.AdditionalProperties:
		for _, key := range k.Properties {
			found = append(found, finding{location: below(key), rule: "is not a key that the schema allows (additionalProperties)", ofKey: true})
		}
		return found
	case *kind.Type:
		return append(found, wrongType(here, k.Want))
	case *kind.Not:
		return append(found, finding{location: here, rule: ruleOf(k), ruledOut: true})
	case *kind.Enum, *kind.Const:
		return append(found, finding{location: here, rule: ruleOf(k), choice: true})
	}
	return append(found, finding{location: here, rule: ruleOf(failure.ErrorKind)})
}

func wrongType(location, types []string) finding {
	return finding{location: location, rule: "must be of type " + strings.Join(types, " or "), types: types}
}

// alternatives returns what is wrong under the alternative that comes nearest,
// since the complaints of the others would mislead.
func alternatives(failure *jsonschema.ValidationError) []finding {
	here := failure.InstanceLocation
	var nearest []finding
	var types []string
	for _, cause := range failure.Causes {
		found := flatten(cause, nil)
		switch {
		case len(found) == 1 && found[0].types != nil && len(found[0].location) == len(here):
			types = append(types, found[0].types...)
		case nearest == nil || distance(found) < distance(nearest):
			nearest = found
		}
	}
	if nearest == nil {
		slices.Sort(types)
		return []finding{wrongType(here, slices.Compact(types))}
	}
	return nearest
}

// distance is least for the alternative that the value was meant to be: one
// whose keys and choices it has, with few faults below them.
func distance(found []finding) (sum int) {
	for _, f := range found {
		switch {
		case f.choice:
			sum += 100
		case f.types == nil:
			sum += 10
		default:
			sum++
		}
	}
	return sum
}
