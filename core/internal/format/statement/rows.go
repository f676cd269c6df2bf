package statement

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Rows is a table that a layer has edited, for [Table.Mend].
type Rows struct {
	// Old are the rows as the layer found them, and Now as it leaves them.
	Old, Now []Row
	rule     *rowRule
	request  format.Request
	had      map[*tree.Node]bool
}

func (r *tableRule) newRows(old *tree.Node, request format.Request) *Rows {
	rows := &Rows{rule: r.row, request: request, had: map[*tree.Node]bool{}}
	for _, data := range linesOf(old) {
		if data.Base != nil { // which this layer may change in place
			data = data.CopyAs(data.Base)
		}
		rows.Old, rows.had[data.Origin()] = append(rows.Old, Row{r.row.View, data}), true
	}
	return rows
}

// IsNew reports whether the layer added a row.
func (r *Rows) IsNew(row int) bool { return !r.had[r.Now[row].data.Origin()] }

// IsPlaced reports whether the layer said where a new row goes.
func (r *Rows) IsPlaced(row int) bool {
	items := r.request.Items
	return items == nil || len(items.Before)+len(items.After) > 0 || row < len(items.Prepend)
}

// Changed reports whether the layer changed anything.
func (r *Rows) Changed() bool {
	return !slices.EqualFunc(r.Old, r.Now, func(old, now Row) bool { return tree.Equal(old.data, now.data) })
}

// Given returns the items that the layer put into a row's cell, or found there.
func (r *Rows) Given(row int, column string) (given []string) {
	for _, edit := range r.rule.edits[r.Now[row].data] {
		switch {
		case edit.Name != column:
		case edit.Verb == format.EditList:
			for _, item := range edit.Added {
				given = append(given, item.Text)
			}
		default:
			given = append(given, r.rule.textsOf(column, edit.New)...)
		}
	}
	return given
}

// Removed returns the items that the layer asked to take out of a row's cell.
func (r *Rows) Removed(row int, column string) (removed []string) {
	for _, edit := range r.rule.edits[r.Now[row].data] {
		for _, item := range edit.Removed {
			if edit.Name == column {
				removed = append(removed, item.Text)
			}
		}
	}
	return removed
}

// Set gives a cell another text.
func (r *Rows) Set(row int, column, text string) { r.setCell(row, column, tree.NewString(text)) }

func (r *Rows) setCell(row int, column string, line *tree.Node) {
	old := r.Now[row].data
	edited := old.CopyAs(old.Origin())
	edited.Set(column, tree.NewList(inPlaceOf(old.Get(column).Items[0], line)))
	r.request.Merge.ReportItem(row, old, edited)
	r.Now[row].data, r.rule.edits[edited] = edited, r.rule.edits[old]
}

// RemoveItems takes the items that pass the test out of a row's list. If that or the layer leaves none, the row goes.
func (r *Rows) RemoveItems(row int, column string, test func(item string) bool) error {
	old, cell := r.Now[row].data, r.rule.setting("", column)
	var left []*tree.Node
	if old.Get(column) != nil {
		list := cell.values.Split(old.Get(column).Items[0], cell.Separator, nil)
		left = slices.DeleteFunc(slices.Clone(list.Items()), func(item *tree.Node) bool { return test(item.Text) })
		if len(left) > 0 && len(left) < len(list.Items()) {
			joined, err := list.Join(left)
			if err != nil {
				return err
			}
			r.setCell(row, column, joined)
		}
	}
	if len(left) == 0 && (old.Get(column) != nil || old.Origin().Get(column) != nil) {
		r.request.Merge.ReportItem(row, old, nil)
		r.Now[row].data = nil
	}
	return nil
}

// Warn adds a warning about the table.
func (r *Rows) Warn(message string, args ...any) {
	r.rule.warnings = append(r.rule.warnings, format.Warning{Text: fmt.Sprintf(message, args...), Advisory: true})
}

// Source returns the file's text before any layer.
func (r *Rows) Source() string { return string(r.rule.doc.source) }

// Filename returns the path of the file, or "".
func (r *Rows) Filename() string { return r.rule.options.Filename }

// UnreadableLine returns the first line that is no row, or 0.
func (r *Rows) UnreadableLine() int {
	if strays := r.rule.unreadable(); len(strays) > 0 {
		return r.rule.doc.source.Line(strays[0].Start)
	}
	return 0
}

func (v *View) unreadable() []scan.Statement {
	if v.strays == nil {
		v.strays = slices.DeleteFunc(append([]scan.Statement{}, v.doc.top.statements...), func(s scan.Statement) bool { return s.Kind != scan.Unreadable })
	}
	return v.strays
}

// refuseIncomplete refuses an edited row that lacks a column, and a new one that an unreadable line seems to be already.
func (r *Rows) refuseIncomplete(index int) error {
	row := r.Now[index]
	if row.data.Base == nil || tree.Equal(row.data.Base, row.data) {
		return nil
	}
	if column := row.missing(); column != "" {
		return fmt.Errorf("a row needs the column %s; give it", column)
	}
	if !r.IsNew(index) {
		return nil
	}
	for _, stray := range r.rule.unreadable() {
		line := r.rule.doc.source.Slice(stray.Span)
		if err := r.rule.options.Budget.Spend(len(line)); err != nil {
			return err
		}
		words := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(r.rule.doc.Layout.Delimiter, c) })
		lacks := func(column string) bool {
			return slices.ContainsFunc(strings.Fields(row.Text(column)), func(word string) bool { return !slices.Contains(words, word) })
		}
		if !slices.ContainsFunc(r.rule.Name(row), lacks) {
			return fault.MaybeOtherType(r.rule.doc.source.Line(stray.Start),
				"this line seems to be the row, but is not one as %s spells it; correct or remove it", r.rule.doc.Name)
		}
	}
	return nil
}
