package statement

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editRepeats edits those of one block, and adds or removes some.
func (e *editor) editRepeats(repeats []*scope, old, want []*tree.Node, asComment bool) {
	alike := func(a, b *tree.Node) bool { return len(old)+len(want) == 2 && !b.Unrelated || tree.Alike(a, b) }
	outer, name := repeats[0].parent, repeats[0].name
	neighbour, at := repeats[0].pieces[0], -1 // of the next new repeat, or -1 until it is needed
	steps := tree.Changes(old, want, e.retired.Sparing(alike))
	moved := findMoves(steps, func(i int) (text.Span, bool) { return e.blockWithComments(repeats[i]) })
	put, drop := e.Insert, e.Delete
	if !e.doc.HasClosers() && e.doc.Rules.Table == nil {
		put, drop = e.sections.Add, e.sections.Remove
	}
	for i, step := range steps {
		if step.Old == tree.None {
			if i == 0 {
				at = e.above(neighbour)
			} else if at < 0 {
				at = e.after(neighbour)
			}
			if lines, moves := moved[step.Moved]; moves {
				put(at, e.Copy(lines))
			} else {
				e.addBlock(outer, neighbour, at, name, step.Value)
			}
			continue
		}
		s := repeats[step.Old]
		neighbour, at = s.lastPiece(), -1
		if lines, moves := moved[step.Old]; moves {
			drop(lines)
			continue
		}
		if step.Value == nil {
			e.removeBlock(s, asComment || e.retired[old[step.Old]])
			continue
		}
		e.editScope(s, step.Value)
		// A section that stood by its keys alone needs a header to outlast them.
		if step.Value.IsEmpty() && neighbour.header == nil {
			e.addBlock(outer, neighbour, e.end(neighbour), name, step.Value)
		}
	}
}

func (e *editor) removeBlock(s *scope, asComment bool) {
	for _, p := range s.pieces {
		switch {
		case p.header == nil:
			for i, statement := range p.own() {
				if statement.Kind == scan.Setting {
					e.fail(e.remove(&p.statements[i], asComment), s.names(), e.doc.nameOf(p.site(i)))
				}
			}
		case p.isClosed() || p.isRow():
			e.fail(e.remove(p.header, asComment), s.parent.names(), s.name)
		default:
			e.removeSection(p, asComment)
		}
	}
}

// removeSection leaves the includes, which belong to the file.
func (e *editor) removeSection(p *piece, asComment bool) {
	drop, dropLast := e.Delete, e.sections.Remove
	if asComment {
		drop, dropLast = e.commentOut, e.commentOut
	}
	start := e.LineStart(p.header.Start)
	for _, statement := range p.statements {
		if statement.Kind == scan.Include {
			drop(text.Span{Start: start, End: e.LineStart(statement.Start)})
			start = e.NextLine(statement.End)
		}
	}
	if start < e.end(p) {
		dropLast(text.Span{Start: start, End: e.end(p)})
	}
}

// above returns where the comments that lead to a piece start.
func (e *editor) above(p *piece) int {
	switch {
	case p.header == nil:
		return 0
	case !e.StartsLine(p.header.Start):
		return p.header.Start
	}
	return e.Above(e.LineStart(p.header.Start), e.doc.Marks)
}

// after returns the line for a block that follows a piece.
func (e *editor) after(p *piece) int {
	if p.isClosed() || p.isRow() {
		return e.below(p.parent, p.header.Whole().End)
	}
	return e.Below(e.end(p), e.doc.Marks)
}

// end returns the line after the last of a section that is no comment.
func (e *editor) end(p *piece) int {
	for _, statement := range slices.Backward(p.own()) {
		if statement.Kind != scan.Comment {
			return e.NextLine(statement.End)
		}
	}
	if p.header == nil {
		return 0
	}
	return e.NextLine(p.header.End)
}

// closingLine returns the line of a piece's closer, or the one after it if it shares its own.
func (e *editor) closingLine(p *piece) int {
	if e.StartsLine(p.end) {
		return e.LineStart(p.end)
	}
	return e.NextLine(p.end)
}
