package json

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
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
	var out text.Builder
	l.write(&out, n)
	return out.String()
}

func (l layout) spellEntry(entry tree.Entry) string {
	return spellKey(entry) + l.colon + l.spell(entry.Value)
}

func spellKey(entry tree.Entry) string {
	if entry.Raw == "" {
		return format.Quote(entry.Key)
	}
	return entry.Raw
}

func (l layout) write(out *text.Builder, n *tree.Node) {
	switch {
	case n.Kind == tree.Null:
		out.Add("null")
	case n.Kind == tree.String && n.Raw != "":
		out.Add(n.Raw)
	case n.Kind == tree.String:
		out.Add(format.Quote(n.Text))
	case n.IsScalar():
		out.Add(n.Text)
	case n.Kind == tree.List:
		l.writeMembers(out, n, "[", "]")
	default:
		l.writeMembers(out, n, "{", "}")
	}
}

func (l layout) writeMembers(out *text.Builder, n *tree.Node, opener, closer string) {
	if n.IsEmpty() {
		out.Add(opener, closer)
		return
	}
	inner, before, between := l, opener, ","+l.gap()
	if l.spread {
		inner.indent += l.step
		before, between, closer = opener+"\n"+inner.indent, ",\n"+inner.indent, "\n"+l.indent+closer
	}
	for _, item := range n.Items {
		out.Add(before)
		inner.write(out, item)
		before = between
	}
	for entry := range n.Entries() {
		out.Add(before, spellKey(entry), l.colon)
		inner.write(out, entry.Value)
		before = between
	}
	out.Add(closer)
}
