// Package flow edits members between brackets with commas between them: JSON's
// objects and arrays, YAML's flow collections, TOML's arrays and inline tables.
package flow

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// List is a bracketed list in the source.
type List struct {
	// Span includes the brackets.
	text.Span
	// Member returns the span of an old member.
	Member func(i int) text.Span
	// Gap follows a comma where the list shows no gap of its own.
	Gap string
	// Step indents the first member of a list that spans lines.
	Step string
	// Comment returns the end of the comment at an offset, or that offset.
	Comment func(offset int) int
	// NeedsSpace, if set, reports whether a member needs a space after it.
	NeedsSpace func(member int) bool
	// CommentsOut, if set, is asked whether a member that goes is to become a comment.
	// Only one that has its lines to itself can.
	CommentsOut func(member int) bool
	// Write returns a new member. If it gets a line of its own, indent is that line's.
	Write func(entry tree.Entry, ownLine bool, indent string) string
}

// HashComments is a [List.Comment] for comments that run from # to the line's end.
func HashComments(source text.Source) func(int) int {
	return func(offset int) int {
		if source.At(offset) == '#' {
			return source.LineEnd(offset)
		}
		return offset
	}
}

// Room returns what lies between the neighbours of one of count members.
func (l List) Room(i, count int) text.Span {
	room := text.Span{Start: l.Start + 1, End: l.End - 1}
	if i > 0 {
		room.Start = l.Member(i - 1).End
	}
	if i+1 < count {
		room.End = l.Member(i + 1).Start
	}
	return room
}

// slot is an old member with what surrounds it, and what becomes of it.
type slot struct {
	text.Span
	index   int // among the old members
	comma   int // tree.None if it has none
	after   int // the end of the member, or of its comma if that is on its line
	lineEnd int // the end of its line, if the member has that to itself; or 0
	kept    bool
	// commentOut and relocated tell how a member goes.
	commentOut, relocated bool
	before                []tree.Step // only the first slot has any
	behind                []tree.Step
}

// survives reports whether anything stands in the slot's own place afterwards.
func (s *slot) survives() bool { return s.kept || s.lineEnd == 0 && len(s.before)+len(s.behind) > 0 }

type editor struct {
	*text.Editor
	List
	slots []slot
}

// Edit adds and removes members as the steps say, which may be those of
// [tree.Changes]. Edit the members that stay first.
func (l List) Edit(e *text.Editor, steps []tree.Step) {
	remaining, altered := 0, false
	for _, step := range steps {
		altered = altered || step.Old == tree.None || step.Value == nil
		if step.Value != nil {
			remaining++
		}
	}
	if !altered {
		return
	}
	list := editor{Editor: e, List: l}
	if !slices.ContainsFunc(steps, func(step tree.Step) bool { return step.Old != tree.None }) {
		list.fill(steps)
		return
	}
	list.makeSlots(steps)
	if remaining == 0 && !list.keepsComment() {
		e.Delete(text.Span{Start: l.Start + 1, End: l.End - 1})
		return
	}
	list.apply(remaining)
}

// fill gives an empty list its first members.
func (e *editor) fill(steps []tree.Step) {
	closer := e.End - 1
	if !e.StartsLine(closer) {
		e.Insert(e.Start+1, e.inline(steps))
		return
	}
	for i, step := range steps {
		e.Insert(e.LineStart(closer), e.line(step, e.Indent(closer)+e.Step, i < len(steps)-1))
	}
}

