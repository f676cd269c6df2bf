// Package compat holds the conventions of OpenStack's config_template: how it
// reads overrides, what it does to repeats, and what it rewrites in a file.
package compat

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/ini"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// INI returns the format for INI under those conventions. No dialect has them,
// since True or a joined list would be wrong in most.
func INI() format.Format {
	d := ini.Dialect
	// config_template fuses the repeats of a section, so a key changes in each that holds it.
	d.Rules.Block = func(name string) statement.Block {
		block := ini.Dialect.Rules.Block(name)
		block.Repeats = statement.Mirrored
		return block
	}
	// It keeps a line with an empty value wherever that stands.
	d.Rules.Keys.Usual.Reset = func(lines []*tree.Node, verb format.Verb) *tree.Node {
		if empty := slices.IndexFunc(lines, statement.IsEmpty); empty >= 0 && (verb == format.Set || verb == format.Repeat) {
			return lines[empty]
		}
		return ini.Dialect.Rules.Keys.Usual.Reset(lines, verb)
	}
	f := d.Format()
	f.View = func(doc format.Document, options format.Options) format.View {
		return view{statement.NewView(doc, options)}
	}
	f.Meaning, f.Placeholder = meaning, asWritten
	return f
}

// view reads overrides as config_template does.
type view struct{ *statement.View }
