// Package compat holds the conventions of OpenStack's config_template: how it
// reads overrides, what it does to repeats, and what it rewrites in a file.
package compat

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// IsFor reports whether config_template has conventions for a format's values.
// It knows no dialect, and True or a joined list would be wrong in most.
func IsFor(f format.Format) bool { return f.Name == table.INI }

// Keys returns the rules with config_template's way with repeats.
func Keys(rules format.KeyRules) format.KeyRules { return keys{rules} }

type keys struct{ format.KeyRules }

// Section changes a key in each repeat that holds it, since config_template fuses them.
func (k keys) Section(name string) format.Section {
	section := k.KeyRules.Section(name)
	section.Repeats = format.Alike
	return section
}

func (k keys) Key(section, name string) format.Setting { return setting{k.KeyRules.Key(section, name)} }

type setting struct{ format.Setting }

// Reset keeps a line with an empty value wherever it stands.
func (s setting) Reset(lines []*tree.Node, verb format.Verb) *tree.Node {
	empty := slices.IndexFunc(lines, func(line *tree.Node) bool { return line.Kind == tree.String && line.Text == "" })
	if empty >= 0 && (verb == format.Set || verb == format.Repeat) {
		return lines[empty]
	}
	return s.Setting.Reset(lines, verb)
}
