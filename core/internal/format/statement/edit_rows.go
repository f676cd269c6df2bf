package statement

import (
	"cmp"
	"errors"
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
		gap := e.doc.gapBefore(i)
		switch had := cell.Kind == scan.Setting; {
		case had && cells[i] == "" && started:
			e.Delete(text.Span{Start: row.statements[i-1].End, End: cell.End})
		case had && cells[i] == "":
			e.Delete(text.Span{Start: cell.Start, End: e.SkipBlanks(cell.End)})
		case had && cells[i] != row.values[i].Raw:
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
		case len(lines) > 1:
			err = errOneValue
		case len(lines) == 0:
		case old != nil && tree.Equal(old.values[i], lines[0]):
			cells[i] = old.values[i].Raw
		case old != nil && old.values[i] != nil:
			cells[i], err = spellValue(key, lines[0], old.values[i].Raw)
		default:
			cells[i], err = spellValue(key, lines[0], "")
		}
		e.fail(err, path, column)
	}
	// No value may shift the others, or start a row of its own.
	source := text.Source(e.joinCells(&piece{}, cells))
	if old != nil { // with its comment
		source += e.Source[old.header.End:e.LineEnd(old.header.End)]
	}
	found := e.doc.scanOne(source)
	for i, cell := range cells {
		if found == nil || found.Kind != scan.Row || found.Open || source.Slice(found.Body.Statements[i].Span) != cell {
			e.fail(errNoRow, path, columns[i])
		}
	}
	if vet := e.doc.Rules.Vet; vet != nil {
		e.fail(vet("", "", string(source)), path, columns[0])
	}
	return cells
}

var errNoRow = errors.New("the row would not read back with these columns; check that they go together and with its comment, and that none ends in a backslash")

// gapBefore returns what stands before a column in a new row.
func (d *document) gapBefore(column int) string {
	return cmp.Or(d.Key("", d.Rules.Table.Columns[column]).Before, d.Layout.Delimiter)
}

// joinCells returns a new row that lines up with its neighbour, if that is a row on one line.
func (e *editor) joinCells(neighbour *piece, cells []string) string {
	line := ""
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		gap := e.doc.gapBefore(i)
		if i > 0 && neighbour.isRow() && neighbour.statements[i].Kind == scan.Setting && neighbour.statements[i].Start > neighbour.header.Start {
			gap = e.gapLike(neighbour, i, line)
		}
		if line == "" {
			gap = ""
		}
		line += gap + cell
	}
	return line
}

// gapLike returns the gap that brings a line to where a column starts in another row.
func (e *editor) gapLike(row *piece, column int, line string) string {
	start := row.statements[column].Start
	model, gap := e.Slice(text.Span{Start: row.header.Start, End: start}), e.Slice(text.Span{Start: row.statements[column-1].End, End: start})
	switch {
	case strings.ContainsAny(model, "\r\n"):
		return e.doc.gapBefore(column)
	case len(gap) > 1 && strings.Trim(gap, " ") == "":
		return strings.Repeat(" ", max(width(model)-width(line), 1))
	case len(gap) > 1 && strings.Trim(gap, "\t") == "":
		return strings.Repeat("\t", max((width(model)-width(line)+tabWidth-1)/tabWidth, 1))
	}
	return gap
}

const tabWidth = 8

func width(line string) (columns int) {
	for _, c := range line {
		columns++
		if c == '\t' {
			columns += (tabWidth - columns%tabWidth) % tabWidth
		}
	}
	return columns
}
