package yaml

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Locate(document int, path tree.Path) int {
	n := d.roots[document]
	offset := n.Start
	for _, step := range path {
		m, found := d.member(n, step)
		if !found {
			break
		}
		n, offset = m.value, m.start
	}
	return offset
}

func (d *document) member(n *node, step any) (member, bool) {
	if index, isIndex := step.(int); isIndex && index < len(n.members) {
		return n.members[index], true
	}
	for _, m := range slices.Backward(n.members) {
		if m.key != nil && m.name(d.source) == step {
			return m, true
		}
	}
	return member{}, false
}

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
	for i, m := range n.members {
		c.gap(m.start)
		end := c.commentEnd(m.value.End)
		if !c.near.Touch(text.Span{Start: m.start, End: end}) {
			c.at = end
			continue
		}
		c.member(n, i, named && !m.isMerge())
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

func (c *comments) member(parent *node, i int, named bool) {
	m, depth := parent.members[i], len(c.path)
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
