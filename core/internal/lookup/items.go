package lookup

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// listAt returns a place as a list. It holds nothing if the place is none.
func (d *Document) listAt(p place) format.List {
	if p.rule != nil {
		list, err := p.rule.List(p.node, format.Request{Wish: anyList, Merge: d.Merge})
		if err == nil && list.Held.Is(tree.List) {
			if list.Item == nil && p.rule.KeepsLists() {
				list.Item = p.rule
			}
			return list
		}
	}
	return format.List{Held: tree.NewList()}
}

// pick returns the items of a list that a step names.
func (d *Document) pick(p place, step keypath.Step) (picked []place, err error) {
	list := d.listAt(p)
	items := list.Held.Items
	if step.Kind == keypath.ByIndex && step.Index < len(items) {
		return []place{{node: items[step.Index], rule: list.Item}}, nil
	}
	if step.Kind == keypath.ByIndex || list.Item == nil {
		return nil, nil
	}
	wish := format.Wish{Verb: format.Find, Value: d.pattern(step.Fields, items)}
	pattern, err := list.Item.Set(nil, format.Request{Wish: wish, Merge: d.Merge})
	if err != nil {
		return nil, err
	}
	var indexes []int
	for i, item := range items {
		if list.Aliases.Contains(item, pattern) {
			picked, indexes = append(picked, place{node: item, rule: list.Item}), append(indexes, i)
		}
	}
	if len(picked) > 1 && slices.Equal(indexes, namesakes(list, pattern)) {
		if counts, err := list.Pick(indexes); err == nil {
			return []place{{node: items[counts], rule: list.Item, isPreferred: true}}, nil
		}
	}
	return picked, nil
}

// namesakes returns the indexes of the items with the name that a pattern has, if the list names its items itself.
func namesakes(list format.List, pattern *tree.Node) (indexes []int) {
	if list.Name == nil || list.Pick == nil {
		return nil
	}
	wanted, err := list.Name(pattern)
	for i := 0; i < len(list.Held.Items) && err == nil; i++ {
		if name, _ := list.Name(list.Held.Items[i]); name == wanted {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// picksDocuments reports a first step that is for the documents of a stream, and not for the items of a list.
func (d *Document) picksDocuments(first keypath.Step) bool {
	isMap := func(root *tree.Node) bool { return root.Is(tree.Map) }
	return first.Kind != keypath.ByName && d.Format.Streams && slices.ContainsFunc(d.Roots, isMap)
}

func (d *Document) pickDocuments(step keypath.Step) (picked []place) {
	pattern := d.pattern(step.Fields, d.Roots)
	for i, root := range d.roots() {
		if step.Kind == keypath.ByIndex && i == step.Index || step.Kind == keypath.ByFields && tree.Contains(root.node, pattern) {
			picked = append(picked, root)
		}
	}
	return picked
}

// pattern returns the map that an item must contain. Each field has the type that it has among the items.
func (d *Document) pattern(fields []keypath.Field, items []*tree.Node) *tree.Node {
	pattern := tree.NewMap(len(fields))
	for _, field := range fields {
		holder, last, values := pattern, len(field.Names)-1, items
		for _, name := range field.Names[:last] {
			if !holder.Get(name).Is(tree.Map) {
				holder.Set(name, tree.NewMap(1))
			}
			holder, values = holder.Get(name), valuesOf(values, name)
		}
		holder.Set(field.Names[last], d.among(valuesOf(values, field.Names[last]), true)(field.Text))
	}
	return pattern
}

func valuesOf(items []*tree.Node, name string) (values []*tree.Node) {
	for _, item := range items {
		if item.Is(tree.Map) && item.Get(name) != nil {
			values = append(values, item.Get(name))
		}
	}
	return values
}
