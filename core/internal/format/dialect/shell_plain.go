package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
)

// A plain line is empty, a comment, or one assignment with nothing to expand and at most a comment after it.

func (s *shellScanner) takePlainLines() {
	for s.goesOn() {
		line, next := s.plainLine(s.done)
		if next < 0 {
			return
		}
		if line.End > line.Start {
			s.lines = append(s.lines, line)
		}
		s.done = next
	}
}

// plainLineFollows moves on to the next line if the statement just noted ends its own, and that one is plain.
func (s *shellScanner) plainLineFollows() bool {
	at := s.afterLine(s.done)
	if at < 0 {
		return false
	}
	if _, next := s.plainLine(at); next < 0 {
		return false
	}
	s.done = at
	return true
}

// plainLine returns the line at an offset and where the next starts, which is -1 if it is not plain.
func (s *shellScanner) plainLine(at int) (line keyvalue.Line, next int) {
	start := s.SkipBlanks(at)
	if s.At(start) == '#' || s.EndsLine(start) {
		return keyvalue.Line{Span: text.Span{Start: start, End: s.BackBlanks(s.LineEnd(start))}}, s.afterLine(at)
	}
	name := start
	if s.HasAt(start, "export ") {
		name += len("export ")
	}
	sign := name + span(string(s.Source[name:]), "_")
	if sign == name || isDigit(s.At(name)) || s.At(sign) != '=' {
		return line, -1
	}
	end := plainValueEnd(s.Source, sign+1)
	if end < 0 || s.At(end) == '#' {
		return line, -1
	}
	return keyvalue.Line{
		Kind: keyvalue.Entry, Span: text.Span{Start: start, End: end},
		Name: text.Span{Start: start, End: sign}, Value: text.Span{Start: sign + 1, End: end},
	}, s.afterLine(end)
}

func plainValueEnd(source text.Source, start int) int {
	rest, quote := string(source[start:]), source.At(start)
	if quote != '"' && quote != '\'' {
		return start + span(rest, "_./:,@%+=-")
	}
	end := closingQuote(rest, 0, false)
	if end < 0 || quote == '"' && strings.ContainsAny(rest[:end], "\\$`") {
		return -1
	}
	return start + end + 1
}

// afterLine returns where the next line starts if no more than a comment follows an offset, and else -1.
func (s *shellScanner) afterLine(at int) int {
	if at = s.SkipBlanks(at); s.At(at) == '#' {
		at = s.LineEnd(at)
		if s.At(at-1) == '\\' {
			return -1
		}
	}
	if at < len(s.Source) && s.At(at) != '\n' && !s.HasAt(at, "\r\n") {
		return -1
	}
	return s.NextLine(at)
}
