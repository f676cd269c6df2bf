package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editList applies list directives to a place, in the form of a list that its rule gives.
func (m *Merger) editList(old *tree.Node, p *patch, rule format.Rule) (*tree.Node, error) {
	list, err := rule.List(old, m.request(p.wish()))
	if err != nil {
		return nil, m.locate(err)
	}
	edit := &listEdit{Items: list.Given, merges: p.list.merges, aliases: list.Aliases, firstCounts: list.FirstCounts}
	held := list.Held
	if !held.Is(tree.List) {
		held = tree.NewList()
	}
	// A new list counts as one change, as a list inside one value does.
	whole := list.IsOneValue || held != list.Held
	if whole {
		m.silent++
	}
	value, err := m.editItems(held, edit, cmp.Or(list.Item, rule))
	if err == nil {
		value, err = list.Join(value)
	}
	if whole {
		m.silent--
	}
	switch {
	case err != nil:
		return nil, m.locate(err)
	case !whole:
		return value, nil
	case value == old || held != list.Held && value != nil && value.IsEmpty():
		return old, nil
	}
	return m.replace(old, value), nil
}

// editItems applies list directives in their fixed order.
func (m *Merger) editItems(old *tree.Node, edit *listEdit, rule format.Rule) (*tree.Node, error) {
	if edit.ByName && len(old.Items) > 0 && !slices.ContainsFunc(old.Items, (*tree.Node).IsScalar) {
		return nil, m.refuse(`$by: "=" names strings such as NAME=value, and this list holds none; for maps, give $by the field that names them`)
	}
	if edit.merges != nil && edit.By == nil {
		return nil, errNeedsBy
	}
	list := old.Draft()
	if list != old {
		// Most lists are edited once, and some are made for the one edit.
		defer m.forget(list)
	}
	unwanted := m.removeItems(list, edit)
	merged := make([]*tree.Node, len(edit.merges))
	for i, item := range edit.merges {
		var err error
		if merged[i], err = m.nameOfItem(item.source, edit.By, rule); err != nil {
			return nil, fault.Locate(err, m.path.With(i))
		}
		if err := m.mergeItem(m.namesOf(list, merged[i], edit), merged[i], item.patch, rule); err != nil {
			return nil, err
		}
	}
	m.assign(list, edit.Assign)
	added := m.addItems(list, edit)
	switch {
	case unwanted != nil && len(merged)+len(edit.Assign)+len(added) > 0 && slices.ContainsFunc(list.Items, unwanted):
		return nil, m.refuse("the layer removes and adds the same item, so every run would change the file; keep one of the two")
	case m.namesAny(merged, added) || len(edit.Assign) > 0 && slices.ContainsFunc(added, namedAmong(edit.Assign)):
		return nil, m.refuse("the layer merges an item and adds another of the same name, so a second run would differ; keep the one in $merge")
	}
	return list, m.Budget.Spend(0)
}

// removeItems returns its test for an item to remove, or nil if there is none.
func (m *Merger) removeItems(list *tree.Node, edit *listEdit) (unwanted func(*tree.Node) bool) {
	switch {
	case len(edit.Remove) == 0:
		return nil
	case edit.ByName:
		unwanted = namedAmong(edit.Remove)
		m.warnOfRemoval(list.Items, edit.Remove)
	default:
		unwanted = m.containedAmong(edit.Remove, edit.aliases)
	}
	m.spendOnPass(list)
	m.forget(list)
	kept := list.Items[:0]
	for i, item := range list.Items {
		if unwanted(item) {
			m.ReportItem(i, item, nil)
		} else {
			kept = append(kept, item)
		}
	}
	list.Items = kept
	return unwanted
}

// addItems prepends and appends the items that the list does not yet hold, and returns them.
func (m *Merger) addItems(list *tree.Node, edit *listEdit) (added []*tree.Node) {
	if len(edit.Prepend)+len(edit.Append) == 0 {
		return nil
	}
	held := m.itemsOf(list)
	for _, item := range edit.Prepend {
		if held.add(item) {
			m.ReportItem(len(added), nil, item)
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

func (m *Merger) push(list, item *tree.Node) {
	m.ReportItem(len(list.Items), nil, item)
	list.Items = append(list.Items, item)
}

// extend adds the items of a list to those that a place holds.
func (m *Merger) extend(old, given *tree.Node, rule format.Rule) (*tree.Node, error) {
	wish := format.Wish{Verb: format.Extend, Value: given}
	if !old.Is(tree.List) {
		return m.set(old, wish, rule)
	}
	added, err := rule.Set(old, m.request(wish))
	if err != nil || added == nil {
		return old, m.locate(err)
	}
	list := old.Draft()
	m.forget(list)
	for _, item := range added.Items {
		m.push(list, item)
	}
	return list, nil
}
