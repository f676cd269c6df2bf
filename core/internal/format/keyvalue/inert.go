package keyvalue

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Inert(near text.Spans) (found []format.Inert) {
	places := map[*tree.Node]int{}
	next := 0 // the lines before it are done
	for _, span := range near {
		i := max(d.lineAt(span.Start), next)
		for ; i < len(d.lines) && d.lines[i].Start <= span.End; i++ {
			if inert, has := d.inertOn(i, places); has {
				found = append(found, inert)
			}
		}
		next = i
	}
	return found
}

// inertOn returns a line that is no setting, or the comment at the end of one that is.
func (d *document) inertOn(i int, places map[*tree.Node]int) (format.Inert, bool) {
	line, s := &d.lines[i], d.partOf(i).section
	inert := format.Inert{Span: line.Span}
	if s.ID != format.Preamble && d.root.Get(s.ID) != nil {
		inert.Path = tree.Path{s.ID, s.repeat}
	}
	switch line.Kind {
	case Include, Code:
		inert.Path = nil
	case Comment:
		if around := d.entryAround(i); around >= 0 {
			inert.Path = d.pathOf(around, places)
		}
	case Entry, Header:
		inert.Span = d.commentAfter(line)
		if line.Kind == Entry && inert.End > 0 {
			inert.Path = d.pathOf(i, places)
		}
	case Unreadable, Fatal:
	}
	return inert, inert.End > 0
}

// entryAround returns the index of the entry that a comment stands inside, or -1.
func (d *document) entryAround(comment int) int {
	if d.inside == nil {
		d.inside = map[int]int{}
		for i := range d.lines {
			for j := i + 1; j < len(d.lines) && d.lines[j].Start < d.lines[i].End; j++ {
				d.inside[j] = i
			}
		}
	}
	if entry, inside := d.inside[comment]; inside {
		return entry
	}
	return -1
}

// commentAfter returns the comment that ends a line, or an empty span.
func (d *document) commentAfter(line *Line) text.Span {
	if !d.source.IsComment(line.End, d.Marks) {
		return text.Span{}
	}
	return text.Span{Start: d.source.SkipBlanks(line.End), End: d.source.BackBlanks(d.source.LineEnd(line.End))}
}

// pathOf returns the path of an entry. Places remembers the index of each repeat.
func (d *document) pathOf(i int, places map[*tree.Node]int) tree.Path {
	s := d.partOf(i).section
	id := d.Key(s.ID, d.nameOf(&d.lines[i])).ID
	if _, known := places[d.values[i]]; !known {
		for place, line := range s.data.Get(id).Items {
			places[line] = place
		}
	}
	return tree.Path{s.ID, s.repeat, id, places[d.values[i]]}
}

func (d *document) Locate(_ int, path tree.Path) int {
	path = append(slices.Clip(path), nil, nil, nil, nil)
	id, _ := path[0].(string)
	repeat, _ := path[1].(int)
	key, _ := path[2].(string)
	place, _ := path[3].(int)
	repeats := d.root.Get(id)
	if repeats == nil || repeat >= len(repeats.Items) {
		return 0
	}
	if lines := repeats.Items[repeat].Get(key); lines != nil && place < len(lines.Items) {
		return d.lineOf(lines.Items[place]).Start
	}
	if header := d.lineOf(repeats.Items[repeat]); header != nil {
		return header.Start
	}
	return 0
}

// lineOf returns the entry that a value was read from, or the header of a section's data, or nil.
func (d *document) lineOf(n *tree.Node) *Line {
	if d.origins == nil {
		d.origins = make(map[*tree.Node]*Line, len(d.lines))
		for i, value := range d.values {
			if value != nil {
				d.origins[value] = &d.lines[i]
			}
		}
		for _, s := range d.sections {
			d.origins[s.data] = s.parts[0].header
		}
	}
	if n.Base != nil {
		n = n.Base
	}
	return d.origins[n]
}
