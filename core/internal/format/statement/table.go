package statement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Table is the rules for a file of rows. A row's cells are keys, named by their columns. Only Columns and Name are required.
type Table struct {
	Columns []string
	// Name returns the columns that tell a row from the others. Each counts as its syntax folds it.
	Name func(Row) []string
	// Qualifier returns what else does, or "".
	Qualifier func(Row) string
	// Repeats is FirstWins or LastWins where one of several rows with a name counts. Otherwise a layer must pick one.
	Repeats Repeats
	// Needs returns the columns that a row must have. Without it, those are all that have no default and are no list.
	Needs func(Row) []string
	// Bare makes each row the text of its one column, and not a map.
	Bare bool

	// GoesAbove reports whether a new row belongs above another. Otherwise it goes last.
	GoesAbove func(row, other Row) bool
	// Group returns the part of the table in which a row's position is sought, or "" for one that is in every part.
	Group func(Row) string
	// Mend changes what a layer's edit implies for the other rows, or refuses it.
	Mend func(*Rows) error
	// Settings returns the names of what a row's last column sets, where a row in another file may set the same.
	Settings func(Row) []string
}

// NamedBy returns a [Table.Name] that is the same for all rows.
func NamedBy(columns ...string) func(Row) []string { return func(Row) []string { return columns } }

// Row is one row's data.
type Row struct {
	view *View
	data *tree.Node
}

// Has reports whether the row has a column.
func (r Row) Has(column string) bool { return r.data.Get(column) != nil }

// Text returns that of a cell, or "".
func (r Row) Text(column string) string {
	if cell := r.data.Get(column); cell != nil {
		return cell.Items[0].Text
	}
	return ""
}

// Items returns the texts of a list's items.
func (r Row) Items(column string) []string {
	lines := linesOf(r.data.Get(column))
	if len(lines) != 1 {
		return r.view.textsOf(column, lines)
	}
	if r.view.cellItems == nil {
		r.view.cellItems = map[*tree.Node][]string{}
	}
	if r.view.cellItems[lines[0]] == nil {
		r.view.cellItems[lines[0]] = r.view.textsOf(column, lines)
	}
	return r.view.cellItems[lines[0]]
}

// RowID is the same for a row before and after an edit.
type RowID struct{ origin *tree.Node }

// ID returns the row's.
func (r Row) ID() RowID { return RowID{r.data.Origin()} }

// Name returns one text for all that tells the row from the others.
func (r Row) Name() (string, error) {
	table, parts := r.view.doc.Rules.Table, []string{""}
	if table.Qualifier != nil {
		parts[0] = table.Qualifier(r)
	}
	for _, column := range table.Name(r) {
		if !r.Has(column) {
			return "", fmt.Errorf("this row needs the column %s, which names it; to change rows by other columns, use $match", column)
		}
		parts = append(parts, column, r.view.doc.Key("", column).Syntax.fold(r.Text(column)))
	}
	return strings.Join(parts, "\n"), nil
}

// missing returns the first column that the row must have and lacks, or "".
func (r Row) missing() string {
	table := r.view.doc.Rules.Table
	needed := table.Columns
	if table.Needs != nil {
		needed = table.Needs(r)
	}
	for _, column := range needed {
		if key := r.view.doc.Key("", column); !r.Has(column) && (table.Needs != nil || key.Default == nil && key.Separator == "") {
			return column
		}
	}
	return ""
}

// withDefaults returns a row with the default of each column that it lacks. One that is not new gains only those that a later column needs.
func (v *View) withDefaults(row *tree.Node, isNew bool) *tree.Node {
	isNeeded := isNew
	for _, column := range slices.Backward(v.doc.Rules.Table.Columns) {
		isNeeded = isNeeded || row.Get(column) != nil
		key := v.doc.Key("", column)
		if row.Get(column) != nil || !isNeeded || key.Default == nil {
			continue
		}
		if text := key.Default(Row{v, row}); text != "" {
			row = row.Draft()
			row.Put(tree.Entry{Key: column, Raw: column, Value: tree.NewList(new(v.setting("", column).read(text)))})
		}
	}
	return row
}

func (v *View) textsOf(column string, values []*tree.Node) (texts []string) {
	if cell := v.setting("", column); cell.Separator != "" {
		values = cell.itemsOf(values)
	}
	for _, value := range values {
		texts = append(texts, value.Text)
	}
	return texts
}

func (d *document) Cells() (cells, unreadable text.Spans) {
	for s := range d.all {
		switch {
		case d.Rules.Table == nil:
			return nil, nil
		case s.Kind == scan.Setting:
			cells = append(cells, s.Span)
		case s.Kind == scan.Unreadable:
			unreadable = append(unreadable, s.Span)
		}
	}
	return cells, unreadable
}
