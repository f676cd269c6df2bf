package keyvalue

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// MaxLines is the most logical lines that a file may have. A scanner may stop once it has more.
const MaxLines = tree.MaxNodes / 2

// Kind is what a line is to its program.
type Kind uint8

// The kinds.
const (
	Comment Kind = iota
	Header
	Entry
	// Include reads in another file, and is no key.
	Include
	// Code is for the program to run.
	Code
	// Unreadable is a line that the program skips or refuses.
	Unreadable
	// Fatal is a line after which nothing can be read.
	Fatal
)

// Line is one logical line. It may span several of the source, or share one.
type Line struct {
	// Span leaves out the indentation, and a comment at the end.
	text.Span
	// Name is that of a section or a key. An unreadable line has one if it seems to set a key.
	Name text.Span
	// Value is an entry's value, or its first piece. For a bare key it is empty, at the name's end.
	Value text.Span
	// more stands apart since few lines have any.
	more *[]text.Span
	Kind Kind
	// Open marks an entry that would take in a line put below it.
	Open bool
	// Tied marks an entry that cannot be taken out of its statement.
	Tied bool
}

// More returns the continuation lines, where their indentation is no part of the value.
// For code, it returns the names that are assigned.
func (l *Line) More() []text.Span {
	if l.more == nil {
		return nil
	}
	return *l.more
}

// AddMore adds to what [Line.More] returns.
func (l *Line) AddMore(span text.Span) {
	if l.more == nil {
		l.more = new([]text.Span)
	}
	*l.more = append(*l.more, span)
}

func (l *Line) isBare() bool { return l.Value.Start == l.Name.End }

// Grammar is how a program cuts its file into lines.
type Grammar struct {
	// Marks open a comment line.
	Marks string
	// Cut returns what a trimmed line is, where its name ends and where its value
	// starts. A bare key has both at its end.
	Cut func(line string) (kind Kind, name, value int)

	// The rest are optional.

	// Brackets returns the offset of the bracket that closes a [header], or -1.
	// With Inline, an entry may follow it on its line.
	Brackets func(line string) int
	Inline   bool
	// End returns where the value that starts at an offset ends, or -1 for a quote
	// that is never closed. By default it is the end of the line, less blanks.
	End func(source text.Source, name string, start int) int
	// Continues reports whether a line asks for the next one. With Verbatim, that
	// is taken even if it looks like a comment, and keeps its last blanks.
	Continues func(line string) bool
	Verbatim  bool
	// Deeper makes a line that is indented deeper than a key continue its value.
	Deeper bool
	// Statements stands in for all of the above but Marks, where lines are not the unit.
	Statements func(source text.Source) []Line
}

// scanner gathers the lines of one source.
type scanner struct {
	*Grammar
	text.Source
	lines []Line
	// last is the index of the entry that a line may continue, or -1, and depth is its indentation.
	last, depth int
	continued   bool
}

func (g *Grammar) scan(source text.Source) []Line {
	if g.Statements != nil {
		return g.Statements(source)
	}
	s := scanner{Grammar: g, Source: source, last: -1}
	s.lines = make([]Line, 0, min(strings.Count(string(source), "\n"), len(source)/16)+1)
	for at := 0; at < len(source) && len(s.lines) <= MaxLines; {
		at = s.NextLine(s.line(at))
	}
	return s.lines
}

// line reads the line that starts at an offset, and returns an offset on the last one that it took.
func (s *scanner) line(at int) int {
	start, end := s.SkipBlanks(at), s.LineEnd(at)
	span := text.Span{Start: start, End: max(start, s.BackBlanks(end))}
	deeper := s.Deeper && s.last >= 0 && start-at > s.depth
	switch {
	case start == end:
		s.continued = false
	case s.IsComment(start, s.Marks) && (!s.continued || !s.Verbatim):
		s.lines = append(s.lines, Line{Kind: Comment, Span: span})
	case s.continued || deeper && !s.isInclude(span):
		if s.Verbatim {
			span.End = end
		}
		entry := &s.lines[s.last]
		entry.AddMore(span)
		entry.End = span.End
		s.noteContinuation(start, end)
	default:
		s.last, s.depth = -1, start-at
		return s.statement(span, end)
	}
	return end
}

func (s *scanner) isInclude(span text.Span) bool {
	kind, _, _ := s.Cut(s.Slice(span))
	return kind == Include
}

func (s *scanner) noteContinuation(start, end int) {
	s.continued = s.Continues != nil && s.Continues(s.Slice(text.Span{Start: start, End: end}))
	s.lines[s.last].Open = s.continued
}

func (s *scanner) statement(span text.Span, end int) int {
	if s.At(span.Start) == '[' && s.Brackets != nil {
		return s.header(span, end)
	}
	kind, name, value := s.Cut(s.Slice(span))
	line := Line{Kind: kind, Span: span, Name: text.Span{Start: span.Start, End: span.Start + name}}
	if kind == Header {
		line.End = line.Name.End
	}
	if kind != Entry {
		s.lines = append(s.lines, line)
		return end
	}
	line.Value = text.Span{Start: span.Start + value, End: span.End}
	if s.End != nil && !line.isBare() {
		line.Value.End = s.End(s.Source, s.Slice(line.Name), line.Value.Start)
	} else if line.isBare() {
		line.Value.End = line.Value.Start
	}
	if line.Value.End < 0 {
		line.Kind, line.Value = Unreadable, text.Span{}
		s.lines = append(s.lines, line)
		return end
	}
	line.End = line.Value.End
	s.lines, s.last = append(s.lines, line), len(s.lines)
	s.noteContinuation(span.Start, end)
	return max(line.End, end)
}

func (s *scanner) header(span text.Span, end int) int {
	closer := s.Brackets(s.Slice(span))
	if closer < 0 {
		s.lines = append(s.lines, Line{Kind: Fatal, Span: span})
		return end
	}
	name := text.Span{Start: span.Start + 1, End: span.Start + closer}
	s.lines = append(s.lines, Line{Kind: Header, Span: text.Span{Start: span.Start, End: name.End + 1}, Name: name})
	if rest := s.SkipBlanks(name.End + 1); s.Inline && rest < span.End && s.At(rest) != '[' && !s.IsComment(rest, s.Marks) {
		return s.statement(text.Span{Start: rest, End: span.End}, end)
	}
	return end
}
