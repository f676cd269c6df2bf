package scan

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Lines is the [Grammar] with a statement a line, in which a block runs from its header up to the next.
type Lines struct {
	// Marks open a comment line.
	Marks string
	// Cut returns what a trimmed line is, where its name ends and where its value
	// starts. A bare key has both at its end.
	Cut func(line string) (kind Kind, name, value int)

	// The rest are optional.

	// Brackets returns the offset of the bracket that closes a [header], or -1.
	// With Inline, a setting may follow it on its line.
	Brackets func(line string) int
	Inline   bool
	// Language, if set, makes a broken header a fault of syntax, and is what that calls the text.
	Language string
	// End returns where the value that starts at an offset ends, or -1 for a quote
	// that is never closed. By default it is the end of the line, less blanks.
	End          func(source text.Source, name string, start int) int
	Continuation Continuation
	// NotComment reports a line that only looks like a comment.
	NotComment func(line string) bool
}

func (g Lines) Punctuation() Punctuation {
	p := Punctuation{Marks: g.Marks, Continuation: g.Continuation}
	if g.Brackets != nil {
		p.HeaderStart, p.HeaderEnd = "[", "]"
	}
	return p
}

func (g Lines) Scan(source text.Source) ([]Statement, error) {
	s := lineScanner{Lines: g, Source: source, last: -1, found: Room(source)}
	for at := 0; at < len(source); at = s.NextLine(s.line(at)) {
		if len(s.found) == MaxStatements && !s.EndsLine(at) {
			return nil, TooMany(source, at)
		}
	}
	return s.nested(), s.err
}

type lineScanner struct {
	Lines
	text.Source
	found   []Statement
	headers int
	err     error
	// last is the index of the setting that a line may continue, or -1, and depth is its indentation.
	last, depth int
	continued   bool
}

// nested gives each header the statements up to the next, and returns those that are left.
func (s *lineScanner) nested() []Statement {
	if s.headers == 0 {
		return s.found
	}
	first := slices.IndexFunc(s.found, func(found Statement) bool { return found.Kind == Block })
	top, bodies := make([]Statement, first+s.headers), make([]Body, s.headers)
	copy(top, s.found[:first])
	end, closer := len(s.found), len(s.Source)
	for i := end - 1; i >= first; i-- {
		if header := &s.found[i]; header.Kind == Block {
			s.headers--
			bodies[s.headers] = Body{Statements: s.found[i+1 : end], Closer: text.Span{Start: closer, End: closer}}
			header.Body = &bodies[s.headers]
			top[first+s.headers], end, closer = *header, i, header.Start
		}
	}
	return top
}

// line reads the line that starts at an offset, and returns an offset on the last one that it took.
func (s *lineScanner) line(at int) int {
	start, end := s.SkipBlanks(at), s.LineEnd(at)
	span := text.Span{Start: start, End: max(start, s.BackBlanks(end))}
	deeper := s.Continuation.Deeper && s.last >= 0 && start-at > s.depth
	switch {
	case start == end:
		s.continued = false
	case s.IsComment(start, s.Marks) && (s.NotComment == nil || !s.NotComment(s.Slice(span))) && (!s.continued || !s.Continuation.Verbatim):
		s.found = append(s.found, Statement{Kind: Comment, Span: span})
	case s.continued || deeper && !s.isInclude(span):
		if s.Continuation.Verbatim {
			span.End = end
		}
		setting := &s.found[s.last]
		setting.Body, setting.End = &Body{continued: append(setting.Continued(), span)}, span.End
		s.noteContinuation(start, end)
	default:
		s.last, s.depth = -1, start-at
		return s.statement(span, end)
	}
	return end
}

func (s *lineScanner) isInclude(span text.Span) bool {
	kind, _, _ := s.Cut(s.Slice(span))
	return kind == Include
}

func (s *lineScanner) noteContinuation(start, end int) {
	continues := s.Continuation.Continues
	s.continued = continues != nil && continues(s.Slice(text.Span{Start: start, End: end}))
	s.found[s.last].Open = s.continued
}

func (s *lineScanner) statement(span text.Span, end int) int {
	if s.At(span.Start) == '[' && s.Brackets != nil {
		return s.header(span, end)
	}
	kind, name, value := s.Cut(s.Slice(span))
	found := Statement{Kind: kind, Span: span, Name: text.Span{Start: span.Start, End: span.Start + name}}
	if kind == Setting {
		found.Value = s.value(found, span.Start+value)
	}
	switch {
	case kind == Block:
		found.End = found.Name.End
		s.headers++
	case found.Value.End < 0:
		found.Kind, found.Value = Unreadable, text.Span{}
	case kind == Setting:
		found.End, s.last = found.Value.End, len(s.found)
	}
	s.found = append(s.found, found)
	if found.Kind == Setting {
		s.noteContinuation(span.Start, end)
	}
	return max(found.End, end)
}

func (s *lineScanner) value(setting Statement, start int) text.Span {
	switch {
	case start == setting.Name.End && start > setting.Start:
		return text.Span{Start: start, End: start}
	case s.End != nil:
		return text.Span{Start: start, End: s.End(s.Source, s.Slice(setting.Name), start)}
	}
	return text.Span{Start: start, End: setting.End}
}

func (s *lineScanner) header(span text.Span, end int) int {
	closer := s.Brackets(s.Slice(span))
	if closer < 0 {
		if s.Language != "" && s.err == nil {
			s.err = fault.Syntax(s.Line(span.Start), s.Language, "a section's header lacks its ]")
		}
		s.found = append(s.found, Statement{Kind: Fatal, Span: span})
		return end
	}
	name := text.Span{Start: span.Start + 1, End: span.Start + closer}
	s.found = append(s.found, Statement{Kind: Block, Span: text.Span{Start: span.Start, End: name.End + 1}, Name: name})
	s.headers++
	if rest := s.SkipBlanks(name.End + 1); s.Inline && rest < span.End && s.At(rest) != '[' && !s.IsComment(rest, s.Marks) {
		return s.statement(text.Span{Start: rest, End: span.End}, end)
	}
	return end
}
