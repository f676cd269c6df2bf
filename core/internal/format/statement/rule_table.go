package statement

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/suggest"
)

// Table is the rules for a file of rows. A row's cells are keys, named by their columns.
type Table struct {
	Columns []string
	// NamedBy are the columns that tell rows apart.
	NamedBy []string
	// Mend, if set, changes what the rows that a layer gave imply for the others.
	Mend func(*Rows) error
}

// tableRule is the [format.Rule] for the list of a file's rows.
type tableRule struct {
	repeatsRule
	row *rowRule
}

// rowRule is the [format.Rule] for the cells of one row.
type rowRule struct {
	mapRule
	// edits is what one layer did to each row.
	edits map[*tree.Node][]Edit
}

func (v *View) toRows(wish format.Wish) (format.Route, error) {
	if wish.Verb != format.EditList && !wish.Value.Is(tree.List) {
		return format.Route{}, errors.New("overrides for a table are a list of rows, or list directives such as $merge")
	}
	row := &rowRule{mapRule{View: v}, map[*tree.Node][]Edit{}}
	return format.Route{ID: blockKey(""), Rule: &tableRule{repeatsRule{each: row}, row}}, nil
}

func (r *tableRule) List(old *tree.Node, request format.Request) (format.List, error) {
	list, err := r.repeatsRule.List(old, request)
	table := r.row.doc.Rules.Table
	if list.Given.By == nil {
		list.Given.By = table.NamedBy
	}
	list.FirstCounts = true
	list.Join = func(edited *tree.Node) (*tree.Node, error) {
		if table.Mend != nil {
			if err := table.Mend(&Rows{r.row, request, edited}); err != nil {
				return nil, err
			}
			edited.Items = slices.DeleteFunc(edited.Items, func(row *tree.Node) bool { return row == nil })
		}
		return r.join(edited)
	}
	return list, err
}

func (r *rowRule) Route(holder *tree.Node, name string, _ format.Wish) ([]format.Route, error) {
	columns := r.doc.Rules.Table.Columns
	if !slices.Contains(columns, name) {
		return nil, errors.New("this table has no such column; " + suggest.Hint(name, columns, "its columns are "+strings.Join(columns, ", ")))
	}
	cell := r.setting("", name)
	cell.holder, cell.in, cell.row = holder, &r.mapRule, r
	return []format.Route{{Name: name, ID: name, Raw: name, Rule: cell}}, nil
}

func (r *rowRule) Set(_ *tree.Node, request format.Request) (*tree.Node, error) {
	onlyRemoves := func(edit Edit) bool {
		return edit.Key.Required && len(edit.New) == 0 && (len(edit.Removed) > 0 || edit.Verb == format.Remove)
	}
	switch {
	case !request.Value.Is(tree.Map):
		return nil, errors.New("a row is a map of its columns: " + strings.Join(r.doc.Rules.Table.Columns, ", "))
	case request.Verb == format.Find:
		return request.Merge.Build(request.Value, format.Find, r)
	case request.Verb != format.MergeMap:
		return request.Merge.Build(request.Value, format.Replace, r)
	case slices.ContainsFunc(r.edits[request.Value], onlyRemoves): // which is no reason to create a row
		return nil, nil
	}
	return request.Value, nil
}

// Rows is a table that a layer has edited, for [Table.Mend].
type Rows struct {
	rule    *rowRule
	request format.Request
	list    *tree.Node
}

// Len counts the rows.
func (r *Rows) Len() int { return len(r.list.Items) }

// Items returns the text of a row's cell, or each of its items if it is a list.
func (r *Rows) Items(row int, column string) []string {
	cell := r.list.Items[row].Get(column)
	if cell == nil {
		return nil
	}
	return r.textsOf(column, cell.Items)
}

// Given returns the items that the layer put into a row's cell, or found there.
func (r *Rows) Given(row int, column string) (given []string) {
	for _, edit := range r.rule.edits[r.list.Items[row]] {
		switch {
		case edit.Name != column:
		case edit.Verb == format.EditList:
			given = append(given, r.textsOf(column, edit.Added)...)
		default:
			given = append(given, r.textsOf(column, edit.New)...)
		}
	}
	return given
}

// Removed returns the items that the layer asked to take out of a row's cell.
func (r *Rows) Removed(row int, column string) (removed []string) {
	for _, edit := range r.rule.edits[r.list.Items[row]] {
		if edit.Name == column {
			removed = append(removed, r.textsOf(column, edit.Removed)...)
		}
	}
	return removed
}

func (r *Rows) textsOf(column string, values []*tree.Node) (texts []string) {
	if cell := r.rule.setting("", column); cell.Separator != "" {
		values = cell.itemsOf(values)
	}
	for _, value := range values {
		texts = append(texts, value.Text)
	}
	return texts
}

// RemoveItems takes the items that pass the test out of a row's list. If that leaves none, the row goes.
func (r *Rows) RemoveItems(row int, column string, test func(item string) bool) error {
	old, cell := r.list.Items[row], r.rule.setting("", column)
	if old.Get(column) == nil {
		if old.Origin().Get(column) != nil { // the layer took its last item
			r.remove(row)
		}
		return nil
	}
	line := old.Get(column).Items[0]
	list := cell.values.Split(line, cell.Separator, nil)
	left := slices.DeleteFunc(slices.Clone(list.Items()), func(item *tree.Node) bool { return test(item.Text) })
	switch len(left) {
	case len(list.Items()):
		return nil
	case 0:
		r.remove(row)
		return nil
	}
	joined, err := list.Join(left)
	if err != nil {
		return err
	}
	r.list.Items[row] = old.CopyAs(old.Origin())
	r.list.Items[row].Set(column, tree.NewList(inPlaceOf(line, joined)))
	r.request.Merge.ReportItem(row, old, r.list.Items[row])
	return nil
}

func (r *Rows) remove(row int) {
	r.request.Merge.ReportItem(row, r.list.Items[row], nil)
	r.list.Items[row] = nil
}
