package json

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Locate(_ int, path tree.Path) int {
	span := d.rootSpan()
	offset := span.Start
	for _, step := range path {
		if c := d.strict.At(span.Start); c != '[' && c != '{' {
			break
		}
		members := d.members(span, 0)
		i := len(members) - 1
		for i >= 0 && d.step(members, i) != step {
			i--
		}
		if i < 0 {
			break
		}
		span, offset = members[i].value, members[i].key.Start
	}
	return offset
}

// step returns the key or index that leads to a member.
func (d *document) step(members []member, i int) any {
	if key := members[i].key; key.Start < key.End {
		return unquote(d.strict.Slice(key))
	}
	return i
}

// comments finds the comments near some spans, as the places where the strict text differs.
type comments struct {
	*document
	near  text.Spans
	found []format.Inert
	at    int
}

func (d *document) Inert(near text.Spans) []format.Inert {
	if !d.commented {
		return nil
	}
	c := comments{document: d, near: near}
	root := d.rootSpan()
	c.value(root, d.root, nil)
	c.gap(len(d.source), nil)
	return c.found
}

// gap notes the comments that start before end.
func (c *comments) gap(end int, path tree.Path) {
	for ; c.at < end; c.at++ {
		if c.source[c.at] != '/' || c.strict[c.at] == '/' {
			continue
		}
		span := text.Span{Start: c.at, End: commentEnd(c.source, c.at)}
		c.at = span.End - 1
		if span.End = c.source.BackBlanks(span.End); c.near.Touch(span) {
			c.found = append(c.found, format.Inert{Span: span, Path: slices.Clone(path)})
		}
	}
}

func (c *comments) value(span text.Span, data *tree.Node, path tree.Path) {
	if data.IsScalar() || !c.near.Touch(span) {
		c.gap(span.End, path)
		return
	}
	members := c.members(span, data.Len())
	last := map[any]int{} // of duplicate keys
	for i := 0; data.Kind == tree.Map && len(members) > data.Len() && i < len(members); i++ {
		last[c.step(members, i)] = i
	}
	for i, m := range members {
		c.gap(m.key.Start, path)
		end := c.besideEnd(m.value.End)
		if !c.near.Touch(text.Span{Start: m.key.Start, End: end}) {
			c.at = end
			continue
		}
		step := c.step(members, i)
		if key, isKey := step.(string); !isKey {
			c.value(m.value, data.Items[i], append(path, step))
		} else if last[step] <= i {
			c.value(m.value, data.Get(key), append(path, step))
		}
		c.gap(end, append(path, step))
	}
	c.gap(span.End, path)
}

// besideEnd returns the end of the comments that start on the line where a value ends.
func (c *comments) besideEnd(offset int) int {
	for {
		next := c.source.SkipBlanks(offset)
		if c.source.At(next) == ',' {
			offset = next + 1
		} else if end := commentEnd(c.source, next); end > next {
			offset = end
		} else {
			return offset
		}
	}
}
