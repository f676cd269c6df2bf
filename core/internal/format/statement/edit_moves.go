package statement

import (
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// moves holds the text of the items of one list that are relocated, by their old indexes.
type moves map[int]text.Span

// findMoves takes the lines of each relocated item. One that shares a line has none, and is written anew.
func findMoves(steps []tree.Step, linesOf func(old int) (text.Span, bool)) moves {
	found := moves{}
	for _, step := range steps {
		if !step.IsRelocation() {
			continue
		}
		if lines, has := linesOf(step.Moved); has {
			found[step.Moved] = lines
		}
	}
	return found
}

// withComments returns a statement's lines, and those of the comments right above it.
func (e *editor) withComments(s *scan.Statement) (text.Span, bool) {
	lines := e.Lines(s.Whole())
	lines.Start = e.Above(lines.Start, e.doc.Marks)
	return lines, e.hasOwnLines(s) && !s.Open
}

// blockWithComments is withComments for a block or a row.
func (e *editor) blockWithComments(s *scope) (text.Span, bool) {
	p := s.lastPiece()
	if p.isClosed() || p.isRow() {
		return e.withComments(p.header)
	}
	return text.Span{Start: e.above(p), End: e.end(p)}, p.header != nil && len(s.pieces) == 1
}

func (e *editor) hasOwnLines(s *scan.Statement) bool {
	span := s.Whole()
	return e.StartsLine(span.Start) && (e.EndsLine(span.End) || e.IsComment(span.End, e.doc.Marks))
}
