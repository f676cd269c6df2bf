package lookup

import (
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// inItem returns the directives that merge a map into the item which the last step picks from the lists.
func (d *Document) inItem(steps []keypath.Step, lists []place, fields *tree.Node, removes bool) (*tree.Node, error) {
	last := steps[len(steps)-1]
	picked, err := d.find(steps, true)
	switch {
	case err != nil:
		return nil, err
	case fields.Kind != tree.Map:
		return nil, at(steps, "an item is a map; name one of its fields, or give a map as in KEY:=JSON")
	case len(picked) > 1 && !removes:
		return nil, at(steps, "%d items have these fields; add one that tells them apart, as in [name=app,port=80]", len(picked))
	case len(steps) == 1 && d.picksDocuments(last):
		if len(picked) == 0 && removes {
			return tree.NewMap(0), nil
		}
		return joined(tree.NewPair("$match", d.pattern(last.Fields, d.Roots)), fields), nil
	case len(steps) == 1 && len(lists) > 0 && lists[0].node.Kind == tree.Map:
		return nil, errors.New("the document is no list, so start the key with a name")
	}
	var items []*tree.Node
	for _, list := range lists {
		items = append(items, d.listAt(list).Held.Items...)
	}
	pattern := d.pattern(last.Fields, items)
	isPreferred := len(picked) == 1 && picked[0].isPreferred
	switch {
	case removes:
	case canName(pattern, fields):
		directives := tree.NewMap(2)
		if !isPreferred { // or else the table knows which row is meant
			directives.Set("$by", namesOf(pattern))
		}
		directives.Set("$merge", tree.NewList(joined(pattern, fields)))
		return directives, nil
	case isPreferred:
		return nil, at(steps, "several rows have these fields; add one that tells them apart")
	case len(picked) == 0 && !d.isRenamed(steps, fields):
		return nil, at(steps, "no item has these fields; check them")
	}
	return tree.NewPair("$merge", tree.NewList(joined(tree.NewPair("$match", pattern), fields))), nil
}

// isRenamed reports whether an earlier run has given an item these fields, so that the last step picks it no more.
func (d *Document) isRenamed(steps []keypath.Step, fields *tree.Node) bool {
	steps = slices.Clone(steps)
	last := &steps[len(steps)-1]
	last.Fields = slices.Clone(last.Fields)
	for i, field := range last.Fields {
		given := []*tree.Node{fields}
		for _, name := range field.Names {
			given = valuesOf(given, name)
		}
		if len(given) > 0 && given[0].IsScalar() {
			last.Fields[i].Text = given[0].Text
		}
	}
	renamed, _ := d.find(steps, true)
	return len(renamed) > 0
}

func namesOf(pattern *tree.Node) *tree.Node {
	names := tree.NewList()
	for entry := range pattern.Entries() {
		names.Items = append(names.Items, tree.NewString(entry.Key))
	}
	return names
}

// canName reports whether $by could find the item, and so add it if it is missing.
func canName(pattern, fields *tree.Node) bool {
	for entry := range pattern.Entries() {
		if !entry.Value.IsScalar() {
			return false
		}
	}
	for entry := range fields.Entries() {
		if merge.IsDirective(entry.Key) {
			return false
		}
	}
	return !changesPattern(pattern, fields)
}

// changesPattern reports an edit after which the item is picked no more, so that a second run finds none.
func changesPattern(pattern, fields *tree.Node) bool {
	if !pattern.Is(tree.Map) || !fields.Is(tree.Map) {
		return !fields.IsScalar() || !pattern.IsScalar() || fields.Text != pattern.Text
	}
	for entry := range pattern.Entries() {
		if given := fields.Get(entry.Key); given != nil && changesPattern(entry.Value, given) {
			return true
		}
	}
	return false
}

// joined adds to a new map the entries of another that it lacks.
func joined(fresh, more *tree.Node) *tree.Node {
	for entry := range more.Entries() {
		if fresh.Get(entry.Key) == nil {
			fresh.Add(entry)
		}
	}
	return fresh
}

// at returns a fault at the names of a key. It leaves out what picks an item, which is a value.
func at(steps []keypath.Step, message string, args ...any) error {
	var path tree.Path
	for _, step := range steps {
		if step.Kind == keypath.ByName {
			path = append(path, step.Name)
		}
	}
	return fault.At(path, message, args...)
}
