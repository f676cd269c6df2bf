package scan

import "github.com/inlay-config/inlay/core/internal/text"

// Rows is the [Grammar] of a table with a row a line.
type Rows struct {
	// Marks open a comment line.
	Marks string
	// Cut returns where each column stands in a trimmed line: an empty span for one
	// that is left out. It returns none for a line that the program cannot read.
	Cut func(line string) []text.Span
}

func (g Rows) Punctuation() Punctuation { return Punctuation{Marks: g.Marks} }

func (g Rows) Scan(source text.Source) ([]Statement, error) {
	found, count := Room(source), 0
	for at := 0; at < len(source); at = source.NextLine(at) {
		if source.EndsLine(at) {
			continue
		}
		row := Statement{Span: text.Span{Start: source.SkipBlanks(at), End: source.BackBlanks(source.LineEnd(at))}}
		if !source.IsComment(at, g.Marks) {
			count += g.cut(&row, source)
		}
		found, count = append(found, row), count+1
		if count > MaxStatements {
			return nil, TooMany(source, at)
		}
	}
	return found, nil
}

// cut gives a row its cells, and returns how many.
func (g Rows) cut(row *Statement, source text.Source) int {
	columns := g.Cut(source.Slice(row.Span))
	if columns == nil {
		row.Kind = Unreadable
		return 0
	}
	cells, end := make([]Statement, len(columns)), row.Start
	for i, column := range columns {
		cells[i] = Statement{Kind: Absent, Span: text.Span{Start: end, End: end}}
		if column.Start < column.End {
			span := text.Span{Start: row.Start + column.Start, End: row.Start + column.End}
			cells[i], end = Statement{Kind: Setting, Span: span, Value: span}, span.End
		}
	}
	row.Kind, row.End, row.Body = Row, end, &Body{cells, text.Span{Start: end, End: end}}
	return len(cells)
}
