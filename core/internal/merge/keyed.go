package merge

import (
	"fmt"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// keyedItem is an item of a list under [Rules.MergeBy]: one to merge by a field,
// or one to add whole.
type keyedItem struct {
	NamedPatch
	by    string
	whole *tree.Node
}

func (m *Merger) compileKeyed(list *tree.Node) (*Patch, error) {
	p := &Patch{Operation: ExtendKeyed, keyed: make([]keyedItem, len(list.Items))}
	key := fmt.Sprint(m.path[0])
	for i, item := range list.Items {
		m.Enter(i)
		var err error
		keyed := &p.keyed[i]
		keyed.by = m.MergeBy(key, item)
		if name := item.Get(keyed.by); keyed.by == "" || name == nil || name.Kind == tree.Null {
			keyed.whole, err = m.data(item)
		} else {
			keyed.NamedPatch, err = m.compileItem(item, keyed.by)
		}
		if err != nil {
			return nil, err
		}
		m.Leave()
	}
	return p, nil
}

func (m *Merger) extendKeyed(old *tree.Node, items []keyedItem) (*tree.Node, error) {
	if !old.Is(tree.List) {
		built, err := m.Build(func() (*tree.Node, error) { return m.extendKeyed(tree.NewList(), items) })
		if err != nil {
			return nil, err
		}
		return m.Set(old, built), nil
	}
	key, list, indexes := fmt.Sprint(m.path[0]), old.Draft(), map[string]*names{}
	for _, item := range items {
		m.Forget(list) // the item before may have outdated it
		switch {
		case item.whole == nil:
			if indexes[item.by] == nil {
				indexes[item.by] = m.newNames(list, item.by, func(held *tree.Node) bool { return m.MergeBy(key, held) == item.by })
			}
			if err := m.mergeItem(indexes[item.by], item.NamedPatch, m.apply); err != nil {
				return nil, err
			}
		case item.by != "" && item.whole.IsScalar(): // it is its own name
			m.addItems(list, &ListEdit{Append: []*tree.Node{item.whole}})
		default:
			m.push(list, item.whole)
		}
	}
	return list, nil
}
