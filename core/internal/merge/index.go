package merge

import (
	"hash/maphash"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// lookups keep a long directive on a long list, or many layers on a large file, from costing their product.
type lookups struct {
	// indexes holds the itemSet, names or keyedIndex that a list's draft was last changed
	// through, for the next layer. Any other change to the list deletes it.
	indexes map[*tree.Node]any
	// hashes holds those of the values that aliases may repeat.
	hashes map[*tree.Node]uint64
	// homes holds where each anchor stands.
	homes map[*tree.Node]place
	// catalogue is made once there have been many searches for documents.
	catalogue catalogue
	searches  int
}

var seed = maphash.MakeSeed()

// hash is the same for nodes that are [tree.Same].
func (m *Merger) hash(n *tree.Node) uint64 {
	const long = 1 << 8
	costly := len(n.Text) > long || n.Anchored && n.Base == nil
	if sum, known := m.hashes[n]; costly && known {
		return sum
	}
	sum := uint64(n.Kind)
	if n.IsScalar() {
		sum = tree.Hash(n)
	}
	for _, item := range n.Items {
		sum = maphash.Comparable(seed, [2]uint64{sum, m.hash(item)})
	}
	for entry := range n.Entries() {
		sum += withKey(m.hash(entry.Value), entry.Key)
	}
	if costly {
		m.hashes = with(m.hashes, n, sum)
	}
	return sum
}

func withKey(sum uint64, key string) uint64 {
	return maphash.Comparable(seed, [2]uint64{sum, maphash.String(seed, key)})
}

// with returns a table, which may be nil, with a value for the node.
func with[V any](table map[*tree.Node]V, n *tree.Node, value V) map[*tree.Node]V {
	if table == nil {
		table = map[*tree.Node]V{}
	}
	table[n] = value
	return table
}

// isHeldAs reports whether adding item would only repeat held. A text is not the expression that it spells.
func isHeldAs(held, item *tree.Node) bool {
	return tree.Same(held, item) && held.Is(tree.Expression) == item.Is(tree.Expression)
}

// forget drops the index of a list whose items were changed by other means.
func (m *Merger) forget(list *tree.Node) { delete(m.indexes, list) }

// itemSet is a set of values.
type itemSet struct {
	merger *Merger
	byHash map[uint64][]*tree.Node
}

func (m *Merger) itemsOf(list *tree.Node) itemSet {
	held, known := m.indexes[list].(itemSet)
	if !known {
		m.spendOnPass(list)
		held = itemSet{m, make(map[uint64][]*tree.Node, len(list.Items))}
		for _, item := range list.Items {
			held.add(item)
		}
		m.indexes = with[any](m.indexes, list, held)
	}
	return held
}

// spendOnPass pays for a look at each item of a list. A budget that is spent fails its next use.
func (m *Merger) spendOnPass(list *tree.Node) { _ = m.Budget.SpendOnPass(len(list.Items)) }

// add reports whether item was new.
func (s itemSet) add(item *tree.Node) bool {
	hash := s.merger.hash(item)
	if slices.ContainsFunc(s.byHash[hash], func(held *tree.Node) bool { return isHeldAs(held, item) }) {
		return false
	}
	s.byHash[hash] = append(s.byHash[hash], item)
	return true
}

// containedAmong returns the test for containing one of the items of $remove. Each is filed
// under the leaf of it that is rarest so far: a value that is no map, with the keys that lead to it.
func (m *Merger) containedAmong(patterns []*tree.Node, aliases format.Aliases) func(*tree.Node) bool {
	byLeaf := map[uint64][]*tree.Node{}
	var leafless []*tree.Node
	var leaves []uint64
	for _, pattern := range patterns {
		if leaves = m.leaves(pattern, 0, leaves[:0]); len(leaves) == 0 {
			leafless = append(leafless, pattern)
			continue
		}
		rarest := slices.MinFunc(leaves, func(a, b uint64) int { return len(byLeaf[a]) - len(byLeaf[b]) })
		byLeaf[rarest] = append(byLeaf[rarest], pattern)
	}
	judged := map[*tree.Node]bool{}
	return func(item *tree.Node) bool {
		if found, known := judged[item]; known {
			return found
		}
		contained := func(pattern *tree.Node) bool { return aliases.Contains(item, pattern) }
		leaves = m.leaves(item, 0, leaves[:0])
		for entry := range item.Entries() {
			for _, alias := range aliases.Forms(item, entry.Key)[1:] {
				leaves = m.leaves(alias, withKey(0, entry.Key), leaves)
			}
		}
		found := slices.ContainsFunc(leafless, contained) ||
			slices.ContainsFunc(leaves, func(leaf uint64) bool { return slices.ContainsFunc(byLeaf[leaf], contained) })
		if item.Anchored && item.Base == nil {
			judged[item] = found
		}
		return found
	}
}

func (m *Merger) leaves(n *tree.Node, keys uint64, found []uint64) []uint64 {
	if n.Kind != tree.Map {
		return append(found, keys+m.hash(n))
	}
	for entry := range n.Entries() {
		found = m.leaves(entry.Value, withKey(keys, entry.Key), found)
	}
	return found
}
