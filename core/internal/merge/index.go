package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// These indexes keep a long directive on a long list from costing their product.

// itemSet is a set of values.
type itemSet map[uint64][]*tree.Node

func (m *Merger) itemsOf(list *tree.Node) itemSet {
	held, known := m.indexes[list].(itemSet)
	if !known {
		held = itemSet{}
		for _, item := range list.Items {
			held.add(item)
		}
		m.indexes[list] = held
	}
	return held
}

// Forget drops the index of a list whose items were changed by other means.
func (m *Merger) Forget(list *tree.Node) { delete(m.indexes, list) }

// add reports whether item was new.
func (s itemSet) add(item *tree.Node) bool {
	hash := tree.Hash(item)
	if slices.ContainsFunc(s[hash], func(held *tree.Node) bool { return tree.Equal(held, item) }) {
		return false
	}
	s[hash] = append(s[hash], item)
	return true
}

// names finds the items of a list by the value of one field.
type names struct {
	list   *tree.Node
	by     string
	places map[uint64][]int
}

func (m *Merger) namesOf(list *tree.Node, by string) *names {
	index, known := m.indexes[list].(*names)
	if !known || index.by != by {
		index = newNames(list, by, nil)
		m.indexes[list] = index
	}
	return index
}

// newNames indexes the items that have the field, and pass the test if there is one.
func newNames(list *tree.Node, by string, test func(*tree.Node) bool) *names {
	n := &names{list, by, map[uint64][]int{}}
	for i, item := range list.Items {
		if name := item.Get(by); name != nil && (test == nil || test(item)) {
			n.add(name, i)
		}
	}
	return n
}

func (n *names) add(name *tree.Node, place int) {
	hash := tree.Hash(name)
	n.places[hash] = append(n.places[hash], place)
}

func (n *names) find(name *tree.Node) (found []int) {
	for _, i := range n.places[tree.Hash(name)] {
		if tree.Equal(n.list.Items[i].Get(n.by), name) {
			found = append(found, i)
		}
	}
	return found
}

// patterns are the items of $remove. Each is filed under the leaf of it that is
// rarest so far: a value that is no map, with the keys that lead to it.
type patterns struct {
	byLeaf   map[uint64][]*tree.Node
	leafless []*tree.Node
}

func newPatterns(items []*tree.Node) patterns {
	p := patterns{byLeaf: map[uint64][]*tree.Node{}}
	for _, item := range items {
		if all := leaves(item, 0, nil); len(all) > 0 {
			rarest := slices.MinFunc(all, func(a, b uint64) int { return len(p.byLeaf[a]) - len(p.byLeaf[b]) })
			p.byLeaf[rarest] = append(p.byLeaf[rarest], item)
		} else {
			p.leafless = append(p.leafless, item)
		}
	}
	return p
}

func (p patterns) match(item *tree.Node) bool {
	contained := func(pattern *tree.Node) bool { return tree.Contains(item, pattern) }
	return slices.ContainsFunc(p.leafless, contained) ||
		slices.ContainsFunc(leaves(item, 0, nil), func(leaf uint64) bool { return slices.ContainsFunc(p.byLeaf[leaf], contained) })
}

func leaves(n *tree.Node, path uint64, found []uint64) []uint64 {
	if n.Kind != tree.Map {
		return append(found, path+tree.Hash(n))
	}
	for entry := range n.Entries() {
		found = leaves(entry.Value, 31*path+tree.Hash(tree.NewString(entry.Key)), found)
	}
	return found
}
