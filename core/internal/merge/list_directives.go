package merge

import (
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

var errNeedsBy = errors.New("$by and $merge go together: the name of a field, and a list of maps that have it")

func (m *Merger) compileList(given []tree.Entry) (*listEdit, error) {
	list := &listEdit{}
	var merge *tree.Node
	named := map[string]bool{}
	for _, entry := range given {
		var err error
		named[entry.Key] = true
		switch entry.Key {
		case "$append":
			list.Append, err = m.items(entry)
		case "$prepend":
			list.Prepend, err = m.items(entry)
		case "$remove":
			list.Remove, err = m.items(entry)
		case "$merge":
			merge = entry.Value
		case "$by":
			list.By, err = m.fieldNames(entry)
		case "$before":
			list.Before, err = m.items(tree.Entry{Value: tree.NewList(entry.Value)})
		case "$after":
			list.After, err = m.items(tree.Entry{Value: tree.NewList(entry.Value)})
		case "$separator":
			list.Separator, err = m.word(entry)
		}
		if err != nil {
			return nil, err
		}
	}
	byName := slices.Equal(list.By, []string{nameEnd})
	switch {
	case named["$separator"] && len(given) == 1:
		return nil, m.refuse("$separator does nothing alone; add $append, $prepend or $remove")
	case named["$before"] && named["$after"]:
		return nil, m.refuse("$before does not combine with $after; keep one of them")
	case (named["$before"] || named["$after"]) && !named["$merge"] && !named["$append"] && !m.IgnoreNulls:
		return nil, m.refuse("$before and $after place the items of $merge or $append; add one of those")
	case byName && !holdsMaps(merge) && (merge != nil || named["$remove"] || m.IgnoreNulls):
		return m.compileByName(list, merge)
	case merge == nil && (list.By == nil || m.IgnoreNulls):
		return list, nil
	case merge == nil && byName:
		return nil, m.refuse(`$by: "=" is for $merge and $remove; to set an item by its name, use $merge`)
	case list.By == nil && !merge.Is(tree.List):
		return nil, m.refuse("$merge goes with $by for a list, or with $as for the document in a string; a map merges by itself")
	case !merge.Is(tree.List):
		return nil, m.locate(errNeedsBy)
	}
	list.merges = make([]itemPatch, len(merge.Items))
	for i, item := range merge.Items {
		var err error
		m.enter(i)
		if list.merges[i], err = m.compileItem(item); err != nil {
			return nil, err
		}
		m.leave()
	}
	return list, nil
}

// fieldNames reads $by.
func (m *Merger) fieldNames(by tree.Entry) (names []string, err error) {
	if by.Value.Kind != tree.List {
		by.Value = tree.NewList(by.Value)
	}
	for _, name := range by.Value.Items {
		if !name.IsText() || name.Text == "" {
			break
		}
		names = append(names, name.Text)
	}
	if len(names) == 0 || len(names) < len(by.Value.Items) {
		return nil, m.refuse("$by takes a string that is not empty, or a list of them")
	}
	return names, nil
}

// compileItem reads an item of $merge.
func (m *Merger) compileItem(source *tree.Node) (item itemPatch, err error) {
	item.source = source
	if match := source.Get("$match"); match != nil && !m.skips(match) {
		if match.Kind != tree.Map {
			return item, m.refuse("$match takes a map of the keys and values to look for")
		}
		if item.match, err = m.data(match); err != nil {
			return item, err
		}
		source = source.CopyAs(nil)
		source.Set("$match", nil)
	}
	item.patch, err = m.compile(source, true)
	return item, err
}
