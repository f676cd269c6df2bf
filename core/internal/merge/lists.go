package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editList applies list directives to a place, in the form of a list that its rule gives.
func (m *Merger) editList(old *tree.Node, p *patch, rule format.Rule) (*tree.Node, error) {
	// Each item is searched for the separator, however long that is.
	if err := m.Budget.Spend(len(p.list.Separator) * len(p.list.All())); err != nil {
		return nil, m.locate(err)
	}
	list, err := rule.List(old, m.request(p.wish()))
	if err != nil {
		return nil, m.locate(err)
	}
	edit, itemRule := *p.list, cmp.Or(list.Item, rule)
	edit.Items, edit.ItemRules = list.Given, list.ItemRules
	held := list.Held
	if !held.Is(tree.List) {
		held = tree.NewList()
	}
	// A new list counts as one change, as a list inside one value does.
	whole := list.IsOneValue || held != list.Held
	if whole {
		m.silent++
	}
	value, err := m.editItems(held, &edit, itemRule)
	if err == nil && edit.seeks() {
		err = m.rehearse(value, &edit, itemRule)
	}
	if m.ItemsOnly {
		value = old
	} else if err == nil {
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
	needsName := func(item itemPatch) bool { return item.match == nil }
	if edit.merges != nil && edit.By == nil && edit.Name == nil && (len(edit.merges) == 0 || slices.ContainsFunc(edit.merges, needsName)) {
		return nil, errNeedsBy
	}
	list := old.Draft()
	if list != old {
		// Most lists are edited once, and some are made for the one edit.
		defer m.forget(list)
	}
	unwanted := m.removeItems(list, edit)
	before := m.noteList(list, edit)
	merged, err := m.mergeItems(list, edit, rule)
	if err != nil {
		return nil, err
	}
	m.assign(list, edit.Assign)
	added := m.addItems(list, edit)
	switch {
	case unwanted != nil && len(merged)+len(edit.Assign)+len(added) > 0 && slices.ContainsFunc(list.Items, unwanted):
		return nil, m.refuse("the layer removes and adds the same item, so every run would change the file; keep one of the two")
	case m.namesAny(merged, added, edit) || len(edit.Assign) > 0 && slices.ContainsFunc(added, namedAmong(edit.Assign)):
		return nil, m.refuse("the layer merges an item and adds another of the same name, so a second run would differ; keep the one in $merge")
	case edit.hasPosition():
		err = m.position(list, edit, rule, merged, before)
	case edit.GoesAbove != nil:
		m.placeNew(list, edit, before)
	}
	return list, cmp.Or(err, m.Budget.Spend(0))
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
		unwanted = m.containedAmong(edit.Remove, edit.Aliases)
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
