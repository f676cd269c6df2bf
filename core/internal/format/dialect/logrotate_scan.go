package dialect

import (
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// logrotateGrammar has keywords, several of which may share a line, and blocks that paths name.
type logrotateGrammar struct{}

func (logrotateGrammar) Punctuation() scan.Punctuation {
	return scan.Punctuation{Marks: "#", HeaderEnd: " {", Closer: "}"}
}

func (logrotateGrammar) Scan(source text.Source) ([]scan.Statement, error) {
	s := logrotateScanner{scan.Cursor{Source: source, Language: "logrotate's configuration"}}
	found := s.body(true)
	if !s.AtEnd() {
		s.Fail(s.Offset, "this } closes no block")
	}
	return found, s.Err
}

type logrotateScanner struct{ scan.Cursor }

// body reads statements up to a closing brace or the end.
func (s *logrotateScanner) body(isTop bool) (found []scan.Statement) {
	for s.SkipSpace() && s.At(s.Offset) != '}' {
		start, name := s.Offset, keywordEnd(s.Source, s.Offset)
		switch next := s.At(name); {
		case s.At(start) == '#':
			if comment := s.restOfLine(scan.Comment); s.StartsLine(start) { // one beside a statement is that one's
				found = append(found, comment)
			}
		case name > start && (name == len(s.Source) || next == '=' || text.IsBlank(next) || text.IsBreak(next)) && (!isTop || !s.opensBlock()):
			found = append(found, s.setting(name))
		case isTop && (name == start || s.opensBlock()):
			found = append(found, s.block())
		default:
			stray := s.restOfLine(scan.Unreadable)
			stray.Name = text.Span{Start: start, End: name}
			found = append(found, stray)
		}
		s.Count()
	}
	return found
}

// keywordEnd passes letters alone.
func keywordEnd(source text.Source, at int) int {
	for isLetter(source.At(at)) {
		at++
	}
	return at
}

// opensBlock reports a line that starts as a keyword does and ends as a header, as one with a placeholder may.
func (s *logrotateScanner) opensBlock() bool {
	return s.StartsLine(s.Offset) && s.At(s.BackBlanks(s.LineEnd(s.Offset))-1) == '{' &&
		!takesValue(s.Slice(text.Span{Start: s.Offset, End: keywordEnd(s.Source, s.Offset)}))
}

func (s *logrotateScanner) restOfLine(kind scan.Kind) scan.Statement {
	start := s.Offset
	s.Offset = s.LineEnd(start)
	return scan.Statement{Kind: kind, Span: text.Span{Start: start, End: s.BackBlanks(s.Offset)}}
}

func (s *logrotateScanner) setting(nameEnd int) scan.Statement {
	name, value := text.Span{Start: s.Offset, End: nameEnd}, text.Span{Start: nameEnd, End: nameEnd}
	switch keyword, next := s.Slice(name), s.SkipBlanks(nameEnd); {
	case isScript(keyword):
		value = text.Span{Start: s.LineEnd(next), End: scriptEnd(s.Source, s.NextLine(next))}
		if value.End < 0 {
			s.Fail(name.Start, "this script lacks its endscript")
			return scan.Statement{Kind: scan.Unreadable, Span: name}
		}
	case !takesNoValue(keyword) && !s.EndsLine(next):
		if s.At(next) == '=' {
			next = s.SkipBlanks(next + 1)
		}
		value = text.Span{Start: next, End: endBefore(s.Source, next, s.LineEnd(next))}
	}
	s.Offset = value.End
	return scan.Statement{Kind: scan.Setting, Span: text.Span{Start: name.Start, End: value.End}, Name: name, Value: value}
}

// scriptEnd returns the offset after the first endscript that starts a line, or -1.
func scriptEnd(source text.Source, line int) int {
	for ; line < len(source); line = source.NextLine(line) {
		start := source.SkipBlanks(line)
		if end := keywordEnd(source, start); source[start:end] == "endscript" {
			return end
		}
	}
	return -1
}

func (s *logrotateScanner) block() scan.Statement {
	start := s.Offset
	paths := pathsOf(string(s.Source[start:]))
	if len(paths) > 0 {
		s.Offset += paths[len(paths)-1].End
	}
	header := scan.Statement{Kind: scan.Block, Name: text.Span{Start: start, End: s.Offset}}
	for s.SkipSpace() && s.At(s.Offset) == '#' {
		s.Offset = s.LineEnd(s.Offset)
	}
	if len(paths) == 0 || s.At(s.Offset) != '{' {
		s.Fail(start, "a block needs its paths, and then a {")
		return scan.Statement{Kind: scan.Unreadable, Span: header.Name}
	}
	s.Offset++
	header.Span = text.Span{Start: start, End: s.Offset}
	header.Body = &scan.Body{Statements: s.body(false)}
	if s.AtEnd() {
		s.Fail(start, "this block lacks its }")
		return header
	}
	s.Offset++
	header.Body.Closer = text.Span{Start: s.Offset - 1, End: s.Offset}
	return header
}

// pathsOf returns the words of a header, up to a brace and less its comments.
func pathsOf(header string) (paths []text.Span) {
	c := scan.Cursor{Source: text.Source(header)}
	for c.SkipSpace() && header[c.Offset] != '{' && header[c.Offset] != '}' {
		start := c.Offset
		if header[start] == '#' {
			c.Offset = c.LineEnd(start)
			continue
		}
		if isQuote(header[start]) {
			c.Offset += 1 + upTo(header[start+1:], header[start:start+1]+"{}\r\n")
		}
		c.Offset += upTo(header[c.Offset:], " \t\r\n{}")
		paths = append(paths, text.Span{Start: start, End: c.Offset})
	}
	return paths
}
