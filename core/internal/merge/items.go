package merge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// nameOfItem returns the map of the fields that name an item of $merge, as the list would hold them.
func (m *Merger) nameOfItem(item *tree.Node, by []string, rule format.Rule) (*tree.Node, error) {
	name := tree.NewMap(len(by))
	for _, key := range by {
		value := item.Get(key)
		if value == nil || value.Kind == tree.Null {
			return nil, fmt.Errorf("this item of $merge needs to be a map with the field %s", tree.Path{key})
		}
		value, err := m.data(value)
		if err != nil {
			return nil, err
		}
		name.Set(key, value)
	}
	return rule.Set(nil, m.request(format.Wish{Verb: format.Find, Value: name}))
}

// mergeItem patches the item that has the name, or adds one.
func (m *Merger) mergeItem(names *names, name *tree.Node, p *patch, rule format.Rule) error {
	list, found := names.list, names.find(name)
	if len(found) > 1 {
		return m.refuse("items %d and %d have the same %s, so $by cannot tell which is meant; use a field that is unique",
			found[0], found[1], names.describe())
	}
	index, old := len(list.Items), (*tree.Node)(nil)
	if len(found) == 1 {
		index, old = found[0], list.Items[found[0]]
	}
	m.enter(index)
	merged, err := m.apply(old, p, rule)
	switch {
	case err != nil:
		return err
	case merged == nil && old == nil: // the rule saw no reason to create it
	case merged == nil || !names.same(merged, name):
		return m.refuse("$merge cannot change the field that $by names; use $remove and $append")
	case old == nil:
		list.Items = append(list.Items, merged)
		names.add(index)
	default:
		list.Items[index] = merged
	}
	m.leave()
	return nil
}

// namesAny reports whether one of the items has one of the names.
func (m *Merger) namesAny(names, items []*tree.Node) bool {
	if len(names) == 0 || len(items) == 0 {
		return false
	}
	index := m.newNames(tree.NewList(items...), keysOf(names[0]), nil)
	return slices.ContainsFunc(names, func(name *tree.Node) bool { return len(index.find(name)) > 0 })
}

// names finds the items of a list by the values of some fields.
type names struct {
	merger *Merger
	list   *tree.Node
	by     []string
	places map[uint64][]int
}

func keysOf(n *tree.Node) (keys []string) {
	for entry := range n.Entries() {
		keys = append(keys, entry.Key)
	}
	return keys
}

// namesOf returns the index of a list by the fields that a name has.
func (m *Merger) namesOf(list, name *tree.Node) *names {
	index, known := m.indexes[list].(*names)
	if by := keysOf(name); !known || !slices.Equal(index.by, by) {
		index = m.newNames(list, by, nil)
		m.indexes = with[any](m.indexes, list, index)
	}
	return index
}

// newNames indexes the items that pass the test, or all for nil.
func (m *Merger) newNames(list *tree.Node, by []string, test func(*tree.Node) bool) *names {
	m.spendOnPass(list)
	n := &names{m, list, by, map[uint64][]int{}}
	for i, item := range list.Items {
		if test == nil || test(item) {
			n.add(i)
		}
	}
	return n
}

func (n *names) hash(item *tree.Node) (sum uint64) {
	for _, key := range n.by {
		if value := item.Get(key); value != nil {
			sum += withKey(n.merger.hash(value), key)
		}
	}
	return sum
}

func (n *names) add(place int) {
	hash := n.hash(n.list.Items[place])
	n.places[hash] = append(n.places[hash], place)
}

func (n *names) same(item, name *tree.Node) bool {
	return !slices.ContainsFunc(n.by, func(key string) bool { return !tree.Same(item.Get(key), name.Get(key)) })
}

func (n *names) find(name *tree.Node) (found []int) {
	for _, i := range n.places[n.hash(name)] {
		if n.same(n.list.Items[i], name) {
			found = append(found, i)
		}
	}
	return found
}

func (n *names) describe() string {
	spelt := make([]string, len(n.by))
	for i, key := range n.by {
		spelt[i] = tree.Path{key}.String()
	}
	return strings.Join(spelt, " and ")
}
