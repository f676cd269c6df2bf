package yaml

import (
	"math"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// form is how the source writes a node.
type form uint8

const (
	empty form = iota // a null with no text
	plain
	quoted
	block // | or >
	alias
	flowMap
	flowList
	flowPair // the a: b in [a: b]
	blockMap
	blockList
)

// node is a value and its place in the source.
type node struct {
	// Span leaves out the anchor, the tag and the last line end.
	text.Span
	data *tree.Node
	*details
	// size and height measure the data, with its aliases expanded.
	size   int32
	height int16
	form   form
	// linked reports an anchor or an alias here or below.
	linked bool
}

// details are what most scalars have no use for. Those share noDetails, which nothing may change.
type details struct {
	anchor, tag text.Span
	members     []member
	// packed stands in for the members of a skimmed flow list that holds only
	// one-line scalars, which may be very many. It is where each starts.
	packed []int32
	target *node // of an alias
	// indent is the column of a block collection's members or a block's lines.
	indent int
}

var noDetails = &details{}

// length counts a collection's members.
func (n *node) length() int { return len(n.members) + len(n.packed) }

// memberSpan is the span of [node.member], at no cost.
func (n *node) memberSpan(i int) text.Span {
	if n.packed == nil {
		return n.members[i].span()
	}
	start := int(n.packed[i])
	return text.Span{Start: start, End: start + len(n.data.Items[i].Raw)}
}

func (n *node) member(i int) member {
	if n.packed == nil {
		return n.members[i]
	}
	return unpack(n.memberSpan(i).Start, n.data.Items[i])
}

func unpack(start int, data *tree.Node) member {
	item := &node{Span: text.Span{Start: start, End: start + len(data.Raw)}, data: data, details: noDetails, size: 1, form: plain}
	if data.Style == tree.Quoted {
		item.form = quoted
	}
	return member{start: start, mark: tree.None, value: item}
}

// each visits the roots, and the keys and values of the members near some spans, in the order of the source.
func (d *document) each(near text.Spans, visit func(n *node, role format.Role)) {
	var walk func(n *node, role format.Role)
	walk = func(n *node, role format.Role) {
		visit(n, role)
		for i := range n.length() {
			if !near.Touch(n.memberSpan(i)) {
				continue
			}
			m := n.member(i)
			if m.key != nil {
				walk(m.key, format.Key)
			}
			walk(m.value, format.Scalar)
		}
	}
	for _, root := range d.roots {
		walk(root, format.Scalar)
	}
}

// everywhere is for a walk that skips nothing.
var everywhere = text.Spans{{End: math.MaxInt}}

// member is a map's entry or a list's item.
type member struct {
	start int
	// mark is the offset after the colon or dash, or tree.None if there is none.
	mark       int
	key, value *node
}

func (m member) span() text.Span { return text.Span{Start: m.start, End: m.value.End} }

// endsEmpty reports whether a member in flow ends in a colon, an anchor or a tag.
func (m member) endsEmpty() bool {
	if m.value.form == flowPair {
		return m.value.members[0].endsEmpty()
	}
	return m.value.form == empty && (m.key == nil || m.key.form == empty || m.value.End > m.key.End)
}

// lastValue returns the scalar, alias or brackets that a node's text ends in.
func (n *node) lastValue() *node {
	for n.isBlockCollection() {
		n = n.members[len(n.members)-1].value
	}
	return n
}

func (n *node) isBlockCollection() bool { return n.form >= blockMap }

// isMerge reports whether m is a << entry that brings in other maps.
func (m member) isMerge() bool {
	return m.key != nil && m.key.form == plain && (m.key.data.Raw == "<<" || m.key.data.Tag == "!!merge")
}

// keepsPair reports whether n is a pair in brackets whose aliases or anchors can stay, as its key does.
func (n *node) keepsPair(want *tree.Node) bool {
	return n.form == flowPair && n.linked && !n.merges() && want.Len() == 1 && keepsKeys(n.data, want)
}

func (n *node) merges() bool { return slices.ContainsFunc(n.members, member.isMerge) }

// sources returns the maps of a << entry, the strongest first.
func (m member) sources() []*node {
	if m.value.form != flowList && m.value.form != blockList {
		return []*node{m.value}
	}
	sources := make([]*node, m.value.length())
	for i := range sources {
		sources[i] = m.value.member(i).value
	}
	return sources
}

// name returns the text by which a layer finds the member's key.
func (m member) name(source text.Source) string {
	key := m.key
	if key.form == alias {
		key = key.target
	}
	switch {
	case !key.data.IsScalar():
		return complexKey + speller{frozen: true}.spellFlow(key.data, 0, true)
	case key.form == plain && key.data.Kind != tree.String:
		return source.Slice(key.Span)
	}
	return key.data.Text
}

// complexKey starts the name of a key that is a list or a map. No layer can
// hold it, as it is not UTF-8.
const complexKey = "\xff"

// header returns a block scalar's indicators, such as |+.
func (n *node) header(source text.Source) text.Span {
	end := n.Start + 1
	for strings.IndexByte("+-123456789", source.At(end)) >= 0 {
		end++
	}
	return text.Span{Start: n.Start, End: end}
}