func (e *editor) makeSlots(steps []tree.Step) {
	e.slots = make([]slot, 0, len(steps))
	for _, step := range steps {
		if step.Old == tree.None {
			continue
		}
		member := e.Member(step.Old)
		s := slot{Span: member, index: step.Old, comma: tree.None, after: member.End}
		next, sameLine := e.skip(member.End)
		if e.At(next) == ',' {
			s.comma = next
			if sameLine {
				s.after = next + 1
			}
		}
		if end := e.skipOnLine(s.after); e.StartsLine(member.Start) && e.EndsLine(end) && s.comma < s.after {
			s.lineEnd = e.LineEnd(end)
			s.commentOut = step.Value == nil && e.CommentsOut != nil && e.CommentsOut(step.Old)
		}
		e.slots = append(e.slots, s)
	}
	if first := e.slots[0]; len(e.slots) > 1 && e.SkipBlanks(first.after) == e.slots[1].Start {
		e.Gap = e.Slice(text.Span{Start: first.after, End: e.slots[1].Start})
	}
	waiting, next := &e.slots[0].before, 0
	for _, step := range steps {
		if step.Old == tree.None {
			*waiting = append(*waiting, step)
		} else {
			e.slots[next].kept, waiting = step.Value != nil, &e.slots[next].behind
			next++
		}
		if step.IsRelocation() {
			e.slotOf(step.Moved).relocated = true
		}
	}
}

func (e *editor) slotOf(member int) *slot {
	i, _ := slices.BinarySearchFunc(e.slots, member, func(s slot, index int) int { return s.index - index })
	return &e.slots[i]
}

// above returns the comment lines that lead straight into a member with a line of its own.
func (e *editor) above(s *slot) text.Span {
	previous, line := e.Start, e.LineStart(s.Start)
	if s.index > 0 {
		previous = e.slotOf(s.index - 1).End
	}
	return text.Span{Start: max(e.Above(line, "#/"), e.NextLine(previous)), End: line}
}

// skipOnLine passes the blanks and comments that start on the line at offset.
func (e *editor) skipOnLine(offset int) int {
	for {
		next := e.Comment(e.SkipBlanks(offset))
		if next == offset {
			return offset
		}
		offset = next
	}
}

// skip passes all white space and comments.
func (e *editor) skip(offset int) (next int, sameLine bool) {
	offset = e.skipOnLine(offset)
	for sameLine = true; text.IsBreak(e.At(offset)); sameLine = false {
		offset = e.skipOnLine(offset + 1)
	}
	return offset, sameLine
}

// keepsComment reports whether a comment would outlive the members.
func (e *editor) keepsComment() bool {
	from := e.Start + 1
	for _, s := range e.slots {
		if s.commentOut || !e.hasNoComment(from, s.Start) {
			return true
		}
		from = max(s.after, s.lineEnd)
	}
	return !e.hasNoComment(from, e.End-1)
}

func (e *editor) hasNoComment(start, end int) bool {
	return strings.Trim(e.Slice(text.Span{Start: start, End: end}), ", \t\r\n") == ""
}

func (e *editor) apply(remaining int) {
	trailing := e.slots[len(e.slots)-1].comma != tree.None
	// commaAfter counts members in, and reports whether a comma follows them.
	commaAfter := func(count int) bool {
		remaining -= count
		return remaining > 0 || trailing
	}
	followed := make([]bool, len(e.slots)) // by something on the same line
	for i := len(e.slots) - 2; i >= 0; i-- {
		next := &e.slots[i+1]
		followed[i] = e.SkipBlanks(e.slots[i].after) == next.Start && (next.survives() || followed[i+1])
	}
	for i := range e.slots {
		s := &e.slots[i]
		touched := s.comma == tree.None || remaining == 1 || s.lineEnd == 0 && len(s.behind) > 0
		if s.kept && touched && e.NeedsSpace != nil && e.NeedsSpace(s.index) {
			e.Insert(s.End, " ")
		}
		switch {
		case s.lineEnd > 0:
			e.applyLines(s, commaAfter)
		case s.survives():
			e.applyInline(s, commaAfter)
		default:
			e.removeInline(i, followed[i])
		}
	}
}

