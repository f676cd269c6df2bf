package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// nameEnd, as the field of $by, names each string by its text up to the first one.
const nameEnd = "="

func nameOf(item *tree.Node) string { return separated.NameOf(item.Text) }

func holdsMaps(list *tree.Node) bool {
	return list != nil && slices.ContainsFunc(list.Items, func(item *tree.Node) bool { return item.Kind == tree.Map })
}

func (m *Merger) compileByName(list *listEdit, merge *tree.Node) (*listEdit, error) {
	list.ByName, list.By = true, nil
	if merge != nil {
		var err error
		if list.Assign, err = m.items(tree.Entry{Key: "$merge", Value: merge}); err != nil {
			return nil, err
		}
	}
	for _, item := range slices.Concat(list.Remove, list.Assign) {
		if !item.IsScalar() || item.Kind == tree.Null {
			return nil, m.refuse(`$by: "=" names strings such as NAME=value; give only strings`)
		}
	}
	return list, nil
}

// namedAmong returns the test for having the name of one of these items.
func namedAmong(items []*tree.Node) func(*tree.Node) bool {
	names := map[string]bool{}
	for _, item := range items {
		names[nameOf(item)] = true
	}
	return func(item *tree.Node) bool { return item.IsScalar() && names[nameOf(item)] }
}

// assign puts the given items in the places of those with their names, in
// order. Others of those names go, since one of them might win.
func (m *Merger) assign(list *tree.Node, given []*tree.Node) {
	if len(given) == 0 {
		return
	}
	m.spendOnPass(list)
	m.forget(list)
	waiting := map[string][]int{}
	for i, item := range given {
		waiting[nameOf(item)] = append(waiting[nameOf(item)], i)
	}
	placed := make([]bool, len(given))
	kept := list.Items[:0]
	for i, item := range list.Items {
		queue, named := waiting[nameOf(item)]
		switch {
		case !named || !item.IsScalar():
			kept = append(kept, item)
		case len(queue) == 0:
			m.ReportItem(i, item, nil)
		default:
			waiting[nameOf(item)], placed[queue[0]] = queue[1:], true
			if i+1 < len(list.Items) {
				m.warnOfStrayValue(item, list.Items[i+1], given[queue[0]])
			}
			kept = append(kept, m.reassign(len(kept), item, given[queue[0]]))
		}
	}
	list.Items = kept
	for i, item := range given {
		if !placed[i] {
			m.push(list, item)
		}
	}
	m.warnOfPartedValue(list.Items, given)
}

// reassign returns the item for the place of old, as an edit of it, so that its quotes and comment stay.
func (m *Merger) reassign(index int, old, item *tree.Node) *tree.Node {
	if isHeldAs(old, item) {
		return old
	}
	m.anchored = m.anchored || old.Anchored
	m.ReportItem(index, old, item)
	if !old.IsText() || !item.IsText() || item.Tag != "" || item.Date {
		return item
	}
	return old.WithText(item.Text)
}
