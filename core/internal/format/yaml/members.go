package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editBlock adds and removes the members of a block collection.
func (e *editor) editBlock(at site, steps []tree.Step) {
	n := at.value
	first := n.members[0]
	// afterDash is set while a collection that starts on the line of a dash still needs a member there.
	afterDash := !e.StartsLine(first.start)
	line, leading := e.LineStart(first.start), true
	// The comments that a document starts with stay first, unless an item is put before theirs.
	if at.parent != nil || steps[0].Value != nil && steps[0].Value.Relocated {
		line = e.commentsAbove(at, 0).Start
	}
	if afterDash && steps[0].Old == 0 && steps[0].Value == nil {
		steps, afterDash = e.removeLeading(n, steps)
		line, leading = e.lineAfter(n, max(steps[0].Old-1, 0)), false
	}
	for i, step := range steps {
		switch {
		case step.Old == tree.None && afterDash:
			lines, tail := e.newMember(at, step, linesBelow{})
			if leading {
				e.Insert(first.start, strings.TrimLeft(lines, " ")+strings.Repeat(" ", n.indent))
				continue
			}
			e.put(text.Span{Start: first.start, End: e.NextLine(first.value.End)}, strings.TrimLeft(lines, " "), tail)
			afterDash = false
		case step.Old == tree.None:
			var below linesBelow
			if i+1 == len(steps) || steps[i+1].Old != tree.None {
				below = e.linesBelow(line)
			}
			lines, tail := e.newMember(at, step, below)
			e.put(text.Span{Start: line, End: line}, lines, tail)
		default:
			if step.Value == nil {
				e.Delete(e.Lines(n.members[step.Old].span()))
			}
			afterDash, leading = false, false
			if i+1 < len(steps) && steps[i+1].Old == tree.None {
				line = e.lineAfter(n, step.Old)
			}
		}
	}
}

// removeLeading removes the first members of a collection that starts after a dash. It
// returns the steps that are left, and whether a new member is to take that line.
func (e *editor) removeLeading(n *node, steps []tree.Step) ([]tree.Step, bool) {
	gone, commented := 0, false
	for ; steps[gone].Value == nil; gone++ {
		if gone+1 < len(n.members) {
			between := text.Span{Start: e.NextLine(n.members[gone].value.End), End: n.members[gone+1].start}
			commented = commented || strings.Contains(e.Slice(between), "#")
		}
	}
	first, next := n.members[0], steps[gone]
	switch {
	case next.Old == tree.None:
		for _, m := range n.members[1:gone] {
			e.Delete(e.Lines(m.span()))
		}
		return steps[gone:], true
	case commented:
		e.Replace(text.Span{Start: e.BackBlanks(first.start), End: e.NextLine(first.value.End)}, "\n")
		return steps[1:], false
	}
	e.Delete(text.Span{Start: first.start, End: n.members[next.Old].start})
	return steps[gone:], false
}

// lineAfter returns the line below a member and the deeper comments that follow it.
func (e *editor) lineAfter(n *node, i int) int {
	line := e.NextLine(n.members[i].value.End)
	for e.IsComment(line, "#") && len(e.Indent(line)) > n.indent {
		line = e.NextLine(line)
	}
	return line
}

func (e *editor) newMember(at site, step tree.Step, below linesBelow) (string, *blockEnd) {
	n := at.value
	w := writer{speller: e.speller, layout: at.layout, below: below}
	if step.IsRelocation() {
		w.out.Add(e.Copy(e.commentsAbove(at, step.Moved)))
	}
	copies := step.Moved != tree.None && e.movable(n, step)
	if step.IsRelocation() && !copies { // it is written anew, below its comments
		for _, comment := range e.commentsIn(n, step.Moved) {
			w.pad(n.indent)
			w.out.Add(e.Slice(comment.Span), "\n")
		}
	}
	w.pad(n.indent)
	switch {
	case copies:
		moved := n.members[step.Moved]
		w.out.Add(e.Copy(text.Span{Start: moved.start, End: e.NextLine(moved.value.End)}))
		if last := moved.value.lastValue(); last.form == block {
			w.tail = e.endOf(last)
		}
	case n.form == blockList:
		w.item(step.Value, n.indent, true)
	default:
		w.entry(step.Entry, n.indent, true)
	}
	return w.out.String(), w.tail
}

// movable reports whether the text of an item of list may be copied to another place.
// One with an anchor, an alias or a last block scalar is copied only if it is relocated.
func (e *editor) movable(list *node, step tree.Step) bool {
	n := list.member(step.Moved).value
	last := n.lastValue()
	if !step.IsRelocation() {
		return !n.linked && last.form != block
	}
	same := last.form != block || e.endOf(last).unended.End == 0
	n.eachLinked(func(use *node) {
		if use.form == alias && use.target.Start < n.Start {
			same = same && use.target.Start < list.Start && tree.Equal(e.anchors[use.target], use.data)
		}
	})
	return same
}
