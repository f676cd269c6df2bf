package scan

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// Rows is the [Grammar] of a table with a row a line.
type Rows struct {
	// Marks open a comment line.
	Marks string
	// Cut returns where each column stands in a trimmed line: an empty span for one
	// that is left out. It returns none for a line that the program cannot read.
	Cut func(line string) []text.Span

	// The rest are optional.

	// JoinsRows lets a last backslash join the next line to a row, and JoinsComments to a comment too.
	JoinsRows, JoinsComments bool
	// NoIndent says that the program skips a row that is indented.
	NoIndent bool
	// IsInclude reports a line that reads in another file.
	IsInclude func(line string) bool
}

func (g Rows) Punctuation() Punctuation { return Punctuation{Marks: g.Marks} }

func (g Rows) Scan(source text.Source) ([]Statement, error) {
	found, count := Room(source), 0
	for at := 0; at < len(source); at = source.NextLine(at) {
		if source.EndsLine(at) {
			continue
		}
		row, isComment := Statement{Span: text.Span{Start: source.SkipBlanks(at)}}, source.IsComment(at, g.Marks)
		isIndented := row.Start > at
		at = g.end(source, at, isComment)
		row.End = source.BackBlanks(at)
		switch {
		case isComment:
		case g.IsInclude != nil && g.IsInclude(source.Slice(row.Span)):
			row.Kind = Include
		case g.NoIndent && isIndented:
			row.Kind = Unreadable
		default:
			count += g.cut(&row, source)
		}
		found, count = append(found, row), count+1
		if count > MaxStatements {
			return nil, TooMany(source, at)
		}
	}
	return found, nil
}

// end returns where the line at an offset ends, with those that are joined to it.
func (g Rows) end(source text.Source, at int, isComment bool) int {
	for end := source.LineEnd(at); ; end = source.LineEnd(at) {
		hasComment := isComment || strings.ContainsAny(string(source[at:end]), g.Marks)
		at = source.NextLine(end)
		if source.At(end-1) != '\\' || at == len(source) || source.EndsLine(at) || !g.JoinsRows || hasComment && !g.JoinsComments {
			return end
		}
	}
}

// cut gives a row its cells, and returns how many.
func (g Rows) cut(row *Statement, source text.Source) int {
	line := source.Slice(row.Span)
	if g.JoinsRows {
		line = BlankJoins(line)
	}
	columns := g.Cut(line)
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
	row.Open = g.JoinsRows && strings.HasSuffix(line, `\`) && (g.JoinsComments || end == row.End)
	row.Kind, row.End, row.Body = Row, end, &Body{Statements: cells, Closer: text.Span{Start: end, End: end}}
	return len(cells)
}

// BlankJoins returns a text with as many spaces in the place of each backslash that joins two lines, and its line end.
func BlankJoins(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\\\r\n", "   "), "\\\n", "  ")
}
