package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// A block scalar has no closing mark: it takes in the lines below it that are
// blank or deep enough. This file keeps edits from feeding it any.

// linesBelow are the blank lines and the comment below a place in the source.
type linesBelow struct {
	blanks int
	// clearance is the least indentation of a block that leaves them alone.
	clearance int
}

func (e *editor) linesBelow(line int) (below linesBelow) {
	for ; line < len(e.Source); line = e.NextLine(line) {
		depth := len(e.Indent(line))
		if !e.EndsLine(line) {
			if e.IsComment(line, "#") {
				below.clearance = max(below.clearance, depth+1)
			}
			break
		}
		below.blanks, below.clearance = below.blanks+1, max(below.clearance, depth)
	}
	return below
}

// blockEnd describes a block scalar that ends where a splice does.
type blockEnd struct {
	indent int  // of its lines
	column int  // where a comment is safe
	keeps  bool // blank lines below it would join its value
	shared int  // how many of those it counts on
	ended  bool // its value needs the last line end
	// unended is the header of a block that ended the source without a line end.
	unended text.Span
}

// markBlocks notes the ends of the source's blocks. Call it before any edit, so
// that each mark sorts ahead of what is inserted there.
func (e *editor) markBlocks(blocks []*node) {
	for _, n := range blocks {
		e.blockEnds[len(e.Splices)] = e.endOf(n)
		e.Insert(e.NextLine(n.End), "")
	}
}

// endOf describes a block scalar of the source.
func (e *editor) endOf(n *node) *blockEnd {
	header := n.header(e.Source)
	end := &blockEnd{indent: n.indent, keeps: strings.Contains(e.Slice(header), "+"), ended: strings.HasSuffix(n.data.Text, "\n")}
	end.column = min(len(e.Indent(n.Start)), n.indent-1)
	if e.Unended && e.NextLine(n.End) == len(e.Source) {
		end.unended = header
	}
	return end
}

// guardBlocks mends what the edits have put below each block.
func (e *editor) guardBlocks() {
	if len(e.blockEnds) == 0 {
		return
	}
	order, copied := e.Order(), 0
	for k, i := range order {
		splice, end := e.Splices[i], e.blockEnds[i]
		// The mark of a block that was replaced or removed follows that splice at once.
		marked := splice.Text != "" || splice.Start > copied
		copied = max(copied, splice.End)
		if end != nil && marked {
			e.guard(end, copied, order[k+1:])
		}
	}
}

func (e *editor) guard(end *blockEnd, line int, later []int) {
	blanks, followed := 0, false
	for {
		for len(later) > 0 && e.Splices[later[0]].Start <= line && e.Splices[later[0]].Text == "" {
			line, later = max(line, e.Splices[later[0]].End), later[1:]
		}
		inserted := len(later) > 0 && e.Splices[later[0]].Start <= line
		if inserted || line >= len(e.Source) || !e.EndsLine(line) {
			followed = inserted || line < len(e.Source)
			if end.keeps && blanks < end.shared {
				e.insertFirst(line, later, strings.Repeat("\n", end.shared-blanks))
			}
			if !inserted && e.IsComment(line, "#") && e.wouldJoin(end, line, 0) {
				e.Replace(text.Span{Start: line, End: e.SkipBlanks(line)}, strings.Repeat(" ", end.column))
			}
			break
		}
		if end.keeps && blanks >= end.shared {
			e.Delete(text.Span{Start: line, End: e.NextLine(line)})
		} else {
			blanks++
			if e.wouldJoin(end, line, 1) {
				e.Delete(text.Span{Start: line, End: e.SkipBlanks(line)})
			}
		}
		line = e.NextLine(line)
	}
	if !followed && end.ended && (blanks == 0 || end.keeps) && end.unended.End == 0 {
		e.Unended = false
	}
	if followed && end.unended.End > 0 {
		e.closeBlock(end)
	}
}

// wouldJoin reports whether the line's indentation, less slack, reaches into the block.
func (e *editor) wouldJoin(end *blockEnd, line, slack int) bool {
	indent := e.Indent(line)
	return len(indent)-slack >= end.indent || strings.Contains(indent, "\t")
}

// insertFirst adds lines at line, ahead of anything else that is inserted there.
func (e *editor) insertFirst(line int, later []int, lines string) {
	if len(later) > 0 && e.Splices[later[0]].Start <= line {
		e.Splices[later[0]].Text = lines + e.Splices[later[0]].Text
	} else {
		e.Insert(line, lines)
	}
}

// closeBlock keeps the value of a block that gains a line end it did not have.
func (e *editor) closeBlock(end *blockEnd) {
	last := e.PreviousLine(len(e.Source))
	if end.keeps && end.ended {
		e.Delete(text.Span{Start: last, End: len(e.Source)})
	} else if !end.ended {
		e.Replace(end.unended, strings.NewReplacer("+", "", "-", "").Replace(e.Slice(end.unended))+"-")
	}
}
