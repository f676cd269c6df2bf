package statement

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Meaning returns the values of a document that count, and then the lines whose place or
// text counts besides: a file without its includes, code or exports is not the same.
func Meaning(parsed format.Document) []*tree.Node {
	d, _ := parsed.(*document)
	order, prefixed, prefix := tree.NewList(), tree.NewMap(0), d.Layout.Prefix
	ordered := d.dependsOnOrder()
	for s := range d.all {
		if holdsNoData(s) {
			order.Items = append(order.Items, tree.NewString(d.source.Slice(s.Span)))
		}
		if s.Kind != scan.Setting {
			continue
		}
		key := d.keyOf(s)
		if prefix != "" && (s.Inseparable || d.source.HasAt(s.Start, prefix)) {
			prefixed.Set(key.ID, &tree.Node{})
		}
		if ordered && key.Repeats != Unknown {
			order.Items = append(order.Items, tree.NewStrings([]string{s.piece.scope.ID, key.ID}))
		}
	}
	return []*tree.Node{d.valuesInForce("", d.root.data), order, prefixed}
}

func (d *document) valuesInForce(block string, scope *tree.Node) *tree.Node {
	values := tree.NewMap(scope.Len())
	for entry := range scope.Entries() {
		items := slices.Clone(entry.Value.Items)
		if id, _ := blockID(entry.Key); holdsBlocks(entry) {
			for i, repeat := range items {
				items[i] = d.valuesInForce(id, repeat)
			}
		} else if how := d.Key(block, entry.Raw).Repeats; how == FirstWins || how == LastWins {
			items = items[how.InForce(len(items)):][:1]
		}
		values.Set(entry.Key, tree.NewList(items...))
	}
	return values
}

// dependsOnOrder reports whether moving a key could change what the program reads: past
// code or an include, past a value that uses it, or with a line or a block that the program tries in turn.
func (d *document) dependsOnOrder() bool {
	_, found := d.first(func(s site) bool {
		if s.Kind != scan.Setting {
			return holdsNoData(s) || s.Kind == scan.Block && !d.HasSections() && len(s.piece.scope.last) > 1
		}
		key := d.keyOf(s)
		return key.Include || key.Rank.InTurn || key.Repeats == RunsInOrder && s.value().Kind == tree.Expression
	})
	return found
}
