package merge

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// names finds the items of a list by the values of some fields.
type names struct {
	merger      *Merger
	list        *tree.Node
	by          []string
	aliases     format.Aliases
	firstCounts bool
	places      map[uint64][]int
}

func keysOf(n *tree.Node) (keys []string) {
	for entry := range n.Entries() {
		keys = append(keys, entry.Key)
	}
	return keys
}

// namesOf returns the index of a list by the fields that a name has.
func (m *Merger) namesOf(list, name *tree.Node, edit *listEdit) *names {
	index, known := m.indexes[list].(*names)
	if by := keysOf(name); !known || !slices.Equal(index.by, by) {
		index = m.newNames(list, by, edit, nil)
		m.indexes = with[any](m.indexes, list, index)
	}
	return index
}

// newNames indexes the items that pass the test, or all for nil.
func (m *Merger) newNames(list *tree.Node, by []string, edit *listEdit, test func(*tree.Node) bool) *names {
	m.spendOnPass(list)
	n := &names{m, list, by, edit.aliases, edit.firstCounts, map[uint64][]int{}}
	for i, item := range list.Items {
		if test == nil || test(item) {
			n.add(i)
		}
	}
	return n
}

// hashes returns one for each way to name an item. Only the first field counts with its
// aliases, and then alone, since all the ways to combine them could be too many.
func (n *names) hashes(item *tree.Node) (all []uint64) {
	if n.aliases != nil && len(n.by) > 0 {
		for _, form := range n.aliases.Forms(item, n.by[0]) {
			all = append(all, n.merger.hash(form))
		}
		return all
	}
	var sum uint64
	for _, key := range n.by {
		if value := item.Get(key); value != nil {
			sum += withKey(n.merger.hash(value), key)
		}
	}
	return []uint64{sum}
}

func (n *names) add(place int) {
	for _, hash := range n.hashes(n.list.Items[place]) {
		n.places[hash] = append(n.places[hash], place)
	}
}

func (n *names) drop(place int) {
	for _, hash := range n.hashes(n.list.Items[place]) {
		n.places[hash] = slices.DeleteFunc(n.places[hash], func(other int) bool { return other == place })
	}
}

func (n *names) same(item, name *tree.Node) bool {
	for _, key := range n.by {
		isHeld := func(form *tree.Node) bool { return n.hasForm(item, key, form) }
		if !slices.ContainsFunc(n.aliases.Forms(name, key), isHeld) {
			return false
		}
	}
	return true
}

func (n *names) hasForm(item *tree.Node, key string, value *tree.Node) bool {
	return slices.ContainsFunc(n.aliases.Forms(item, key), func(form *tree.Node) bool { return tree.Same(form, value) })
}

// find returns the indexes of the items that have a name, in order.
func (n *names) find(name *tree.Node) (found []int) {
	for _, hash := range n.hashes(name) {
		found = append(found, n.places[hash]...)
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(i int) bool { return !n.same(n.list.Items[i], name) })
}

// withoutAliases returns an item's patch less the fields that only name it by an alias, and so must not replace the rest.
func (n *names) withoutAliases(p *patch, item, name *tree.Node, rule format.Rule) *patch {
	if n.aliases == nil {
		return p
	}
	rest := *p
	rest.fields = slices.DeleteFunc(slices.Clone(p.fields), func(f field) bool {
		routes, _ := rule.Route(item, f.key, f.patch.wish())
		return len(routes) == 1 && name.Get(routes[0].ID) != nil && n.hasForm(item, routes[0].ID, name.Get(routes[0].ID))
	})
	return &rest
}

func (n *names) describe() string {
	spelt := make([]string, len(n.by))
	for i, key := range n.by {
		spelt[i] = tree.Path{key}.String()
	}
	return strings.Join(spelt, " and ")
}
