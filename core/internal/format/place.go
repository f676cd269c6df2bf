package format

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// allowance is where an edit may change the text. The name of a key that stays is
// never part of it, and so no such key can move.
type allowance struct {
	// changed is the source's text for what changes or goes.
	changed text.Spans
	// commentOut is the part of that which may become comments, and the part which must.
	commentOut [must + 1]text.Spans
	// added is the result's new statements and comments.
	added text.Spans
	// Only spacing may change in these: around the changed, around the added,
	// and the result's [Slack].
	oldRooms, newRooms, slack text.Spans
}

// spacing is what stands between statements.
const spacing = " \t\r\n,"

// isInPlace reports whether a splice lies within what changed, or else only adds
// whole statements and mends the spacing around those that come and go.
func (e *edit) isInPlace(replaced, written text.Span, a allowance) bool {
	if a.changed.Hold(replaced) {
		return true
	}
	deleted, inserted := e.source.Outside(replaced, a.changed), e.result.Outside(written, a.added)
	if strings.Trim(deleted+inserted, spacing) != "" {
		return false
	}
	return a.oldRooms.Hold(replaced) || deleted == "" && a.newRooms.Hold(written) || a.slack.Hold(written)
}

// allowance takes the comments of the edited lines, before and after.
func (e *edit) allowance(had, has []Inert) (a allowance) {
	e.before.Statements(e.source.WithSpace(e.replaced), func(s Statement) { e.allowOld(&a, s) })
	for _, inert := range had {
		if fate := e.of(inert.Document, inert.Path); len(inert.Path) > 0 && (fate.isRewritten() || fate.relocated) {
			a.changed = append(a.changed, padded(e.source, inert.Span))
		}
	}
	written := text.Union(slices.Clone(e.written))
	allowNew := func(s Statement) {
		// A new value may end in blank lines that were there before.
		length := len(strings.TrimRight(e.result.Slice(s.Span), " \t\r\n"))
		if written.Hold(text.Span{Start: s.Start, End: s.Start + length}) {
			a.added, a.newRooms = append(a.added, padded(e.result, s.Span)), append(a.newRooms, s.Room)
		}
		if s.Tie == Slack {
			a.slack = append(a.slack, s.Span)
		}
	}
	e.after.Statements(e.result.WithSpace(e.written), allowNew)
	for _, inert := range has {
		// It may lead into a section, and so have the blank line above it.
		allowNew(Statement{Span: inert.Span, Room: e.result.Spaced(text.Span{Start: inert.Start, End: inert.Start})})
	}
	// The file ends as it did, so an edit of its last lines reaches the line ends above them.
	last := lastOf(text.Union(slices.Clone(e.replaced)))
	if last.End == len(e.source) && strings.Trim(e.source.Slice(last)+e.result.Slice(lastOf(written)), " \t\r\n") != "" {
		a.oldRooms = append(a.oldRooms, last)
	}
	return allowance{
		changed: text.Union(a.changed), commentOut: a.commentOut, added: text.Union(a.added),
		oldRooms: text.Union(append(a.oldRooms, a.changed...)), newRooms: text.Union(append(a.newRooms, a.added...)), slack: text.Union(a.slack),
	}
}

// allowOld allows as much of a statement of the source as its fate asks for.
func (e *edit) allowOld(a *allowance, s Statement) {
	fate := e.of(s.Document, s.Path)
	switch {
	case s.Tie == Slack:
		return
	case fate.relocated && e.source.StartsLine(s.Start):
		s.Start = e.source.Above(e.source.LineStart(s.Start), commentMarks)
		a.oldRooms = append(a.oldRooms, e.source.Spaced(text.Span{Start: s.Start, End: s.Start}))
	case s.Tie == Free || fate.want == nil || fate.displaced:
	case fate.isRewritten() || s.Tie == Whole && fate.old != fate.want:
		if s.NameEnd > s.Start {
			s.Start, s.Room = s.NameEnd, text.Span{}
		}
	default:
		return
	}
	a.changed, a.oldRooms = append(a.changed, padded(e.source, s.Span)), append(a.oldRooms, s.Room)
	if fate.want == nil && fate.commentOut != mustNot {
		a.commentOut[fate.commentOut] = append(a.commentOut[fate.commentOut], s.Span)
	}
}

// padded adds the blanks around a span, and the line end if that comes next.
func padded(source text.Source, span text.Span) text.Span {
	span = text.Span{Start: source.BackBlanks(span.Start), End: source.SkipBlanks(span.End)}
	if source.EndsLine(span.End) {
		span.End = source.NextLine(span.End)
	}
	return span
}

func lastOf(spans text.Spans) text.Span {
	if len(spans) == 0 {
		return text.Span{}
	}
	return spans[len(spans)-1]
}
