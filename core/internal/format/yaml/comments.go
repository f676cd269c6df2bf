package yaml

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// comments finds comments in what lies between the tokens.
type comments struct {
	text.Source
	near  text.Spans
	found []format.Inert
	// document and path are the place that the search has reached, and at the offset.
	document int
	path     tree.Path
	at       int
}

func (d *document) Inert(near text.Spans) []format.Inert {
	c := comments{Source: d.source, near: near}
	for i, root := range d.roots {
		c.document = i
		c.node(root, true)
		c.gap(d.extent(i).End)
	}
	return c.found
}

// gap notes the comments that start before end, which holds no token's text.
func (c *comments) gap(end int) {
	for c.at < end {
		skip := strings.IndexByte(c.Slice(text.Span{Start: c.at, End: end}), '#')
		if skip < 0 {
			c.at = end
			return
		}
		start := c.at + skip
		c.at = c.LineEnd(start)
		if span := (text.Span{Start: start, End: c.BackBlanks(c.at)}); c.near.Touch(span) {
			c.found = append(c.found, format.Inert{Span: span, Document: c.document, Path: slices.Clone(c.path)})
		}
	}
}

func (c *comments) token(span text.Span) {
	c.gap(span.Start)
	c.at = max(c.at, span.End)
}

// node passes a value. Its members have paths of their own only if it is named,
// as a key, a << entry and a duplicate that another overrules are not.
func (c *comments) node(n *node, named bool) {
	if n.tag.End > 0 { // a verbatim one may hold a #
		c.token(n.tag)
	}
	if n.form == block {
		c.gap(c.LineEnd(n.Start))
	}
	if n.form <= alias {
		c.token(n.Span)
		return
	}
	if c.gap(n.Start); !c.near.Touch(n.Span) {
		c.at = n.End
		return
	}
	for i := range n.length() {
		span := n.memberSpan(i)
		c.gap(span.Start)
		span.End = c.commentEnd(span.End)
		if !c.near.Touch(span) || !strings.Contains(c.Slice(span), "#") {
			c.at = span.End
			continue
		}
		m := n.member(i)
		c.member(n, m, i, named && !m.isMerge())
	}
	c.gap(n.End)
}

// commentEnd returns the end of the comment beside a member that ends at offset, or offset.
func (c *comments) commentEnd(offset int) int {
	next := c.SkipBlanks(offset)
	if c.At(next) == ',' {
		next = c.SkipBlanks(next + 1)
	}
	if c.At(next) == '#' {
		return c.LineEnd(next)
	}
	return offset
}

func (c *comments) member(parent *node, m member, i int, named bool) {
	depth := len(c.path)
	switch {
	case m.key == nil && named:
		c.path = append(c.path, i)
	case named:
		key := m.name(c.Source)
		c.path, named = append(c.path, key), parent.data.Get(key) == m.value.data
	}
	if m.key != nil {
		c.node(m.key, false)
	}
	c.node(m.value, named)
	c.gap(c.commentEnd(m.value.End))
	c.path = c.path[:depth]
}

// keepComments gives the comments of a << entry that goes lines of their own.
// They speak of the map, which stays.
func (e *editor) keepComments(n *node, merge member) {
	if !n.isBlockCollection() && !e.StartsLine(merge.start) {
		return
	}
	c := e.commentsFrom(merge.start)
	c.member(n, merge, 0, false)
	e.putAbove(merge.start, c.found)
}

// keepOwnComments keeps the comments of a collection that is emptied, but for those of its members.
func (e *editor) keepOwnComments(n *node) {
	if n.isBlockCollection() && !e.StartsLine(n.Start) { // all its lines go
		c := e.commentsFrom(n.Start)
		c.node(n, true)
		e.putAbove(n.Start, slices.DeleteFunc(c.found, func(found format.Inert) bool { return len(found.Path) > 0 }))
		return
	}
	for _, m := range n.members {
		if m.isMerge() {
			e.keepComments(n, m)
		}
	}
}

// keepPairComments moves the comments inside a pair in brackets ahead of it, as it is written anew.
func (e *editor) keepPairComments(n *node) {
	if n.form != flowPair {
		return
	}
	c := e.commentsFrom(n.Start)
	c.node(n, false)
	for _, comment := range c.found {
		if comment.Start < n.End {
			e.Insert(n.Start, " "+e.Slice(comment.Span)+"\n"+e.Indent(n.Start)+" ")
		}
	}
}

func (e *editor) commentsFrom(offset int) comments {
	return comments{Source: e.Source, near: text.Spans{{End: len(e.Source)}}, at: offset}
}

func (e *editor) putAbove(offset int, found []format.Inert) {
	for _, comment := range found {
		e.Insert(e.LineStart(offset), e.Indent(offset)+e.Slice(comment.Span)+"\n")
	}
}
