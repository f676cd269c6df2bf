package yaml

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// keepComments gives the comments of a << entry that goes lines of their own.
// They speak of the map, which stays.
func (e *editor) keepComments(n *node, i int) {
	merge := n.members[i]
	if !n.isBlockCollection() && !e.StartsLine(merge.start) {
		return
	}
	e.putAbove(merge.start, e.commentsIn(n, i))
}

// commentsIn returns the comments in and beside a member.
func (e *editor) commentsIn(n *node, i int) []format.Inert {
	w := walk{Source: e.Source, near: everywhere, at: n.members[i].start}
	w.member(n, i, false)
	return w.comments
}

// commentsAbove returns the comment lines that lead straight into a member of a block collection.
func (e *editor) commentsAbove(at site, i int) text.Span {
	n := at.value
	line := e.LineStart(n.members[i].start)
	start := e.Above(line, "#")
	switch before := max(at.mark, n.anchor.End, n.tag.End); {
	case i > 0:
		start = max(start, e.lineAfter(n, i-1))
	case before > 0:
		start = max(start, e.NextLine(before))
	}
	return text.Span{Start: min(start, line), End: line}
}

// commentsOut reports whether a member that goes is to become a comment, and counts it as done.
func (e *editor) commentsOut(m member, want *tree.Node) bool {
	isWanted := e.retired[m.value.data]
	if m.key != nil {
		isWanted = !m.isMerge() && format.CommentsOut(want, m.name(e.Source))
	}
	if isWanted {
		e.commentedOut[m.value.data] = true
	}
	return isWanted
}

// commentOut turns a member of a block collection into comments.
func (e *editor) commentOut(n *node, m member) {
	span := text.Span{Start: m.start, End: e.LineEnd(m.value.End)}
	if m.value.lastValue().form == block { // this also replaces the mark of its end
		span.End = e.NextLine(span.End)
	}
	e.CommentOut(span, n.indent)
}

// keepOwnComments keeps the comments of a collection that is emptied, but for those of its members.
func (e *editor) keepOwnComments(n *node) {
	if n.isBlockCollection() && !e.StartsLine(n.Start) { // all its lines go
		w := walk{Source: e.Source, near: everywhere, at: n.Start}
		w.node(n, true)
		e.putAbove(n.Start, slices.DeleteFunc(w.comments, func(found format.Inert) bool { return len(found.Path) > 0 }))
		return
	}
	for i, m := range n.members {
		if m.isMerge() {
			e.keepComments(n, i)
		}
	}
}

// keepPairComments moves the comments inside a pair in brackets ahead of it, as it is written anew.
func (e *editor) keepPairComments(n *node) {
	if n.form != flowPair {
		return
	}
	w := walk{Source: e.Source, near: everywhere, at: n.Start}
	w.node(n, false)
	for _, comment := range w.comments {
		if comment.Start < n.End {
			e.Insert(n.Start, " "+e.Slice(comment.Span)+"\n"+e.Indent(n.Start)+" ")
		}
	}
}

func (e *editor) putAbove(offset int, found []format.Inert) {
	for _, comment := range found {
		e.Insert(e.LineStart(offset), e.Indent(offset)+e.Slice(comment.Span)+"\n")
	}
}
