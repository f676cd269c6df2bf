package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Applier patches one item of a list; nil stands for a new one.
type Applier func(old *tree.Node, p *Patch) (*tree.Node, error)

// EditList applies list directives in their fixed order.
func (m *Merger) EditList(old *tree.Node, edit *ListEdit, apply Applier) (*tree.Node, error) {
	if old == nil || old.Kind == tree.Null {
		built, err := m.Build(func() (*tree.Node, error) { return m.EditList(tree.NewList(), edit, apply) })
		if err != nil || built.IsEmpty() {
			return old, err
		}
		return m.Set(old, built), nil
	}
	if old.Kind != tree.List {
		return nil, m.refuseNoList(old)
	}
	if err := m.checkNames(old.Items, edit); err != nil {
		return nil, err
	}
	list := old.Draft()
	if list != old {
		// Most lists are edited once, and some are made for the one edit.
		defer m.Forget(list)
	}
	unwanted := m.removeItems(list, edit)
	for _, item := range edit.Merge {
		if err := m.mergeItem(m.namesOf(list, edit.By), item, apply); err != nil {
			return nil, err
		}
	}
	m.mergeNamesakes(list, edit.Namesakes)
	added := m.addItems(list, edit)
	switch {
	case unwanted != nil && len(edit.Merge)+len(edit.Namesakes)+len(added) > 0 && slices.ContainsFunc(list.Items, unwanted):
		return nil, m.Refuse("the layer removes and adds the same item, so every run would change the file; keep one of the two")
	case m.mergesAny(edit, added):
		return nil, m.Refuse("the layer merges an item and adds another of the same name, so a second run would differ; keep the one in $merge")
	}
	return list, m.Budget.Spend(0)
}

func (m *Merger) refuseNoList(old *tree.Node) error {
	if old.IsText() {
		return m.Refuse("a list directive needs a list, and the value here is a string; add $separator to cut it into items, or set it with $replace")
	}
	if old.Kind == tree.Map {
		return m.Refuse("a list directive needs a list, and the value here is a map; give the keys to change as a map, or set a list with $replace")
	}
	return m.Refuse("a list directive needs a list, and the value here is not one; set it with $replace")
}

// removeItems returns its test for an item to remove, or nil if there is none.
func (m *Merger) removeItems(list *tree.Node, edit *ListEdit) (unwanted func(*tree.Node) bool) {
	switch {
	case len(edit.Remove) == 0:
		return nil
	case edit.Named:
		unwanted = namedAmong(edit.Remove)
		m.warnOfRemoval(list.Items, edit.Remove)
	default:
		unwanted = m.containedAmong(edit.Remove)
	}
	m.pass(list)
	m.Forget(list)
	kept := list.Items[:0]
	for i, item := range list.Items {
		if unwanted(item) {
			m.noteItem(i, item, nil)
		} else {
			kept = append(kept, item)
		}
	}
	list.Items = kept
	return unwanted
}

// addItems prepends and appends the items that the list does not yet hold, and returns them.
func (m *Merger) addItems(list *tree.Node, edit *ListEdit) (added []*tree.Node) {
	if len(edit.Prepend)+len(edit.Append) == 0 {
		return nil
	}
	held := m.itemsOf(list)
	for _, item := range edit.Prepend {
		if held.add(item) {
			m.noteItem(len(added), nil, item)
			added = append(added, item)
		}
	}
	list.Items = slices.Insert(list.Items, 0, added...)
	for _, item := range edit.Append {
		if held.add(item) {
			m.push(list, item)
			added = append(added, item)
		}
	}
	return added
}

// mergesAny reports whether $merge names one of these items.
func (m *Merger) mergesAny(edit *ListEdit, items []*tree.Node) bool {
	switch {
	case len(items) == 0 || len(edit.Merge)+len(edit.Namesakes) == 0:
		return false
	case edit.Named:
		return slices.ContainsFunc(items, namedAmong(edit.Namesakes))
	}
	names := m.newNames(tree.NewList(items...), edit.By, nil)
	return slices.ContainsFunc(edit.Merge, func(item NamedPatch) bool { return len(names.find(item.Name)) > 0 })
}

func (m *Merger) push(list, item *tree.Node) {
	m.noteItem(len(list.Items), nil, item)
	list.Items = append(list.Items, item)
}

// mergeItem patches the item that has the name, or adds one.
func (m *Merger) mergeItem(names *names, item NamedPatch, apply Applier) error {
	list, found := names.list, names.find(item.Name)
	if len(found) > 1 {
		return m.Refuse("items %d and %d have the same %s, so $by cannot tell which is meant; use a field that is unique",
			found[0], found[1], tree.Path{names.by})
	}
	if len(found) == 0 {
		found = []int{len(list.Items)}
		list.Items = append(list.Items, nil)
		names.add(item.Name, found[0])
	}
	m.Enter(found[0])
	merged, err := apply(list.Items[found[0]], item.Patch)
	if err != nil {
		return err
	}
	if merged == nil || !m.same(merged.Get(names.by), item.Name) {
		return m.Refuse("$merge cannot change the field that $by names; use $remove and $append")
	}
	m.Leave()
	list.Items[found[0]] = merged
	return nil
}

// Extend adds a list's items to the existing list.
func (m *Merger) Extend(old, added *tree.Node) *tree.Node {
	if !old.Is(tree.List) {
		return m.Set(old, added)
	}
	list := old.Draft()
	m.Forget(list)
	for _, item := range added.Items {
		m.push(list, item)
	}
	return list
}
