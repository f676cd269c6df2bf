package sections

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editLines applies list directives to a key's repeats, or to the items in its values.
func (m *Merger) editLines(key format.Setting, old []*tree.Node, edit *merge.ListEdit) ([]*tree.Node, error) {
	if edit.By != "" {
		return nil, m.Refuse(`$by takes a field of repeated sections, or "=" for items such as NAME=value`)
	}
	for _, line := range old {
		m.ListBytes += len(line.Text) + 1
	}
	// What stands above a reset line has no effect, so it is not part of the list.
	reset := key.Reset(old, format.EditList)
	start := max(slices.Index(old, reset), 0)
	separator := cmp.Or(edit.Separator, key.Separator(old, format.EditList))
	if separator == "" {
		lines, err := m.editRepeats(key, old[start:], reset, edit)
		return slices.Concat(old[:start], lines), err
	}
	end := len(old)
	switch repeats := key.Repeats(); {
	case len(old) == 0:
	case repeats.HasOneValue():
		start = repeats.InForce(len(old))
		end = start + 1
	case reset != nil && (repeats == format.AddsUp || len(old) > 1):
		start++
	}
	if end-start > 1 && key.Repeats() == format.Unknown {
		return nil, m.Refuse("$separator edits one value, but the key stands on %d lines; leave it out to edit the lines", len(old))
	}
	lines, err := m.editValues(key, old[start:end], edit, separator)
	return slices.Concat(old[:start], lines, old[end:]), err
}

// editRepeats edits a list that is a line an item.
func (m *Merger) editRepeats(key format.Setting, old []*tree.Node, reset *tree.Node, edit *merge.ListEdit) ([]*tree.Node, error) {
	shaped, err := reshape(edit, func(values []*tree.Node) ([]*tree.Node, error) {
		if slices.ContainsFunc(values, func(value *tree.Node) bool { return !value.IsScalar() || value.Kind == tree.Null }) {
			return key.Items(values, "") // which says what is wrong
		}
		return linesFor(key, nil, values)
	})
	if err != nil {
		return nil, err
	}
	edited, err := m.EditList(tree.NewList(old...), shaped, nil)
	if err != nil {
		return nil, err
	}
	lines := edited.Items
	if key.Repeats().HasOneValue() && len(lines) > max(len(old), 1) {
		return nil, m.refuseRepeats()
	}
	if at := slices.Index(lines, reset); at > 0 {
		lines = slices.Insert(slices.Delete(lines, at, at+1), 0, reset)
	}
	return lines, nil
}

// editValues edits the list that the values of these lines make together. Each
// item stays on its line, and a new one joins the item before it.
func (m *Merger) editValues(key format.Setting, old []*tree.Node, edit *merge.ListEdit, separator string) ([]*tree.Node, error) {
	shaped, err := reshape(edit, func(values []*tree.Node) ([]*tree.Node, error) { return key.Items(values, separator) })
	if err != nil {
		return nil, err
	}
	if len(old) == 0 {
		old = []*tree.Node{nil}
	}
	lists, before, homes := make([]format.List, len(old)), tree.NewList(), map[*tree.Node]int{}
	for i, line := range old {
		lists[i] = key.Split(line, separator, allItems(shaped))
		for _, item := range lists[i].Items() {
			before.Items, homes[item] = append(before.Items, item), i
		}
	}
	after, err := m.EditList(before, shaped, nil)
	if err != nil {
		return nil, err
	}
	held, home := make([][]*tree.Node, len(old)), 0
	for _, item := range after.Items {
		home = max(home, homes[item])
		held[home] = append(held[home], item)
	}
	var lines []*tree.Node
	for i, line := range old {
		// An empty line among others is of no use, and one that adds up may be a reset.
		dropsEmpty := len(after.Items) > 0 || key.Reset([]*tree.Node{tree.NewString("")}, format.Set) != nil && key.Repeats() == format.AddsUp
		switch {
		case slices.Equal(held[i], lists[i].Items()):
		case len(held[i]) == 0 && dropsEmpty:
			line = nil
		default:
			if line, err = joinInPlace(line, lists[i], held[i]); err != nil {
				return nil, err
			}
		}
		if line != nil {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func joinInPlace(old *tree.Node, list format.List, items []*tree.Node) (*tree.Node, error) {
	line, err := list.Join(items)
	if line == nil || old == nil {
		return line, err
	}
	return inPlaceOf(old, line), nil
}

// itemsOverLines returns the one list that a key's lines make, if they are several and each holds a part of it.
func itemsOverLines(key format.Setting, lines []*tree.Node) (items []*tree.Node, spread bool) {
	separator := key.Separator(lines, format.Set)
	if len(lines) < 2 || key.Repeats() != format.AddsUp || separator == "" {
		return nil, false
	}
	for _, line := range lines {
		items = append(items, key.Split(line, separator, nil).Items()...)
	}
	return items, true
}

// holdsAlready reports whether the lines of a key spread this list between them.
func holdsAlready(key format.Setting, lines []*tree.Node, list *tree.Node) bool {
	held, spread := itemsOverLines(key, lines)
	if !spread || list.Kind != tree.List {
		return false
	}
	wanted, err := key.Items(list.Items, key.Separator(lines, format.Set))
	return err == nil && slices.EqualFunc(held, wanted, tree.Equal)
}

func allItems(edit *merge.ListEdit) []*tree.Node {
	return slices.Concat(edit.Remove, edit.Namesakes, edit.Prepend, edit.Append)
}

// reshape returns the directives that take whole items, with those converted.
func reshape(edit *merge.ListEdit, convert func([]*tree.Node) ([]*tree.Node, error)) (*merge.ListEdit, error) {
	shaped := *edit
	shaped.Merge = nil
	for _, items := range []*[]*tree.Node{&shaped.Remove, &shaped.Namesakes, &shaped.Prepend, &shaped.Append} {
		var err error
		if *items, err = convert(*items); err != nil {
			return nil, err
		}
	}
	return &shaped, nil
}
