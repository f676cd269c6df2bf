package json

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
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

// walk passes the members near some spans. It finds the comments as the places where the strict text differs.
type walk struct {
	*document
	near     text.Spans
	visit    func(format.Statement) // nil if only the comments are wanted
	comments []format.Inert
	at       int
}

func (d *document) Inert(near text.Spans) []format.Inert {
	if !d.commented {
		return nil
	}
	w := walk{document: d, near: near}
	w.value(d.rootSpan(), d.root, nil)
	w.gap(len(d.source), nil)
	return w.comments
}

func (d *document) Statements(near text.Spans, visit func(format.Statement)) {
	root := d.rootSpan()
	visit(format.Statement{Span: root, NameEnd: root.Start})
	w := walk{document: d, near: near, visit: visit}
	w.value(root, d.root, nil)
}

// gap notes the comments that start before end.
func (w *walk) gap(end int, path tree.Path) {
	for ; w.visit == nil && w.at < end; w.at++ {
		if w.source[w.at] != '/' || w.strict[w.at] == '/' {
			continue
		}
		span := text.Span{Start: w.at, End: commentEnd(w.source, w.at)}
		w.at = span.End - 1
		span.End = w.source.BackBlanks(span.End)
		if w.near.Touch(span) {
			w.comments = append(w.comments, format.Inert{Span: span, Path: slices.Clone(path)})
		}
	}
}

func (w *walk) value(span text.Span, data *tree.Node, path tree.Path) {
	if data.IsScalar() || !w.near.Touch(span) {
		w.gap(span.End, path)
		return
	}
	members := w.members(span, data.Len())
	last := map[any]int{} // of duplicate keys
	for i := 0; data.Kind == tree.Map && len(members) > data.Len() && i < len(members); i++ {
		last[w.step(members, i)] = i
	}
	list := flow.List{Span: span, Member: func(i int) text.Span { return members[i].span() }}
	for i, m := range members {
		w.gap(m.key.Start, path)
		end := w.besideEnd(m.value.End)
		if !w.near.Touch(text.Span{Start: m.key.Start, End: end}) {
			w.at = end
			continue
		}
		step := w.step(members, i)
		inner := path.With(step)
		if w.visit != nil {
			w.visit(format.Statement{Span: m.span(), NameEnd: m.key.End, Room: list.Room(i, len(members)), Path: inner})
		}
		if key, isKey := step.(string); !isKey {
			w.value(m.value, data.Items[i], inner)
		} else if last[step] <= i {
			w.value(m.value, data.Get(key), inner)
		}
		w.gap(end, inner)
	}
	w.gap(span.End, path)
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
