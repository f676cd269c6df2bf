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
		name, err := m.nameOfItem(item.source, edit.By, rule)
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
func (m *Merger) nameOfItem(item *tree.Node, by []string, rule format.Rule) (*tree.Node, error) {
	name := tree.NewMap(len(by))
	for _, key := range by {
		value := item.Get(key)
		if value == nil || value.Kind == tree.Null {
			return nil, fmt.Errorf("this item of $merge needs to be a map with the field %s", tree.Path{key})
		}
		value, err := m.data(value)
		if err != nil {
			return nil, err
		}
		name.Set(key, value)
	}
	return m.asHeld(name, rule)
}

// mergeItem patches the item that has the name, or adds one.
func (m *Merger) mergeItem(names *names, name *tree.Node, p *patch, rule format.Rule) error {
	list, found := names.list, names.find(name)
	if len(found) > 1 && !names.firstCounts {
		return m.refuse("items %d and %d have the same %s, so $by cannot tell which is meant; use a field that is unique",
			found[0], found[1], names.describe())
	}
	index, old := len(list.Items), (*tree.Node)(nil)
	if len(found) > 0 {
		index, old = found[0], list.Items[found[0]]
		p = names.withoutAliases(p, old, name, rule)
	}
	m.enter(index)
	merged, err := m.apply(old, p, rule)
	switch {
	case err != nil:
		return err
	case merged == nil && old == nil: // the rule saw no reason to create it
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
func (m *Merger) namesAny(names, items []*tree.Node) bool {
	if len(names) == 0 || len(items) == 0 {
		return false
	}
	index := m.newNames(tree.NewList(items...), keysOf(names[0]), &listEdit{}, nil)
	return slices.ContainsFunc(names, func(name *tree.Node) bool { return len(index.find(name)) > 0 })
}
