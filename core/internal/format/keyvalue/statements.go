package keyvalue

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Statements(near text.Spans, visit func(format.Statement)) {
	places := map[*tree.Node]int{}
	for i := range d.lines {
		line := &d.lines[i]
		if line.Kind != Entry && line.Kind != Header || !near.Touch(line.Span) {
			continue
		}
		s := format.Statement{Span: line.Span, NameEnd: line.Name.End}
		if line.Kind == Header {
			// A heading takes the blank lines in and around its part along.
			p := d.partOf(i)
			body := text.Span{Start: line.Start, End: d.source.LineEnd(max(line.End, d.lines[p.end-1].End))}
			s.NameEnd, s.Room = line.End, d.source.WithSpace(text.Spans{body})[0]
			if d.root.Get(p.section.ID) != nil && p.section.ID != format.Preamble {
				s.Path = tree.Path{p.section.ID, p.section.repeat}
			}
		} else {
			s.Path = d.pathOf(i, places)
		}
		// What follows it on its line goes with it: a comment, a semicolon, or text that the program skips.
		s.End = d.source.LineEnd(s.End)
		if i+1 < len(d.lines) && d.lines[i+1].Start >= line.End {
			s.End = min(s.End, d.lines[i+1].Start)
		}
		visit(s)
	}
}
