package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (e *listEdit) hasPosition() bool { return len(e.Before)+len(e.After) > 0 }

// listBefore is what [Merger.position] must know of a list before items were added to it.
type listBefore struct {
	had func(item *tree.Node) bool
	// changes counts those that were listed by then.
	changes int
}

func (m *Merger) noteList(list *tree.Node, edit *listEdit) listBefore {
	if !edit.hasPosition() && edit.GoesAbove == nil {
		return listBefore{}
	}
	m.spendOnPass(list)
	if edit.ByName {
		return listBefore{namedAmong(list.Items), len(m.Changes)}
	}
	held := map[*tree.Node]bool{}
	for _, item := range list.Items {
		held[item.Origin()] = true
	}
	return listBefore{func(item *tree.Node) bool { return held[item.Origin()] }, len(m.Changes)}
}

// position puts the items of $merge and $append on their side of the one that $before or $after names.
func (m *Merger) position(list *tree.Node, edit *listEdit, rule format.Rule, names []*tree.Node, before listBefore) error {
	placed, err := m.placedItems(list, edit, rule, names)
	if err != nil {
		return err
	}
	isPlaced := make([]bool, len(list.Items))
	for _, i := range placed {
		isPlaced[i] = true
	}
	// beside holds the items that go right before or after each mark.
	marks, beside, moves := map[string]int{}, map[int][]int{}, make([]bool, len(list.Items))
	var moved []int
	for _, i := range placed {
		group := edit.groupOf(list.Items[i])
		if _, known := marks[group]; !known {
			if marks[group], err = m.findMark(list, edit, group, isPlaced); err != nil {
				return err
			}
		}
		mark, isNew := marks[group], !before.had(list.Items[i])
		if isRightSide := (i < mark) == (len(edit.Before) > 0); moves[i] || isRightSide && !isNew {
			continue
		}
		moves[i], beside[mark] = true, append(beside[mark], i)
		if !isNew {
			moved = append(moved, i)
		}
	}
	var order []int
	for i := range list.Items {
		switch {
		case moves[i]:
		case len(edit.Before) > 0:
			order = append(append(order, beside[i]...), i)
		default:
			order = append(append(order, i), beside[i]...)
		}
	}
	m.reorder(list, order, before.changes, moved)
	return nil
}

func (e *listEdit) groupOf(item *tree.Node) string {
	if e.Group == nil {
		return ""
	}
	return e.Group(item)
}

// placeNew puts each new item at the list's end above the first that it belongs above.
func (m *Merger) placeNew(list *tree.Node, edit *listEdit, before listBefore) {
	const compareCost = 32
	prepended := map[*tree.Node]bool{}
	for _, item := range edit.Prepend {
		prepended[item] = true
	}
	var order []int
	for i, item := range list.Items {
		at := -1
		if !before.had(item) && !prepended[item] && m.Budget.Spend(compareCost*len(order)) == nil {
			at = slices.IndexFunc(order, func(other int) bool { return edit.GoesAbove(item, list.Items[other]) })
		}
		if at < 0 {
			at = len(order)
		}
		order = slices.Insert(order, at, i)
	}
	m.reorder(list, order, before.changes, nil)
}

// placedItems returns the indexes of the items that $merge and $append speak of, in the layer's order.
func (m *Merger) placedItems(list *tree.Node, edit *listEdit, rule format.Rule, names []*tree.Node) (placed []int, err error) {
	for _, name := range names {
		if i, err := m.namesOf(list, name, edit).pick(name); err == nil && i < len(list.Items) {
			placed = append(placed, i)
		}
	}
	finder := itemFinder{Merger: m, list: list, aliases: edit.Aliases}
	for _, item := range edit.merges {
		if item.match == nil {
			continue
		}
		pattern, err := m.asHeld(item.match, rule)
		if err != nil {
			return nil, err
		}
		placed = append(placed, finder.find(pattern)...)
	}
	byHash := map[uint64][]int{}
	for i, item := range list.Items {
		byHash[m.hash(item)] = append(byHash[m.hash(item)], i)
	}
	for _, item := range slices.Concat(edit.Assign, edit.Append) {
		same := byHash[m.hash(item)]
		placed = append(placed, slices.DeleteFunc(same, func(i int) bool { return !isHeldAs(list.Items[i], item) })...)
		delete(byHash, m.hash(item))
	}
	return placed, nil
}

// findMark returns the index of the item that $before or $after names. It is none of those that are to be placed.
func (m *Merger) findMark(list *tree.Node, edit *listEdit, group string, isPlaced []bool) (int, error) {
	directive, pattern, items := "$after", cmp.Or(slices.Concat(edit.Before, edit.After)...), slices.Backward(list.Items)
	if len(edit.Before) > 0 {
		directive, items = "$before", slices.All(list.Items)
	}
	for i, item := range items {
		hasName := edit.ByName && item.IsScalar() && nameOf(item) == pattern.Text
		isPeer := group == "" || edit.groupOf(item) == "" || edit.groupOf(item) == group
		if !isPlaced[i] && isPeer && (hasName || edit.Aliases.Contains(item, pattern)) {
			return i, nil
		}
	}
	return 0, m.refuse("no item other than the layer's own is what %s names; check its keys, values and their types", directive)
}

// reorder gives a list the items with these indexes, and so the changes from an index on. It marks and lists the moved ones.
func (m *Merger) reorder(list *tree.Node, order []int, changes int, moved []int) {
	m.forget(list)
	old, now := slices.Clone(list.Items), make([]int, len(order))
	for to, from := range order {
		list.Items[to], now[from] = old[from], to
	}
	for _, change := range m.Changes[changes:] {
		if from, _ := change.Path[len(m.path)].(int); from < len(now) {
			change.Path[len(m.path)] = now[from]
		}
	}
	for _, from := range moved {
		item := old[from].Draft()
		item.Relocated, list.Items[now[from]] = true, item
		m.anchored = m.anchored || holdsAnchor(item)
		m.ReportItem(from, item, nil)
		m.ReportItem(now[from], nil, item)
	}
}