func (e *editor) applyLines(s *slot, commaAfter func(int) bool) {
	at := e.LineStart(s.Start)
	if slices.ContainsFunc(s.before, func(step tree.Step) bool { return step.Value.Relocated }) {
		at = e.above(s).Start
	}
	for _, step := range s.before {
		e.Insert(at, e.line(step, e.Indent(s.Start), commaAfter(1)))
	}
	own := text.Span{Start: s.Start, End: s.lineEnd}
	switch {
	case s.kept:
		e.setComma(s, commaAfter(1))
	case s.commentOut:
		e.CommentOut(own, len(e.Indent(s.Start)))
	case s.relocated:
		e.Delete(text.Span{Start: e.above(s).Start, End: e.NextLine(s.lineEnd)})
	default:
		e.Delete(e.Lines(own))
	}
	for _, step := range s.behind {
		e.Insert(e.NextLine(s.lineEnd), e.line(step, e.Indent(s.Start), commaAfter(1)))
	}
}

// applyInline lets the new members share the slot, and its comma.
func (e *editor) applyInline(s *slot, commaAfter func(int) bool) {
	count := len(s.before) + len(s.behind)
	if !s.kept {
		e.Replace(s.Span, e.inline(append(s.before, s.behind...)))
		e.setComma(s, commaAfter(count))
		return
	}
	if len(s.before) > 0 {
		e.Insert(s.Start, e.inline(s.before)+","+e.Gap)
	}
	if len(s.behind) > 0 {
		e.Insert(s.End, ","+e.Gap+e.inline(s.behind))
	}
	e.setComma(s, commaAfter(count+1))
}

func (e *editor) removeInline(i int, followed bool) {
	s := &e.slots[i]
	gone := text.Span{Start: s.Start, End: s.after}
	previous := e.Start + 1
	if i > 0 {
		previous = max(e.slots[i-1].after, e.slots[i-1].comma+1)
	}
	switch {
	case followed:
		gone.End = e.SkipBlanks(gone.End)
	case e.hasNoComment(previous, s.Start) && (i == 0 || e.slots[i-1].lineEnd == 0):
		gone.Start = previous
	default:
		gone.Start = e.BackBlanks(gone.Start)
	}
	e.Delete(gone)
	e.setComma(s, false)
}

func (e *editor) setComma(s *slot, wanted bool) {
	if wanted && s.comma == tree.None {
		e.Insert(s.End, ",")
	} else if !wanted && s.comma != tree.None {
		e.Delete(text.Span{Start: s.comma, End: s.comma + 1})
	}
}

func (e *editor) inline(steps []tree.Step) string {
	var out budget.Builder
	for i, step := range steps {
		if i > 0 {
			out.Add(",", e.Gap)
		}
		out.Add(e.leadingComments(step), e.member(step, false, ""))
	}
	return out.String()
}

// leadingComments returns the comments of a relocated item that is to share a line. They go before it.
func (e *editor) leadingComments(step tree.Step) string {
	above, beside := e.commentsOf(step)
	if !step.IsRelocation() || strings.TrimSpace(above+beside) == "" {
		return ""
	}
	indent := e.Indent(e.Member(step.Moved).Start)
	if beside = strings.TrimSpace(beside); beside != "" {
		above += indent + beside + "\n"
	}
	return "\n" + above + indent
}

// commentsOf returns the lines above and the text beside that go along with a moved item.
func (e *editor) commentsOf(step tree.Step) (above, beside string) {
	if step.Moved == tree.None || e.slotOf(step.Moved).lineEnd == 0 {
		return "", ""
	}
	from := e.slotOf(step.Moved)
	if from.relocated {
		above = e.Copy(e.above(from))
	}
	return above, e.Copy(text.Span{Start: from.after, End: from.lineEnd})
}

func (e *editor) line(step tree.Step, indent string, comma bool) string {
	above, beside := e.commentsOf(step)
	if comma {
		beside = "," + beside
	}
	return above + indent + e.member(step, true, indent) + beside + "\n"
}

func (e *editor) member(step tree.Step, ownLine bool, indent string) string {
	if step.IsRelocation() && e.NeedsSpace != nil && e.NeedsSpace(step.Moved) {
		return e.Copy(e.Member(step.Moved)) + " "
	}
	if step.Moved != tree.None {
		return e.Copy(e.Member(step.Moved))
	}
	return e.Write(step.Entry, ownLine, indent)
}
