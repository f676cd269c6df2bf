package core

import (
	"cmp"

	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// Options adjust a merge. The zero value holds the defaults; a nil pointer
// stands for a default that Compat changes.
type Options struct {
	// Compat takes the defaults and conventions of OpenStack's config_template.
	Compat bool
	// YMLMultilines keeps a multi-line string whole; false splits it into a
	// list of lines. The default is true, or false with Compat.
	YMLMultilines *bool
	// SplitCommas splits a string that holds a comma into a list. The default
	// is false, or true with Compat.
	SplitCommas *bool
	// ListExtend adds a list's items to the existing list, duplicates included.
	ListExtend bool
	// IgnoreNulls skips the null values in the layers' maps.
	IgnoreNulls bool
	// IgnoreNoneType makes null remove an INI key; false writes the key bare.
	// The default is false, or true with Compat.
	IgnoreNoneType *bool
	// INIMultilines allows multi-line INI values. The default is false, or true
	// with Compat.
	INIMultilines *bool
	// DefaultSection receives top-level values where keys stand in sections. In
	// INI the default is "DEFAULT".
	DefaultSection string
	// KeepFloats is for callers whose data cannot spell 1.0. In TOML, a whole
	// number in a layer of data then becomes a float where it replaces one, or
	// joins a list of them.
	KeepFloats bool
	// VariableStart and VariableEnd replace the braces of placeholders.
	VariableStart, VariableEnd string

	// MergeBy refines ListExtend for the lists at the document's top level.
	// Given a list's key and an item, it returns the field that identifies the
	// item, which then merges as under $by, or "" for an item that is just added.
	// An existing item for which it returns "" is never merged into. A scalar
	// for which it returns a field is added only once.
	MergeBy func(list string, item value.Value) (field string)
}

// withDefaults returns the options as the engine takes them.
func (o Options) withDefaults() engine.Options {
	or := func(option *bool, fallback bool) bool { return *cmp.Or(option, &fallback) }
	rules := merge.Rules{
		SplitLines:  !or(o.YMLMultilines, !o.Compat),
		SplitCommas: or(o.SplitCommas, o.Compat),
		ListExtend:  o.ListExtend,
		IgnoreNulls: o.IgnoreNulls,
		Wipes:       o.Compat,
	}
	if o.MergeBy != nil {
		rules.MergeBy = func(list string, item *tree.Node) string { return o.MergeBy(list, item.Value()) }
	}
	return engine.Options{
		Rules: rules,
		FormatOptions: format.Options{
			Multilines:     or(o.INIMultilines, o.Compat),
			NullRemoves:    or(o.IgnoreNoneType, o.Compat),
			KeepFloats:     o.KeepFloats,
			DefaultSection: o.DefaultSection,
		},
		Compat:        o.Compat,
		VariableStart: o.VariableStart,
		VariableEnd:   o.VariableEnd,
	}
}
