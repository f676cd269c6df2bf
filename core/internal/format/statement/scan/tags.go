package scan

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// Tags is the [Grammar] with a statement a line, in which a block stands between <Name arguments> and </Name>.
// A last backslash joins the next line to any line, even a comment.
type Tags struct {
	// Name is what errors call the language.
	Name string
	// HoldsCode reports a block in another language, given its keyword in lower case.
	HoldsCode func(keyword string) bool
}

func (Tags) Punctuation() Punctuation {
	return Punctuation{Marks: "#", HeaderStart: "<", HeaderEnd: ">", Closer: "</*>"}
}

func (g Tags) Scan(source text.Source) ([]Statement, error) {
	s := tagScanner{g, Cursor{Source: source, Language: g.Name}}
	found, closer := s.body(0)
	if closer.text != "" {
		s.Fail(closer.Start, "this tag closes no block")
	}
	return found, s.Err
}

type tagScanner struct {
	Tags
	Cursor
}

// joinedLine is a line with those that are joined to it, less outer blanks. Its text has spaces for the joins.
type joinedLine struct {
	text.Span
	text string
	// isOpen marks a last backslash with no text to join.
	isOpen bool
}

func (l joinedLine) firstWord() string {
	if end := strings.IndexAny(l.text, " \t"); end >= 0 {
		return l.text[:end]
	}
	return l.text
}

func (l joinedLine) closes(keyword string) bool {
	return strings.EqualFold(l.firstWord(), "</"+keyword+">")
}

// next returns the next line with text. At the end it has none.
func (s *tagScanner) next() (line joinedLine) {
	if !s.SkipSpace() {
		return line
	}
	start, end := s.Offset, s.LineEnd(s.Offset)
	for s.At(end-1) == '\\' && !s.EndsLine(s.NextLine(end)) {
		end = s.LineEnd(s.NextLine(end))
	}
	s.Offset = end
	s.Count()
	line.Span, line.isOpen = text.Span{Start: start, End: s.BackBlanks(end)}, s.At(end-1) == '\\'
	line.text = BlankJoins(s.Slice(line.Span))
	return line
}

// body reads statements up to a closing tag, which it returns too, or up to the end.
func (s *tagScanner) body(depth int) (found []Statement, closer joinedLine) {
	for {
		line := s.next()
		statement := Statement{Span: line.Span, Open: line.isOpen}
		switch name := line.Start + len(line.firstWord()); {
		case line.text == "" || strings.HasPrefix(line.text, "</"):
			return found, line
		case line.text[0] == '#':
		case line.text[0] == '<':
			statement = s.block(line, depth)
		case name == line.Start:
			statement.Kind = Unreadable
		default:
			value := line.Start + text.Source(line.text).SkipBlanks(name-line.Start)
			statement.Kind, statement.Name, statement.Value = Setting, text.Span{Start: line.Start, End: name}, text.Span{Start: value, End: line.End}
		}
		found = append(found, statement)
	}
}

func (s *tagScanner) block(line joinedLine, depth int) Statement {
	end, keyword := strings.LastIndexByte(line.text, '>'), strings.TrimSuffix(line.firstWord()[1:], ">")
	if end < 0 || keyword == "" {
		s.Fail(line.Start, "this tag lacks its name or its >")
		return Statement{Kind: Unreadable, Span: line.Span}
	}
	header := Statement{
		Kind: Block, Span: text.Span{Start: line.Start, End: line.Start + end + 1},
		Name: text.Span{Start: line.Start + 1, End: line.Start + text.Source(line.text).BackBlanks(end)}, Body: &Body{},
	}
	if s.LineEnd(header.End) < line.End { // Apache skips what follows a tag, on the lines that are joined to it too
		header.End = line.End
	}
	s.enter(&header, depth)
	var closer joinedLine
	isCode := s.HoldsCode(strings.ToLower(keyword))
	if !isCode {
		header.Body.Statements, closer = s.body(depth + 1)
	}
	for isCode && !s.AtEnd() && !closer.closes(keyword) {
		closer = s.next()
	}
	switch {
	case closer.text == "" || isCode && !closer.closes(keyword):
		s.Fail(header.Start, "this block lacks its closing tag")
	case !closer.closes(keyword):
		s.Fail(closer.Start, "this tag does not close the block that is open here")
	case isCode:
		return Statement{Kind: Code, Span: text.Span{Start: header.Start, End: closer.End}}
	}
	header.Body.Closer = closer.Span
	return header
}
