package provider

import (
	"maps"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

// fromTerraform returns a value as Inlay's, with a map's keys sorted as in HCL.
// It calls infinite with the path of each number that has no spelling.
func fromTerraform(raw tftypes.Value, at core.Path, infinite func(core.Path)) value.Value {
	if raw.Type() == nil || raw.IsNull() {
		return value.Value{}
	}
	kind := kindOf(raw.Type())
	if !raw.IsKnown() {
		return arguments.Unknown(kind)
	}
	switch kind {
	case value.KindBool:
		return value.Bool(as[bool](raw))
	case value.KindNumber:
		number, err := value.Number(decimal(as[*big.Float](raw)))
		if err != nil {
			infinite(at)
		}
		return number
	case value.KindList:
		var items []value.Value
		for i, item := range as[[]tftypes.Value](raw) {
			items = append(items, fromTerraform(item, append(slices.Clip(at), i), infinite))
		}
		return value.List(items...)
	case value.KindMap:
		members := as[map[string]tftypes.Value](raw)
		var entries []value.Entry
		for _, key := range slices.Sorted(maps.Keys(members)) {
			entries = append(entries, value.Entry{Key: key, Value: fromTerraform(members[key], append(slices.Clip(at), key), infinite)})
		}
		return value.Map(entries...)
	default:
		return value.String(as[string](raw))
	}
}

// toTerraform returns data as yamldecode would: objects, tuples, and null with no type.
func toTerraform(v value.Value) tftypes.Value {
	switch v.Kind() {
	case value.KindNull:
		return tftypes.NewValue(tftypes.DynamicPseudoType, nil)
	case value.KindBool:
		return tftypes.NewValue(tftypes.Bool, v.Text() == "true")
	case value.KindNumber:
		const precision = 512 // Terraform's own
		if number, _, err := big.ParseFloat(v.Text(), 10, precision, big.ToNearestEven); err == nil && !number.IsInf() {
			return tftypes.NewValue(tftypes.Number, number)
		}
	case value.KindList:
		items, itemTypes := []tftypes.Value{}, []tftypes.Type{}
		for _, item := range v.Items() {
			converted := toTerraform(item)
			items, itemTypes = append(items, converted), append(itemTypes, converted.Type())
		}
		return tftypes.NewValue(tftypes.Tuple{ElementTypes: itemTypes}, items)
	case value.KindMap:
		members := map[string]tftypes.Value{}
		for _, entry := range v.Entries() {
			members[entry.Key] = toTerraform(entry.Value)
		}
		return newObject(members)
	case value.KindString:
	}
	return tftypes.NewValue(tftypes.String, v.Text())
}

func newObject(members map[string]tftypes.Value) tftypes.Value {
	memberTypes := map[string]tftypes.Type{}
	for name, member := range members {
		memberTypes[name] = member.Type()
	}
	return tftypes.NewValue(tftypes.Object{AttributeTypes: memberTypes}, members)
}

func kindOf(t tftypes.Type) value.Kind {
	switch {
	case t.Is(tftypes.Bool):
		return value.KindBool
	case t.Is(tftypes.Number):
		return value.KindNumber
	case t.Is(tftypes.String):
		return value.KindString
	case t.Is(tftypes.Tuple{}), t.Is(tftypes.List{}), t.Is(tftypes.Set{}):
		return value.KindList
	case t.Is(tftypes.Object{}), t.Is(tftypes.Map{}):
		return value.KindMap
	}
	return value.KindNull
}

// as unwraps a value whose type has been checked.
func as[T any](raw tftypes.Value) (unwrapped T) {
	_ = raw.As(&unwrapped)
	return unwrapped
}

func decimal(number *big.Float) string {
	// The shortest form would round a large whole number that came as a float64.
	if number.IsInt() && (number.Prec() <= 64 || number.Sign() == 0) {
		whole, _ := number.Int(nil)
		return whole.String()
	}
	return number.Text('f', -1)
}
