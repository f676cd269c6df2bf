package json

import (
	"cmp"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// layout is how new values are written.
type layout struct {
	indent, step, colon string
	// spread gives each member a line.
	spread bool
}

func (l layout) gap() string {
	if l.colon == ":" {
		return ""
	}
	return " "
}

func (l layout) spell(n *tree.Node) string {
	style := flow.Style{Scalar: spellScalar, Key: l.spellKey, Gap: l.gap()}
	if l.spread {
		style.Step, style.Indent = l.step, l.indent
	}
	return style.Spell(n)
}

// spellKey returns a key with its colon.
func (l layout) spellKey(entry tree.Entry) string {
	return cmp.Or(entry.Raw, format.Quote(entry.Key)) + l.colon
}

func spellScalar(n *tree.Node) string {
	switch n.Kind {
	case tree.Null:
		return "null"
	case tree.String:
		return cmp.Or(n.Raw, format.Quote(n.Text))
	default:
		return n.Text
	}
}
