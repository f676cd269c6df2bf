package statement

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/suggest"
)

// tableRule is the [format.Rule] for the list of a file's rows.
type tableRule struct {
	repeatsRule
	row *rowRule
}

// rowRule is the [format.Rule] for the cells of one row.
type rowRule struct {
	mapRule
	*Table
	// edits is what one layer did to each row.
	edits map[*tree.Node][]Edit
}

func (v *View) toRows(wish format.Wish) (format.Route, error) {
	if wish.Verb != format.EditList && !wish.Value.Is(tree.List) {
		return format.Route{}, errors.New("overrides for a table are a list of rows, or list directives such as $merge")
	}
	row := &rowRule{mapRule{View: v}, v.doc.Rules.Table, map[*tree.Node][]Edit{}}
	v.hasRowEdits = true
	return format.Route{ID: blockKey(""), Rule: &tableRule{repeatsRule{each: row}, row}}, nil
}

// Set takes the order of the rows as it is given.
func (r *tableRule) Set(old *tree.Node, request format.Request) (*tree.Node, error) {
	if request.Value.IsEmpty() && request.Verb == format.Set && old != nil {
		return nil, errors.New("an empty list does not empty a table; use $replace")
	}
	if request.Value.IsEmpty() {
		return nil, nil
	}
	given, err := r.repeatsRule.Set(nil, request)
	if err != nil || given == nil || request.Verb == format.Extend && old != nil {
		return given, err
	}
	// A row that the file has, as it is, stays that row.
	held := map[uint64][]*tree.Node{}
	for _, row := range linesOf(old) {
		held[tree.Hash(row)] = append(held[tree.Hash(row)], row)
	}
	for i, row := range given.Items {
		if same := held[tree.Hash(row)]; len(same) > 0 && tree.Equal(same[0], row) {
			given.Items[i], held[tree.Hash(row)] = same[0].Draft(), same[1:]
			r.row.edits[given.Items[i]] = r.row.edits[row]
		}
	}
	return r.finish(r.newRows(old, request), given)
}

func (r *tableRule) List(old *tree.Node, request format.Request) (format.List, error) {
	list, err := r.repeatsRule.List(old, request)
	for _, added := range [][]*tree.Node{list.Given.Prepend, list.Given.Append} {
		for i, row := range added {
			added[i] = r.row.withDefaults(row, true)
		}
	}
	rows := r.newRows(old, request)
	list.ItemRules = r.row.itemRules()
	list.Join = func(edited *tree.Node) (*tree.Node, error) { return r.finish(rows, edited) }
	return list, err
}

func (r *rowRule) itemRules() format.ItemRules {
	row := func(data *tree.Node) Row { return Row{r.View, data} }
	rules := format.ItemRules{
		Name: func(item *tree.Node) (string, error) { return row(item).Name() },
		Pick: func(indexes []int) (int, error) {
			if !r.Repeats.HasOneValue() {
				return 0, fmt.Errorf("rows %d and %d have the same name; pick one with $match", indexes[0], indexes[1])
			}
			return indexes[r.Repeats.InForce(len(indexes))], nil
		},
		Aliases: func(item *tree.Node, column string) []*tree.Node {
			text := row(item).Text(column)
			if folded := r.doc.Key("", column).Syntax.fold(text); folded != text {
				return []*tree.Node{tree.NewList(tree.NewString(folded))}
			}
			return nil
		},
	}
	if r.Group != nil {
		rules.Group = func(item *tree.Node) string { return r.Group(row(item)) }
	}
	if r.GoesAbove != nil {
		rules.GoesAbove = func(item, other *tree.Node) bool { return r.GoesAbove(row(item), row(other)) }
	}
	return rules
}

// finish completes the rows that a layer left, and has the table mend them.
func (r *tableRule) finish(rows *Rows, edited *tree.Node) (*tree.Node, error) {
	for i, data := range edited.Items {
		if data.Base != nil {
			isNew := !rows.had[data.Origin()]
			data = r.row.withDefaults(data, isNew)
			data.Unrelated = data.Unrelated || isNew && rows.request.Verb == format.EditList
			edited.Items[i] = data
		}
		rows.Now = append(rows.Now, Row{r.row.View, data})
	}
	if r.row.Mend != nil {
		if err := r.row.Mend(rows); err != nil {
			return nil, err
		}
	}
	edited.Items = edited.Items[:0]
	for i, row := range rows.Now {
		if row.data == nil {
			continue
		}
		if err := rows.refuseIncomplete(i); err != nil {
			return nil, fault.Locate(err, tree.Path{i})
		}
		edited.Items = append(edited.Items, row.data)
	}
	return r.join(edited)
}

func (r *rowRule) Route(holder *tree.Node, name string, _ format.Wish) ([]format.Route, error) {
	if !slices.Contains(r.Columns, name) {
		return nil, errors.New("this table has no such column; " + suggest.Hint(name, r.Columns, "its columns are "+strings.Join(r.Columns, ", ")))
	}
	cell := r.setting("", name)
	cell.holder, cell.in, cell.row = holder, &r.mapRule, r
	return []format.Route{{Name: name, ID: name, Raw: name, Rule: cell}}, nil
}

func (r *rowRule) Set(_ *tree.Node, request format.Request) (*tree.Node, error) {
	row := request.Value
	if r.Bare && request.Verb != format.MergeMap && row != nil && row.IsScalar() {
		row = tree.NewPair(r.Columns[0], row)
	} else if r.Bare {
		return nil, errors.New("each item is one line, as a string; use $append and $remove")
	}
	onlyRemoves := func(edit Edit) bool {
		return len(edit.New) == 0 && (len(edit.Removed) > 0 || edit.Verb == format.Remove)
	}
	switch {
	case !row.Is(tree.Map):
		return nil, errors.New("a row is a map of its columns: " + strings.Join(r.Columns, ", "))
	case request.Verb == format.Find:
		return request.Merge.Build(row, format.Find, r)
	case request.Verb != format.MergeMap:
		return request.Merge.Build(row, format.Replace, r)
	case slices.ContainsFunc(r.edits[row], onlyRemoves) && (Row{r.View, row}).missing() != "": // which is no reason to create a row
		return nil, nil
	}
	return row, nil
}
