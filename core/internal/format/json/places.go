package json

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/format/nested"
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

func (d *document) Inert(near text.Spans) []format.Inert {
	return nested.Inert(d, d.comments, near, d.besideEnd)
}

func (d *document) Statements(near text.Spans, visit func(format.Statement)) {
	root := d.rootSpan()
	visit(format.Statement{Span: root, NameEnd: root.Start})
	d.visitMembers(root, d.root, nil, near, visit)
}

// visitMembers visits the statements inside the value at span.
func (d *document) visitMembers(span text.Span, data *tree.Node, path tree.Path, near text.Spans, visit func(format.Statement)) {
	if data.IsScalar() || !near.Touch(span) {
		return
	}
	members := d.members(span, data.Len())
	last := map[any]int{} // of duplicate keys
	for i := 0; data.Kind == tree.Map && len(members) > data.Len() && i < len(members); i++ {
		last[d.step(members, i)] = i
	}
	list := flow.List{Span: span, Member: func(i int) text.Span { return members[i].span() }}
	for i, m := range members {
		if !near.Touch(text.Span{Start: m.key.Start, End: d.besideEnd(m.value.End)}) {
			continue
		}
		step := d.step(members, i)
		inner := path.With(step)
		visit(format.Statement{Span: m.span(), NameEnd: m.key.End, Room: list.Room(i, len(members)), Path: inner})
		if key, isKey := step.(string); !isKey {
			d.visitMembers(m.value, data.Items[i], inner, near, visit)
		} else if last[step] <= i {
			d.visitMembers(m.value, data.Get(key), inner, near, visit)
		}
	}
}

// besideEnd returns the end of the comments that start on the line where a value ends.
func (d *document) besideEnd(offset int) int {
	for {
		next := d.source.SkipBlanks(offset)
		if d.source.At(next) == ',' {
			offset = next + 1
		} else if end := commentEnd(d.source, next); end > next {
			offset = end
		} else {
			return offset
		}
	}
}
