package yaml

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
)

// keepComments gives the comments of a << entry that goes lines of their own.
// They speak of the map, which stays.
func (e *editor) keepComments(n *node, i int) {
	merge := n.members[i]
	if !n.isBlockCollection() && !e.StartsLine(merge.start) {
		return
	}
	w := e.walkFrom(merge.start)
	w.member(n, i, false)
	e.putAbove(merge.start, w.comments)
}

// keepOwnComments keeps the comments of a collection that is emptied, but for those of its members.
func (e *editor) keepOwnComments(n *node) {
	if n.isBlockCollection() && !e.StartsLine(n.Start) { // all its lines go
		w := e.walkFrom(n.Start)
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
	w := e.walkFrom(n.Start)
	w.node(n, false)
	for _, comment := range w.comments {
		if comment.Start < n.End {
			e.Insert(n.Start, " "+e.Slice(comment.Span)+"\n"+e.Indent(n.Start)+" ")
		}
	}
}

func (e *editor) walkFrom(offset int) walk {
	return walk{Source: e.Source, near: text.Spans{{End: len(e.Source)}}, at: offset}
}

func (e *editor) putAbove(offset int, found []format.Inert) {
	for _, comment := range found {
		e.Insert(e.LineStart(offset), e.Indent(offset)+e.Slice(comment.Span)+"\n")
	}
}
