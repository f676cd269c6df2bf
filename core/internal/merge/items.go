package merge

import (
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// mergeItems applies the items of $merge in their order, and returns the names of those that have no $match.
func (m *Merger) mergeItems(list *tree.Node, edit *listEdit, rule format.Rule) (merged []*tree.Node, err error) {
	for i := 0; i < len(edit.merges); i++ {
		item := edit.merges[i]
		if item.match != nil {
			first := i
			for i+1 < len(edit.merges) && edit.merges[i+1].match != nil {
				i++
			}
			if err := m.mergeMatching(list, edit.merges[first:i+1], edit, rule); err != nil {
				return nil, err
			}
			continue
		}
		name, err := m.nameOfItem(item.source, edit, rule)
		if err != nil {
			return nil, fault.Locate(err, m.path.With(i))
		}
		if err := m.mergeItem(m.namesOf(list, name, edit), name, item.patch, rule); err != nil {
			return nil, err
		}
		merged = append(merged, name)
	}
	return merged, nil
}

// asHeld returns a value that is only to be compared, in the form that a rule holds it in.
func (m *Merger) asHeld(value *tree.Node, rule format.Rule) (*tree.Node, error) {
	return rule.Set(nil, m.request(format.Wish{Verb: format.Find, Value: value}))
}

// nameOfItem returns the map of the fields that name an item of $merge, as the list would hold them.
// Where the list names its items itself, those are all that hold no directive.
func (m *Merger) nameOfItem(item *tree.Node, edit *listEdit, rule format.Rule) (name *tree.Node, err error) {
	if edit.By == nil {
		return m.ownNameOf(item, edit, rule)
	}
	name = tree.NewMap(len(edit.By))
	for _, key := range edit.By {
		value := item.Get(key)
		if value == nil || value.Kind == tree.Null {
			return nil, fmt.Errorf("this item of $merge needs to be a map with the field %s", tree.Path{key})
		}
		if value, err = m.data(value); err != nil {
			return nil, err
		}
		name.Set(key, value)
	}
	return m.asHeld(name, rule)
}

func (m *Merger) ownNameOf(item *tree.Node, edit *listEdit, rule format.Rule) (*tree.Node, error) {
	plain := item
	if item.Kind == tree.Map {
		plain = tree.NewMap(0)
	}
	for entry := range item.Entries() {
		if entry.Value.Kind != tree.Map && entry.Value.Kind != tree.Null {
			plain.Put(entry)
		}
	}
	name, err := m.asHeld(plain, rule)
	if err == nil {
		_, err = edit.Name(name)
	}
	return name, err
}

// mergeItem patches the item that has the name, or adds one.
func (m *Merger) mergeItem(names *names, name *tree.Node, p *patch, rule format.Rule) error {
	list, old := names.list, (*tree.Node)(nil)
	index, err := names.pick(name)
	if err != nil {
		return m.locate(err)
	}
	if index < len(list.Items) {
		old = list.Items[index]
		p = names.withoutAliases(p, old, name, rule)
	}
	m.enter(index)
	merged, err := m.apply(old, p, rule)
	switch {
	case err != nil:
		return err
	case merged == nil && old == nil: // the rule saw no reason to create it
	case names.by == nil && (merged == nil || !names.same(merged, name)):
		return m.refuse("$merge cannot change what names a row; pick the row with $match")
	case merged == nil || !names.same(merged, name):
		return m.refuse("$merge cannot change the field that $by names; use $remove and $append")
	case old == nil:
		list.Items = append(list.Items, merged)
		names.add(index)
	default:
		list.Items[index] = merged
	}
	m.leave()
	return nil
}

// namesAny reports whether one of the items has one of the names.
func (m *Merger) namesAny(names, items []*tree.Node, edit *listEdit) bool {
	if len(names) == 0 || len(items) == 0 {
		return false
	}
	index := m.newNames(tree.NewList(items...), edit.fieldsOf(names[0]), edit, nil)
	return slices.ContainsFunc(names, func(name *tree.Node) bool { return len(index.find(name)) > 0 })
}
