package xml

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Locate(_ int, path tree.Path) int {
	element := 0
	for i, step := range path {
		name, isKey := step.(string)
		if !isKey {
			continue
		}
		for a := range d.attributes(element) {
			if attributeMark+d.source.Slice(a.name) == name {
				return a.name.Start
			}
		}
		repeat := 0
		if i+1 < len(path) {
			repeat, _ = path[i+1].(int)
		}
		named := slices.DeleteFunc(slices.Collect(d.inside(element)), func(i int) bool { return !d.parts[i].isElement() || d.name(i) != name })
		if repeat >= len(named) {
			break
		}
		element = named[repeat]
	}
	return d.parts[element].Start
}

// walk visits the parts inside one that touch the spans. The path is that of an element, or of the one around any other part.
// It has an index after each name, as [format.Folded] asks.
func (d *document) walk(parent int, path tree.Path, near text.Spans, visit func(i int, path tree.Path)) {
	seen := map[string]int{}
	for i := range d.inside(parent) {
		p := &d.parts[i]
		if !p.isElement() {
			if near.Touch(p.Span) {
				visit(i, path)
			}
			continue
		}
		name, repeat := d.name(i), 0
		if d.parts[parent].data.Get(name).Kind == tree.List {
			repeat = seen[name]
			seen[name]++
		}
		if near.Touch(p.Span) {
			inner := append(path, name, repeat) //nolint:gocritic // the steps are valid only during the visit
			visit(i, inner)
			d.walk(i, inner, near, visit)
		}
	}
}

func (d *document) Inert(near text.Spans) (found []format.Inert) {
	if !slices.ContainsFunc(d.parts, func(p part) bool { return !p.isElement() && near.Touch(p.Span) }) {
		return nil
	}
	d.walk(0, nil, near, func(i int, path tree.Path) {
		if !d.parts[i].isElement() {
			found = append(found, format.Inert{Span: d.parts[i].Span, Path: slices.Clone(path)})
		}
	})
	return found
}

func (d *document) Statements(near text.Spans, visit func(format.Statement)) {
	add := func(span text.Span, nameEnd int, path tree.Path, tie format.Tie) {
		if near.Touch(span) {
			visit(format.Statement{Span: span, NameEnd: nameEnd, Room: d.source.Spaced(span), Path: path, Tie: tie})
		}
	}
	d.walk(0, nil, near, func(i int, path tree.Path) {
		p := &d.parts[i]
		if !p.isElement() {
			if d.isComment(i) { // it may move with an element, and its words are counted
				add(p.Span, 0, nil, format.Free)
			}
			return
		}
		add(p.Span, 0, path, format.Own)
		for a := range d.attributes(i) {
			add(a.span(), a.name.End, append(path, attributeMark+d.source.Slice(a.name)), format.Own)
		}
		switch {
		case p.closesItself():
			add(d.tagRest(i), 0, nil, format.Free)
		case textOf(p.data) != nil:
			for _, stretch := range d.stretches(i) {
				add(stretch, 0, append(path, textKey), format.Own)
			}
		case !hasChildren(p.data):
			add(p.content, 0, nil, format.Free)
		}
	})
}
