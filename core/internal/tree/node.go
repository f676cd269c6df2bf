// Package tree is the data of a document, as the merge and the formats share it.
//
// A parsed tree never changes. An edit works on drafts, which copy one node and
// share its children, so a subtree that no layer named is the same pointer in
// the old tree and the wanted one.
package tree

import (
	"cmp"
	"maps"
	"slices"

	"github.com/inlay-config/inlay/core/value"
)

// MaxDepth is the most levels that lists and maps may nest.
const MaxDepth = 200

// MaxNodes is the most keys and values that a document may have.
const MaxNodes = value.MaxNodes

// Kind is the type of a node.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	// Opaque is a scalar that readers disagree on, such as YAML's no. It equals
	// only its own spelling.
	Opaque
	// Expression is a dialect's value in its own syntax, such as "$HOME/bin" with its quotes.
	Expression
	List
	Map
)

// Style is how the source wrote a value.
type Style uint8

// The styles.
const (
	Bare Style = iota
	Quoted
	Block
	// Stripped is a block whose last line end is not part of its value.
	Stripped
	// Repeated is a list that the source wrote by repeating its key.
	Repeated
	// Verbatim is a wanted value whose Raw is written as it is, with any comments in it, in the place of all the old text.
	Verbatim
)

// Node is one value.
type Node struct {
	Kind  Kind
	Style Style
	// Anchored marks a value that other places in the document refer to.
	Anchored bool
	// Untagged marks a wanted value that does not take over the YAML tag of the one it replaces.
	Untagged bool
	// Date marks a string that TOML writes as a date or a time, without quotes.
	Date bool
	// Negated marks a boolean that stands under a name for the opposite of its key.
	Negated bool
	// Unrelated marks a new item that is no edit of an old one, however alike they are.
	Unrelated bool
	// Relocated marks a draft of an item that a directive has put elsewhere in its list.
	// It is the one that moves, and it takes along the comments above and beside it.
	Relocated bool
	// Text is a scalar's content. A number is in decimal, or inf, -inf or nan.
	Text string
	// Raw is a scalar's spelling in the document's format, if it came from text.
	Raw string
	// Tag says what sort of value this is: a YAML tag, or which of several keywords for one key a line has.
	Tag   string
	Items []*Node
	// Base is the node that this one is a draft of.
	Base *Node

	// table holds a map's entries. It stands apart since most nodes are scalars.
	table *table
}

// NewString returns a string.
func NewString(text string) *Node { return &Node{Kind: String, Text: text} }

// NewList returns a list of the items.
func NewList(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

// NewStrings returns a list of the texts.
func NewStrings(texts []string) *Node {
	items := make([]*Node, len(texts))
	for i, text := range texts {
		items[i] = NewString(text)
	}
	return NewList(items...)
}

// NewPair returns a map with one entry.
func NewPair(key string, value *Node) *Node {
	return &Node{Kind: Map, table: &table{entries: []Entry{{Key: key, Value: value}}}}
}

// Is reports whether n exists and has the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether n is neither a list nor a map.
func (n *Node) IsScalar() bool { return n.Kind < List }

// IsEmpty reports whether n is a list or map that holds nothing.
func (n *Node) IsEmpty() bool {
	for range n.Entries() {
		return false
	}
	return !n.IsScalar() && len(n.Items) == 0
}

// Draft returns a version of n that may be changed: n itself if it is a draft.
func (n *Node) Draft() *Node {
	if n.Base != nil {
		return n
	}
	return n.CopyAs(n)
}

// CopyAs returns a new draft of base that holds what n does.
func (n *Node) CopyAs(base *Node) *Node {
	draft := *n
	draft.Base, draft.Items = base, slices.Clone(n.Items)
	if n.table != nil {
		draft.table = &table{slices.Clone(n.table.entries), maps.Clone(n.table.index), maps.Clone(n.table.notes), maps.Clone(n.table.retired)}
	}
	return &draft
}

// Origin returns the node that n is a draft of, or else n.
func (n *Node) Origin() *Node { return cmp.Or(n.Base, n) }

// Derives reports whether n is old, or a draft of it.
func (n *Node) Derives(old *Node) bool { return n == old || n.Base == old }

// WithText returns the string n with other text, to be written in n's own style
// where that can hold it.
func (n *Node) WithText(text string) *Node {
	edited := n.CopyAs(n.Origin())
	edited.Kind, edited.Text, edited.Raw, edited.Tag, edited.Date = String, text, "", "", false
	return edited
}
