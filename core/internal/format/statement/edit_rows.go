package statement

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editRow changes a row cell by cell, so that its spacing and its comment stay.
func (e *editor) editRow(s *scope, want *tree.Node) {
	row := s.pieces[0]
	cells := e.spellCells(s.names(), row, want)
	started := false // a cell stands before this place
	for i, cell := range row.statements {
		gap := e.doc.Layout.Delimiter
		switch had := cell.Kind == scan.Setting; {
		case had && cells[i] == "" && started:
			e.Delete(text.Span{Start: row.statements[i-1].End, End: cell.End})
		case had && cells[i] == "":
			e.Delete(text.Span{Start: cell.Start, End: e.SkipBlanks(cell.End)})
		case had && cells[i] != e.Slice(cell.Span):
			e.Replace(cell.Span, cells[i])
		case !had && cells[i] != "" && cell.Start == row.header.Start:
			e.Insert(cell.Start, cells[i]+gap)
		case !had && cells[i] != "":
			e.Insert(cell.Start, gap+cells[i])
		}
		started = started || cells[i] != ""
	}
}

// spellCells returns the text of each column, or "" where the row has none. The cells of old that stay keep theirs.
func (e *editor) spellCells(path tree.Path, old *piece, want *tree.Node) []string {
	columns := e.doc.Rules.Table.Columns
	cells := make([]string, len(columns))
	for i, column := range columns {
		key, lines := e.doc.Key("", column), linesOf(want.Get(column))
		var err error
		switch {
		case len(lines) == 0 && key.Required:
			err = errors.New("a row needs this column; give it")
		case len(lines) > 1:
			err = errOneValue
		case len(lines) == 0:
		case old != nil && tree.Equal(old.values[i], lines[0]):
			cells[i] = old.values[i].Raw
		default:
			cells[i], err = spellValue(key, lines[0], "")
		}
		e.fail(err, path, column)
	}
	// No value may shift the others, or start a row of its own.
	source := text.Source(strings.Join(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }), e.doc.Layout.Delimiter))
	found := e.doc.scanOne(source)
	for i, cell := range cells {
		if found == nil || found.Kind != scan.Row || source.Slice(found.Body.Statements[i].Span) != cell {
			e.fail(e.doc.Key("", columns[i]).Syntax.refusal(), path, columns[i])
		}
	}
	return cells
}

// spellRow returns a new row that lines up with its neighbour, if that is a row.
func (e *editor) spellRow(neighbour *piece, data *tree.Node) string {
	line := ""
	for i, cell := range e.spellCells(nil, nil, data) {
		if cell == "" {
			continue
		}
		gap := e.doc.Layout.Delimiter
		if i > 0 && neighbour.isRow() && neighbour.statements[i].Kind == scan.Setting {
			model := neighbour.statements[i].Start
			gap = e.Slice(text.Span{Start: neighbour.statements[i-1].End, End: model})
			if len(gap) > 1 && strings.Trim(gap, " ") == "" {
				gap = strings.Repeat(" ", max(model-neighbour.header.Start-len(line), 1))
			}
		}
		if line == "" {
			gap = ""
		}
		line += gap + cell
	}
	return line
}
