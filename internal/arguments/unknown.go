package arguments

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/value"
)

// unknownMark is not UTF-8, so neither JSON nor Terraform can carry it.
const unknownMark = "\xffunknown"

// Unknown stands anywhere in the arguments for a value that is not known yet, as in
// a plan or a preview. Its kind is [value.KindNull] if that is not known either.
func Unknown(kind value.Kind) value.Value {
	return value.String(unknownMark + string(rune(kind)))
}

func isUnknown(v value.Value) bool { return strings.HasPrefix(v.Text(), unknownMark) }

// kindOf returns the kind that v has, or will have.
func kindOf(v value.Value) value.Kind {
	if isUnknown(v) {
		return value.Kind(v.Text()[len(v.Text())-1])
	}
	return v.Kind()
}

func holdsUnknown(v value.Value) bool {
	return isUnknown(v) || slices.ContainsFunc(v.Items(), holdsUnknown) ||
		slices.ContainsFunc(v.Entries(), func(e value.Entry) bool { return holdsUnknown(e.Value) })
}

// isKnown reports whether all of the value is known.
func (in input) isKnown() bool { return !in.partial || !holdsUnknown(in.raw) }

func (in input) knows(fields ...string) bool {
	return !slices.ContainsFunc(fields, func(name string) bool { return !in.field(name).isKnown() })
}

// data returns the value with standIn for each unknown, so that the rest can be checked.
func (in input) data(standIn value.Value) value.Value {
	switch {
	case in.isEmpty():
		return value.Value{}
	case in.isKnown():
		return in.raw
	}
	return replaceUnknown(in.raw, standIn)
}

func replaceUnknown(v, standIn value.Value) value.Value {
	if isUnknown(v) {
		return standIn
	}
	return MapChildren(v, func(_ any, child value.Value) value.Value { return replaceUnknown(child, standIn) })
}
