package merge

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// names finds the items of a list by the values of some fields.
type names struct {
	merger *Merger
	list   *tree.Node
	// by is nil where the list names its items itself.
	by []string
	format.ItemRules
	places map[uint64][]int
}

// fieldsOf returns those of $by, as the keys that they are in a name.
func (e *listEdit) fieldsOf(name *tree.Node) (keys []string) {
	for entry := range name.Entries() {
		keys = append(keys, entry.Key)
	}
	if e.By == nil {
		return nil
	}
	return keys
}

// namesOf returns the index of a list by the fields that a name has.
func (m *Merger) namesOf(list, name *tree.Node, edit *listEdit) *names {
	index, known := m.indexes[list].(*names)
	if by := edit.fieldsOf(name); !known || !slices.Equal(index.by, by) {
		index = m.newNames(list, by, edit, nil)
		m.indexes = with[any](m.indexes, list, index)
	}
	return index
}

// newNames indexes the items that pass the test, or all for nil.
func (m *Merger) newNames(list *tree.Node, by []string, edit *listEdit, test func(*tree.Node) bool) *names {
	m.spendOnPass(list)
	n := &names{m, list, by, edit.ItemRules, map[uint64][]int{}}
	for i, item := range list.Items {
		if test == nil || test(item) {
			n.add(i)
		}
	}
	return n
}

// hashes returns those under which an item is filed. With aliases each form of each field
// has its own, since all the ways to combine them could be too many.
func (n *names) hashes(item *tree.Node) (all []uint64) {
	if n.by == nil {
		return []uint64{withKey(0, n.ownName(item))}
	}
	if n.Aliases != nil {
		for _, key := range n.by {
			all = append(all, n.hashesOfField(item, key)...)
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

func (n *names) hashesOfField(item *tree.Node, key string) (all []uint64) {
	for _, form := range n.Aliases.Forms(item, key) {
		all = append(all, withKey(n.merger.hash(form), key))
	}
	return all
}

// rarest returns the hashes to look for a name under: with aliases, those of the field that the fewest items share.
func (n *names) rarest(name *tree.Node) (best []uint64) {
	if n.by == nil || n.Aliases == nil {
		return n.hashes(name)
	}
	fewest := math.MaxInt
	for _, key := range n.by {
		hashes, count := n.hashesOfField(name, key), 0
		for _, hash := range hashes {
			count += len(n.places[hash])
		}
		if count < fewest {
			best, fewest = hashes, count
		}
	}
	return best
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

// ownName is "" for an item that has none.
func (n *names) ownName(item *tree.Node) string {
	name, _ := n.Name(item)
	return name
}

func (n *names) same(item, name *tree.Node) bool {
	if n.by == nil {
		return n.ownName(item) == n.ownName(name)
	}
	for _, key := range n.by {
		isHeld := func(form *tree.Node) bool { return n.hasForm(item, key, form) }
		if !slices.ContainsFunc(n.Aliases.Forms(name, key), isHeld) {
			return false
		}
	}
	return true
}

func (n *names) hasForm(item *tree.Node, key string, value *tree.Node) bool {
	return slices.ContainsFunc(n.Aliases.Forms(item, key), func(form *tree.Node) bool { return tree.Same(form, value) })
}

// find returns the indexes of the items that have a name, in order.
func (n *names) find(name *tree.Node) (found []int) {
	for _, hash := range n.rarest(name) {
		found = append(found, n.places[hash]...)
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(i int) bool { return !n.same(n.list.Items[i], name) })
}

// pick returns the index of the item that a name is for, or the length of the list if there is none.
func (n *names) pick(name *tree.Node) (int, error) {
	switch found := n.find(name); {
	case len(found) == 0:
		return len(n.list.Items), nil
	case len(found) == 1:
		return found[0], nil
	case n.by == nil:
		return n.Pick(found)
	default:
		return 0, fmt.Errorf("items %d and %d have the same %s, so $by cannot tell which is meant; use a field that is unique",
			found[0], found[1], n.describe())
	}
}

// withoutAliases returns an item's patch less the fields that only name it by an alias, and so must not replace the rest.
func (n *names) withoutAliases(p *patch, item, name *tree.Node, rule format.Rule) *patch {
	if n.Aliases == nil {
		return p
	}
	rest := *p
	rest.fields = slices.DeleteFunc(slices.Clone(p.fields), func(f field) bool {
		routes, _ := rule.Route(item, f.key, f.patch.wish())
		if len(routes) != 1 || name.Get(routes[0].ID) == nil {
			return false
		}
		key := routes[0].ID
		return n.hasForm(item, key, name.Get(key)) && !tree.Same(item.Get(key), name.Get(key))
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
