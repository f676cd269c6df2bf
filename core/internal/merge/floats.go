package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// typedLike returns value, under KeepFloats with a float for each whole number
// in the place of one.
func (m *Merger) typedLike(old, value *tree.Node) *tree.Node {
	switch {
	case !m.KeepFloats || old == nil:
	case old.Kind == tree.Float && value.Kind == tree.Int:
		return tree.NewNumber(value.Text + ".0")
	case old.Kind == tree.List && value.Kind == tree.List:
		value = value.CopyAs(nil)
		value.Items = m.typedItems(old.Items, value.Items, true)
	case old.Kind == tree.Map && value.Kind == tree.Map:
		value = value.CopyAs(nil)
		for entry := range value.Entries() {
			value.Set(entry.Key, m.typedLike(old.Get(entry.Key), entry.Value))
		}
	}
	return value
}

// typedItems makes floats in a list of floats. In any other list, an item may
// follow the one in its place.
func (m *Merger) typedItems(old, items []*tree.Node, byPlace bool) []*tree.Node {
	floats := len(old) > 0 && !slices.ContainsFunc(old, func(item *tree.Node) bool { return item.Kind != tree.Float })
	typed := slices.Clone(items)
	for i, item := range items {
		if floats {
			typed[i] = m.typedLike(old[0], item)
		} else if byPlace && i < len(old) {
			typed[i] = m.typedLike(old[i], item)
		}
	}
	return typed
}

func (m *Merger) itemsTypedLike(old *tree.Node, edit *ListEdit) *ListEdit {
	if !m.KeepFloats || !old.Is(tree.List) {
		return edit
	}
	typed := *edit
	for _, items := range []*[]*tree.Node{&typed.Remove, &typed.Prepend, &typed.Append} {
		*items = m.typedItems(old.Items, *items, false)
	}
	return &typed
}
