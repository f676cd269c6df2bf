package merge

import (
	"fmt"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// keyedItem is an item of a list under [Rules.MergeBy]: one to merge by a field,
// or one to add whole.
type keyedItem struct {
	itemPatch
	by    string
	whole *tree.Node
}

func (m *Merger) compileKeyed(list *tree.Node) (*patch, error) {
	p := &patch{verb: format.Set, value: list, keyed: make([]keyedItem, len(list.Items))}
	key := fmt.Sprint(m.path[0])
	for i, item := range list.Items {
		m.enter(i)
		var err error
		keyed := &p.keyed[i]
		keyed.source, keyed.by = item, m.MergeBy(key, item)
		if name := item.Get(keyed.by); keyed.by == "" || name == nil || name.Kind == tree.Null {
			keyed.whole, err = m.data(item)
		} else {
			keyed.patch, err = m.compile(item, true)
		}
		if err != nil {
			return nil, err
		}
		m.leave()
	}
	return p, nil
}

func (m *Merger) extendKeyed(old *tree.Node, items []keyedItem, rule format.Rule) (*tree.Node, error) {
	if !old.Is(tree.List) {
		built, err := m.silently(func() (*tree.Node, error) { return m.extendKeyed(tree.NewList(), items, rule) })
		if err != nil {
			return nil, err
		}
		return m.replace(old, built), nil
	}
	list := old.Draft()
	index := m.keyedIndexOf(list)
	var named *names
	for _, item := range items {
		switch {
		case item.whole == nil:
			if named == nil || named.by[0] != item.by {
				named = m.namesBy(index, list, item.by)
			}
			name, err := m.nameOfItem(item.source, &listEdit{Items: format.Items{By: named.by}}, rule)
			if err == nil {
				err = m.mergeItem(named, name, item.patch, rule)
			}
			if err != nil {
				return nil, err
			}
			index.unsure = append(index.unsure, named.find(name)...)
		case item.by == "" || !item.whole.IsScalar():
			index.unsure = append(index.unsure, len(list.Items))
			m.push(list, item.whole)
			if item.whole.IsScalar() {
				index.scalars.add(item.whole)
			}
		case index.scalars.add(item.whole): // it is its own name
			m.push(list, item.whole)
		}
	}
	return list, nil
}

// keyedIndex finds the items of a list under [Rules.MergeBy], for one layer after another.
type keyedIndex struct {
	scalars itemSet
	names   *names
	// unsure holds the items that were added or changed since MergeBy was last asked about them.
	unsure []int
}

func (m *Merger) keyedIndexOf(list *tree.Node) *keyedIndex {
	index, known := m.indexes[list].(*keyedIndex)
	if !known {
		m.spendOnPass(list)
		index = &keyedIndex{scalars: itemSet{m, map[uint64][]*tree.Node{}}}
		for _, item := range list.Items {
			if item.IsScalar() {
				index.scalars.add(item)
			}
		}
		m.indexes = with[any](m.indexes, list, index)
	}
	return index
}

// namesBy returns the index of the items that MergeBy names by this field.
func (m *Merger) namesBy(index *keyedIndex, list *tree.Node, field string) *names {
	key := fmt.Sprint(m.path[0])
	isNamed := func(item *tree.Node) bool { return !item.IsScalar() && m.MergeBy(key, item) == field }
	if index.names == nil || index.names.by[0] != field {
		index.names, index.unsure = m.newNames(list, []string{field}, &listEdit{}, isNamed), nil
	}
	for _, place := range index.unsure {
		if index.names.drop(place); isNamed(list.Items[place]) {
			index.names.add(place)
		}
	}
	index.unsure = nil
	return index.names
}
