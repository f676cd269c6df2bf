package statement

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// paths finds the way to each statement's value in the data.
type paths struct {
	*document
	// indexes holds the place of a line among those of its key.
	indexes map[*tree.Node]int
}

// of leads to the scope around a statement that has no value of its own.
func (p paths) of(s site) tree.Path {
	switch {
	case s.hasInner():
		return s.inner().scope.path()
	case s.Kind != scan.Setting:
		return s.piece.scope.path()
	}
	id := p.keyOf(s).ID
	if _, known := p.indexes[s.value()]; !known {
		for i, line := range s.piece.scope.data.Get(id).Items {
			p.indexes[line] = i
		}
	}
	return append(s.piece.scope.path(), id, p.indexes[s.value()])
}

func (d *document) Statements(near text.Spans, visit func(format.Statement)) {
	if d.Rules.NeedsLastNewline {
		visit(format.Statement{Span: text.Span{Start: len(strings.TrimRight(string(d.source), "\r\n")), End: len(d.source)}, Tie: format.Slack})
	}
	paths := paths{d, map[*tree.Node]int{}}
	for s := range d.near(near) {
		if s.Kind != scan.Setting && !s.hasInner() || !near.Touch(s.Whole()) {
			continue
		}
		found := format.Statement{Span: s.Whole(), NameEnd: s.Name.End, Path: paths.of(s)}
		if !s.piece.isRow() {
			found.End = d.reach(s)
		} else if gap := d.source.SkipBlanks(s.piece.statements[max(s.index-1, 0)].End); s.index > 0 && d.source.At(gap) == '\\' {
			found.Start = gap // the backslash that joins a cell to its row goes with it
		}
		if s.Kind == scan.Block {
			found.NameEnd = s.End
		} else if s.Kind == scan.Setting && s.value().Tag != "" { // its keyword is a part of its value
			found.NameEnd = s.Start
		}
		if s.Kind == scan.Block && !d.HasClosers() { // a section takes the blank lines in and around it along
			found.Room = d.source.Spaced(text.Span{Start: s.Start, End: s.Body.Closer.Start})
		}
		if s.Kind == scan.Block && d.HasClosers() && !d.source.StartsLine(s.Body.Closer.Start) { // which may move down for a new line
			visit(format.Statement{Span: text.Span{Start: s.Body.Closer.Start, End: s.Body.Closer.Start}, Tie: format.Free})
		}
		visit(found)
	}
}

// reach returns the end of what goes with a statement on its line: a comment, a semicolon, or text that the program skips.
func (d *document) reach(s site) int {
	end := s.Whole().End
	next := s.piece.statements[s.index+1:]
	if s.Kind == scan.Block && !d.HasClosers() {
		next = s.Body.Statements
	}
	switch {
	case d.source.IsComment(end, d.Marks):
	case len(next) > 0 && next[0].Start >= end:
		return min(d.source.LineEnd(end), next[0].Start)
	case s.piece.isClosed():
		return min(d.source.LineEnd(end), s.piece.end)
	}
	return d.source.LineEnd(end)
}

func (d *document) Inert(near text.Spans) (found []format.Inert) {
	paths := paths{d, map[*tree.Node]int{}}
	var last site // that is no comment
	for s := range d.near(near) {
		inert, owner := format.Inert{Span: s.Span}, s
		switch {
		case s.Kind != scan.Comment:
			last = s
		case last.Statement != nil && (s.Start < last.End || last.piece == s.piece && s.Start == d.source.SkipBlanks(last.End)):
			owner = last
		case s.index > 0 && !d.source.StartsLine(s.Start):
			owner = s.piece.site(s.index - 1)
		}
		if s.Kind != scan.Comment && !holdsNoData(s) {
			// Only a grammar with terminators gives the comment beside a statement as one of its own.
			if d.Terminator != "" || s.piece.isRow() || !d.source.IsComment(s.End, d.Marks) {
				continue
			}
			inert.Span = text.Span{Start: d.source.SkipBlanks(s.End), End: d.source.BackBlanks(d.source.LineEnd(s.End))}
		}
		if !near.Touch(inert.Span) {
			continue
		}
		// An include or code outlives the section that it stands in.
		if s.Kind != scan.Include && s.Kind != scan.Code || s.piece.isClosed() {
			inert.Path = paths.of(owner)
		}
		found = append(found, inert)
	}
	return found
}
