package toml

import (
	"iter"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// form is how the source defines a node.
type form uint8

const (
	scalar form = iota
	array
	inline   // { ... }
	dotted   // a table that the a in a.b = 1 implies
	implicit // a table that the a in [a.b] implies
	headed   // the root, a [table] or one [[item]]
	repeated // the list of [[items]]
)

// node is a value and its place in the source.
type node struct {
	// Span covers a value after an equals sign, or a header.
	text.Span
	data *tree.Node
	// children follow the order of the data's entries or items. An array's scalars,
	// which may be very many, have none: see [document.items].
	children []*node
	// pairs are the values of the key = value pairs below a header, in braces, or
	// that pass through a dotted table.
	pairs []*node
	// name is how a header or a pair spells the way to this node.
	name  text.Span
	form  form
	depth int32
}

// pair returns the span of the key = value whose value n is.
func (n *node) pair() text.Span { return text.Span{Start: n.name.Start, End: n.End} }

// ownPairs returns the pairs that define a node which has no header.
func (n *node) ownPairs() []*node {
	switch {
	case n.form <= inline:
		return []*node{n}
	case n.form == dotted:
		return n.pairs
	}
	return nil
}

// last returns a table's own last pair, or else the table.
func (n *node) last() *node {
	if len(n.pairs) == 0 {
		return n
	}
	return n.pairs[len(n.pairs)-1]
}

// child returns a table's node for key, or nil.
func (n *node) child(key string) *node {
	if i := n.data.Index(key); i != tree.None {
		return n.children[i]
	}
	return nil
}

// items yields a list's items, finding the scalars in the source.
func (d *document) items(list *node) iter.Seq2[int, node] {
	return func(yield func(int, node) bool) {
		nested, end := list.children, list.Start+1
		for i, data := range list.data.Items {
			item := node{data: data}
			if data.IsScalar() {
				item.Start = skip(d.source, end)
				item.End = item.Start + len(data.Raw)
			} else {
				item, nested = *nested[0], nested[1:]
			}
			if data.Style == tree.Block { // its Raw has lost any CR
				item.End = stringEnd(d.source, item.Start)
			}
			end = item.End
			if !yield(i, item) {
				return
			}
		}
	}
}

type document struct {
	source text.Source
	root   *node
	// tables are the root and the tables with headers, in order.
	tables   []*node
	comments []text.Span
}
