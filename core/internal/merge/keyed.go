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
	key, list, indexes := fmt.Sprint(m.path[0]), old.Draft(), map[string]*names{}
	for _, item := range items {
		m.forget(list) // the item before may have outdated it
		switch by := []string{item.by}; {
		case item.whole == nil:
			if indexes[item.by] == nil {
				indexes[item.by] = m.newNames(list, by, &listEdit{}, func(held *tree.Node) bool { return m.MergeBy(key, held) == item.by })
			}
			name, err := m.nameOfItem(item.source, by, rule)
			if err == nil {
				err = m.mergeItem(indexes[item.by], name, item.patch, rule)
			}
			if err != nil {
				return nil, err
			}
		case item.by != "" && item.whole.IsScalar(): // it is its own name
			m.addItems(list, &listEdit{Items: format.Items{Append: []*tree.Node{item.whole}}})
		default:
			m.push(list, item.whole)
		}
	}
	return list, nil
}
