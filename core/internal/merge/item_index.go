package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// itemFinder finds the items of one list that contain a pattern. It skips the nil ones.
type itemFinder struct {
	*Merger
	list    *tree.Node
	aliases format.Aliases
	// filed is made once there have been many searches.
	filed catalogue
	asked int
}

// find returns the indexes of the items that contain the pattern, in order.
func (f *itemFinder) find(pattern *tree.Node) (found []int) {
	if f.asked++; f.asked > few && f.filed == nil {
		f.filed = catalogue{}
		for i := range f.list.Items {
			f.file(i)
		}
	}
	try := func(i int) {
		if item := f.list.Items[i]; item != nil && f.aliases.Contains(item, pattern) {
			found = append(found, i)
		}
	}
	if candidates, listed := f.rarest(f.filed, pattern); listed {
		_ = f.Budget.SpendOnPass(len(candidates)) // a budget that is spent fails its next use
		for _, i := range candidates {
			try(i)
		}
		return found
	}
	f.spendOnPass(f.list)
	for i := range f.list.Items {
		try(i)
	}
	return found
}

// file lists an item under the leaves that it has now.
func (f *itemFinder) file(i int) {
	item := f.list.Items[i]
	if f.filed == nil || item == nil {
		return
	}
	add := func(mark uint64) { f.filed.add(mark, i) }
	for entry := range item.Entries() {
		for _, form := range f.aliases.Forms(item, entry.Key) {
			f.eachLeaf(form, nil, withKey(0, entry.Key), add)
		}
	}
}

// mergeMatching applies items of $merge that each have a $match. Each patches every item that contains it.
func (m *Merger) mergeMatching(list *tree.Node, items []itemPatch, edit *listEdit, rule format.Rule) error {
	m.forget(list)
	finder, depth := itemFinder{Merger: m, list: list, aliases: edit.Aliases}, len(m.path)
	var removed []int // they stay as nil until the end, so that the finder's indexes hold
	for _, item := range items {
		pattern, err := m.asHeld(item.match, rule)
		if err != nil {
			return m.locate(err)
		}
		found := finder.find(pattern)
		for _, i := range found {
			if err := m.Budget.SpendOnData(item.source); err != nil {
				return err
			}
			if gone, _ := slices.BinarySearch(removed, i); !edit.ofSections || len(list.Items) > 1 {
				m.enter(i - gone)
			}
			if old := list.Items[i]; item.patch.verb == format.Remove {
				list.Items[i] = m.removeItem(old, item.patch)
			} else if list.Items[i], err = m.apply(old, item.patch, rule); err != nil {
				return err
			}
			m.path = m.path[:depth]
			finder.file(i)
		}
		for _, i := range found {
			if list.Items[i] == nil {
				at, _ := slices.BinarySearch(removed, i)
				removed = slices.Insert(removed, at, i)
			}
		}
		if err := m.Budget.Spend(0); err != nil {
			return err
		}
	}
	list.Items = slices.DeleteFunc(list.Items, func(item *tree.Node) bool { return item == nil })
	return nil
}

// removeItem lists the loss of an item, and returns nil.
func (m *Merger) removeItem(old *tree.Node, p *patch) *tree.Node {
	if p.commentsOut {
		m.retired = append(m.retired, old)
	}
	return m.replace(old, nil)
}
