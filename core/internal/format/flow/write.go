package flow

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Style is how a format writes new values in brackets.
type Style struct {
	Scalar func(*tree.Node) string
	// Key returns a key with its colon or equals sign.
	Key func(tree.Entry) string
	// Gap follows a comma, and Pad stands inside braces.
	Gap, Pad string
	// Step, if set, gives each member a line, that much deeper than Indent.
	Step, Indent string
}

// Spell returns the text of a value.
func (s Style) Spell(n *tree.Node) string {
	var out budget.Builder
	s.write(&out, n)
	return out.String()
}

func (s Style) write(out *budget.Builder, n *tree.Node) {
	if n.IsScalar() {
		out.Add(s.Scalar(n))
		return
	}
	opener, closer, pad := "[", "]", ""
	if n.Kind == tree.Map {
		opener, closer, pad = "{", "}", s.Pad
	}
	if n.IsEmpty() {
		out.Add(opener, closer)
		return
	}
	before, between, after := opener+pad, ","+s.Gap, pad+closer
	if s.Step != "" {
		after = "\n" + s.Indent + closer
		s.Indent += s.Step
		before, between = opener+"\n"+s.Indent, ",\n"+s.Indent
	}
	for _, item := range n.Items {
		out.Add(before, Tag(item))
		s.write(out, item)
		before = between
	}
	for entry := range n.Entries() {
		out.Add(before, s.Key(entry), Tag(entry.Value))
		s.write(out, entry.Value)
		before = between
	}
	out.Add(after)
}

// Tag returns the YAML tag to write before a value, with its space.
func Tag(n *tree.Node) string {
	if n.Tag == "" {
		return ""
	}
	return n.Tag + " "
}
