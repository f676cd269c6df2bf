package format

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// An editor moves an item by copying its text. So an item that both moves and
// changes takes two edits: it changes where it stands, and then it moves.

// A mover makes the moves that were put off, in the data that the first edit gave.
type mover func(edited *tree.Node) *tree.Node

// putOffMoves returns want with such items in their old places. The mover is nil if there are none.
func putOffMoves(want *tree.Node) (*tree.Node, mover) {
	if want == nil || want.Base == nil {
		return want, nil
	}
	first, order := unmoved(want)
	byIndex, byKey := map[int]mover{}, map[string]mover{}
	own := func() *tree.Node {
		if first == want {
			first = want.CopyAs(want.Base)
		}
		return first
	}
	for i, item := range first.Items {
		if staged, move := putOffMoves(item); move != nil {
			own().Items[i], byIndex[i] = staged, move
		}
	}
	for entry := range want.Entries() {
		if staged, move := putOffMoves(entry.Value); move != nil {
			own().Set(entry.Key, staged)
			byKey[entry.Key] = move
		}
	}
	if first == want {
		return want, nil
	}
	return first, func(edited *tree.Node) *tree.Node {
		moved := edited.Draft()
		for key, move := range byKey {
			moved.Set(key, move(edited.Get(key)))
		}
		for i, move := range byIndex {
			moved.Items[i] = move(edited.Items[i])
		}
		items := slices.Clone(moved.Items)
		for to, from := range order {
			moved.Items[to] = items[from]
			if want.Items[to].Relocated {
				moved.Items[to] = items[from].Draft()
				moved.Items[to].Relocated = true
			}
		}
		return moved
	}
}

// unmoved returns a list with its relocated items where they were, and the index
// there of each wanted item. It returns the list itself unless one of them changes.
func unmoved(want *tree.Node) (*tree.Node, []int) {
	changes := func(item *tree.Node) bool { return item.Relocated && item.Base != nil && !tree.Equal(item.Base, item) }
	if !slices.ContainsFunc(want.Items, changes) {
		return want, nil
	}
	steps := tree.DiffList(want.Base.Items, want.Items, tree.Alike)
	// Each wanted item is ranked by its step, or by the one that removes it from its old place.
	removals, ranks := map[*tree.Node][]int{}, make([]int, 0, len(want.Items))
	for i, step := range steps {
		if step.Value == nil {
			old := want.Base.Items[step.Old]
			removals[old] = append(removals[old], i)
		}
	}
	for i, step := range steps {
		if step.Value == nil {
			continue
		}
		if from := removals[step.Value.Base]; step.Old == tree.None && step.Value.Relocated && len(from) > 0 {
			i, removals[step.Value.Base] = from[0], from[1:]
		}
		ranks = append(ranks, i)
	}
	first, order, sorted := want.CopyAs(want.Base), make([]int, len(ranks)), slices.Sorted(slices.Values(ranks))
	for i, item := range want.Items {
		order[i], _ = slices.BinarySearch(sorted, ranks[i])
		if item.Relocated && item.Base != nil {
			item = item.CopyAs(item.Base)
			item.Relocated = false
		}
		first.Items[order[i]] = item
	}
	return first, order
}
