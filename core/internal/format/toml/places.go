package toml

import (
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/format/nested"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Locate(_ int, path tree.Path) int {
	n := d.root
	for _, step := range path {
		var found *node
		if key, isKey := step.(string); isKey {
			found = n.child(key)
		}
		for i, item := range d.items(n) {
			if i == step {
				found = new(item)
				break
			}
		}
		if found == nil {
			break
		}
		n = found
	}
	if n.name.End == 0 { // an item of an array
		return n.Start
	}
	return n.name.Start
}

func (d *document) Inert(near text.Spans) []format.Inert {
	// A comment beside a value or a header may stand behind commas and brackets.
	return nested.Inert(d, d.comments, near, func(end int) int {
		return len(d.source) - len(strings.TrimLeft(string(d.source[end:]), " \t,]"))
	})
}

func (d *document) Statements(near text.Spans, visit func(format.Statement)) {
	w := walk{d, near, visit}
	w.children(d.root, d.root, make(tree.Path, 0, tree.MaxDepth))
}

// walk visits the statements near some spans.
type walk struct {
	*document
	near  text.Spans
	visit func(format.Statement)
}

// children visits what n holds. Its pairs stand below the header or in the braces of owner.
func (w walk) children(n, owner *node, path tree.Path) {
	i := 0
	for entry := range n.data.Entries() {
		child := n.children[i]
		if child.form > inline {
			w.table(child, owner, append(path, entry.Key))
		} else if w.near.Touch(child.pair()) {
			w.value(child, format.Statement{Span: child.pair(), NameEnd: child.name.End, Room: w.room(child, owner), Path: append(path, entry.Key)})
		}
		i++
	}
	end := n.Start + 1
	for i, item := range w.items(n) {
		if n.form == repeated {
			w.table(n.children[i], owner, append(path, i))
		} else if w.near.Touch(item.Span) {
			room := text.Span{Start: end, End: skip(w.source, item.End)}
			w.value(&item, format.Statement{Span: item.Span, NameEnd: item.Start, Room: room, Path: append(path, i)})
		}
		end = item.End
	}
}

func (w walk) value(n *node, s format.Statement) {
	w.visit(s)
	if n.form != scalar {
		w.children(n, n, s.Path)
	}
}

// table visits a table that is not in braces. With a header, it is a statement up to its last pair.
func (w walk) table(n, owner *node, path tree.Path) {
	if n.form == headed {
		owner = n
		span := text.Span{Start: w.source.SkipBlanks(w.source.LineStart(n.Start)), End: w.source.LineEnd(n.last().End)}
		if w.near.Touch(span) {
			w.visit(format.Statement{Span: span, NameEnd: span.Start, Room: w.source.Spaced(span), Path: path})
		}
	}
	w.children(n, owner, path)
}

// room returns the [format.Statement.Room] of a pair.
func (w walk) room(pair, owner *node) text.Span {
	if owner.form == inline {
		list := flow.List{Span: owner.Span, Member: func(i int) text.Span { return owner.pairs[i].pair() }}
		i := sort.Search(len(owner.pairs), func(i int) bool { return owner.pairs[i].Start >= pair.Start })
		return list.Room(i, len(owner.pairs))
	}
	// The root's pairs are set apart as a table is.
	if owner == w.root && (pair == owner.pairs[0] || pair == owner.last()) {
		return w.source.Spaced(pair.pair())
	}
	return text.Span{}
}
