package xml

import (
	"cmp"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// style is how a document writes what a new element needs.
type style struct {
	charset
	step, quote, emptyEnd string
}

var usualStyle = style{step: "  ", quote: `"`, emptyEnd: "/>"}

// style takes each habit from the first element that shows it.
func (d *document) style() style {
	s := style{charset: d.charset}
	for i := 1; i < len(d.parts) && (s.step == "" || s.quote == "" || s.emptyEnd == ""); i++ {
		p := &d.parts[i]
		if !p.isElement() {
			continue
		}
		s.quote, s.emptyEnd = cmp.Or(s.quote, d.quoteOf(i)), cmp.Or(s.emptyEnd, d.emptyEndOf(i))
		if s.step == "" && p.next > i+1 {
			outer, inner := d.layoutAt(p.Start), d.layoutAt(d.parts[i+1].Start)
			if step, isDeeper := strings.CutPrefix(inner.indent, outer.indent); outer.spread && isDeeper {
				s.step = step
			}
		}
	}
	return s.or(usualStyle)
}

// or takes the habits that a style lacks from another.
func (s style) or(other style) style {
	return style{s.charset, cmp.Or(s.step, other.step), cmp.Or(s.quote, other.quote), cmp.Or(s.emptyEnd, other.emptyEnd)}
}

// quoteOf returns that of an element's first attribute, or "".
func (d *document) quoteOf(element int) string {
	for a := range d.attributes(element) {
		return string(d.source[a.value.Start : a.value.Start+1])
	}
	return ""
}

// emptyEndOf returns how an element closes itself, or "".
func (d *document) emptyEndOf(element int) string {
	switch p := &d.parts[element]; {
	case !p.closesItself():
		return ""
	case d.source[p.End-3] == ' ':
		return " />"
	}
	return "/>"
}

// layout is where an element stands.
type layout struct {
	// spread gives it a line, and each element inside it.
	spread bool
	indent string
}

func (d *document) layoutAt(offset int) layout {
	if !d.source.StartsLine(offset) {
		return layout{}
	}
	return layout{true, d.source.Slice(text.Span{Start: d.source.BackBlanks(offset), End: offset})}
}

func (l layout) lineBreak() string {
	if !l.spread {
		return ""
	}
	return "\n" + l.indent
}

func (s style) deeper(l layout) layout { return layout{l.spread, l.indent + s.step} }

// element returns the text of a new one, from its first character on.
func (s style) element(name string, n *tree.Node, l layout) string {
	var out budget.Builder
	s.write(&out, name, n, l)
	return out.String()
}

func (s style) write(out *budget.Builder, name string, n *tree.Node, l layout) {
	out.Add("<", name)
	for entry := range n.Entries() {
		if isAttribute(entry.Key) {
			out.Add(" ", s.attribute(entry, s.quote))
		}
	}
	switch held := textOf(n); {
	case n.Style == tree.Verbatim:
		out.Add(">", n.Raw)
	case held != nil:
		out.Add(">", s.text(held, false))
	case hasChildren(n):
		out.Add(">")
		s.writeChildren(out, n, s.deeper(l))
		out.Add(l.lineBreak())
	default:
		out.Add(s.emptyEnd)
		return
	}
	out.Add("</", name, ">")
}

// writeChildren puts a line break before each, where the layout has them.
func (s style) writeChildren(out *budget.Builder, n *tree.Node, l layout) {
	for entry := range n.Entries() {
		if !isChild(entry.Key) {
			continue
		}
		for _, child := range repeatsOf(entry.Value) {
			out.Add(l.lineBreak())
			s.write(out, entry.Key, child, l)
		}
	}
}

func (s style) attribute(entry tree.Entry, quote string) string {
	return strings.TrimPrefix(entry.Key, attributeMark) + "=" + s.value(entry.Value, quote)
}

// value returns that of an attribute, in these quotes if they can hold it.
func (s style) value(n *tree.Node, quote string) string {
	if n.Style != tree.Verbatim && n.Kind == tree.String {
		return s.quoted(n.Text, quote)
	}
	if body := withLF(n.Raw[1 : len(n.Raw)-1]); !strings.Contains(body, quote) {
		return quote + body + quote
	}
	return withLF(n.Raw)
}

func (s style) text(n *tree.Node, asCDATA bool) string {
	switch {
	case n.Kind == tree.Expression:
		return n.Text
	case asCDATA:
		return s.cdata(n.Text)
	}
	return s.escape(n.Text, "")
}

func oneLine(root *tree.Node) string {
	var out budget.Builder
	usualStyle.writeChildren(&out, root, layout{})
	return out.String()
}
