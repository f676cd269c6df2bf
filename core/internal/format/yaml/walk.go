package yaml

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// walk passes the members near some spans. It finds the comments in what lies between the tokens.
type walk struct {
	text.Source
	near     text.Spans
	visit    func(format.Statement) // nil if only the comments are wanted
	comments []format.Inert
	// document and path are the place that the walk has reached, and at the offset.
	document int
	path     tree.Path
	at       int
}

func (d *document) Inert(near text.Spans) []format.Inert {
	w := walk{Source: d.source, near: near}
	for i, root := range d.roots {
		w.document = i
		w.node(root, true)
		w.gap(d.extent(i).End)
	}
	return w.comments
}

func (d *document) Statements(near text.Spans, visit func(format.Statement)) {
	w := walk{Source: d.source, near: near, visit: visit}
	for i, root := range d.roots {
		span := d.extent(i)
		if i+1 < len(d.roots) { // the next --- goes too, if it comes to be first
			span.End = max(span.End, d.frames[i+1].marker+len("---"))
		}
		if near.Touch(span) {
			visit(format.Statement{Span: span, NameEnd: span.Start, Document: i})
			w.document = i
			w.node(root, true)
		}
	}
	for _, n := range d.blocks {
		w.visitGuards(n)
	}
}

// visitGuards visits what [editor.guard] may change to keep a block's value as it is.
func (w *walk) visitGuards(n *node) {
	header, line := n.header(w.Source), w.NextLine(n.End)
	below := w.Spaced(text.Span{Start: n.End, End: n.End})
	if w.EndsLine(line) || w.IsComment(line, "#") || strings.Contains(w.Slice(header), "+") {
		w.visit(format.Statement{Span: below, Tie: format.Slack})
	}
	if w.LineEnd(n.End) == len(w.Source) {
		w.visit(format.Statement{Span: header, Tie: format.Free})
	}
}

// gap notes the comments that start before end, which holds no token's text.
func (w *walk) gap(end int) {
	for w.visit == nil && w.at < end {
		skip := strings.IndexByte(w.Slice(text.Span{Start: w.at, End: end}), '#')
		if skip < 0 {
			w.at = end
			return
		}
		start := w.at + skip
		w.at = w.LineEnd(start)
		if span := (text.Span{Start: start, End: w.BackBlanks(w.at)}); w.near.Touch(span) {
			w.comments = append(w.comments, format.Inert{Span: span, Document: w.document, Path: slices.Clone(w.path)})
		}
	}
}

func (w *walk) token(span text.Span) {
	w.gap(span.Start)
	w.at = max(w.at, span.End)
}

// node passes a value. Its members have paths of their own only if it is named,
// as a key, a << entry and a duplicate that another overrules are not.
func (w *walk) node(n *node, named bool) {
	if n.tag.End > 0 { // a verbatim one may hold a #
		w.token(n.tag)
	}
	if n.form == block {
		w.gap(w.LineEnd(n.Start))
	}
	if n.form <= alias {
		w.token(n.Span)
		return
	}
	w.gap(n.Start)
	// A tag that adds nothing to the data may go when the collection is edited.
	if w.visit != nil && n.tag.End > 0 && n.data.Tag == "" {
		w.visit(format.Statement{Span: n.tag, Tie: format.Free})
	}
	if !w.near.Touch(text.Span{Start: n.Start, End: w.commentEnd(n.End)}) {
		w.at = n.End
		return
	}
	for i := range n.length() {
		span := n.memberSpan(i)
		w.gap(span.Start)
		span.End = w.commentEnd(span.End)
		if !w.near.Touch(span) || w.visit == nil && !strings.Contains(w.Slice(span), "#") {
			w.at = span.End
			continue
		}
		w.member(n, i, named)
	}
	w.gap(n.End)
}

// commentEnd returns the end of the comment beside a member that ends at offset, or offset.
func (w *walk) commentEnd(offset int) int {
	next := w.SkipBlanks(offset)
	if w.At(next) == ',' {
		next = w.SkipBlanks(next + 1)
	}
	if w.At(next) == '#' {
		return w.LineEnd(next)
	}
	return offset
}

func (w *walk) member(parent *node, i int, named bool) {
	m, depth := parent.member(i), len(w.path)
	switch {
	case !named || m.isMerge():
		named = false
	case m.key == nil:
		w.path = append(w.path, i)
	default:
		key := m.name(w.Source)
		w.path, named = append(w.path, key), parent.data.Get(key) == m.value.data
	}
	if w.visit != nil {
		w.visitMember(parent, i, named)
	}
	if m.key != nil {
		w.node(m.key, false)
	}
	w.node(m.value, named)
	w.gap(w.commentEnd(m.value.End))
	w.path = w.path[:depth]
}

func (w *walk) visitMember(parent *node, i int, named bool) {
	m := parent.member(i)
	s := format.Statement{Span: m.span(), NameEnd: m.start, Document: w.document, Path: w.path}
	// In brackets a new member may come to stand before an old comment.
	if parent.isBlockCollection() || m.isMerge() {
		s.End = w.commentEnd(s.End)
	}
	// A lone key may need a ? before it, to take a value.
	if m.key != nil && !m.isMerge() && m.mark != tree.None {
		s.NameEnd = m.key.End
	}
	if !parent.isBlockCollection() {
		s.Room = flow.List{Span: parent.Span, Member: parent.memberSpan}.Room(i, parent.length())
	} else if i+1 < parent.length() && !w.StartsLine(parent.Start) { // the next may move up, to stand after the dash
		s.Room = text.Span{Start: m.start, End: parent.members[i+1].start}
	}
	// An alias is written out when its anchor goes, or changes where the alias cannot follow.
	switch {
	case m.isMerge() && slices.ContainsFunc(m.sources(), w.reachesAnchor), w.reachesAnchor(m.value), !named && !m.isMerge() && m.value.form == alias:
		s.Tie = format.Free
	case m.isMerge() || m.value.form == alias || m.value.form == flowPair:
		s.Tie = format.Whole
	}
	w.visit(s)
	if !parent.isBlockCollection() && m.endsEmpty() { // see [flow.List.NeedsSpace]
		w.visit(format.Statement{Span: text.Span{Start: m.value.End, End: w.SkipBlanks(m.value.End)}, Tie: format.Slack})
	}
}

// reachesAnchor reports whether n is an alias whose anchor is near.
func (w *walk) reachesAnchor(n *node) bool { return n.form == alias && w.near.Touch(n.target.anchor) }
