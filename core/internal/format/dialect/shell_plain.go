package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

// A plain line is empty, a comment, or one assignment that expands no more than variables, with at most a comment after it.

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

// worthARestart is how many plain lines save more than it costs to start the parser again.
const worthARestart = 8

// plainLinesFollow moves on to the next line if the statement just noted ends its own, and plain ones follow.
func (s *shellScanner) plainLinesFollow() bool {
	first := s.afterLine(s.done)
	at := first
	for count := 0; count < worthARestart && at >= 0; count++ {
		_, at = s.plainLine(at)
	}
	if at >= 0 {
		s.done = first
	}
	return at >= 0
}

// plainLine returns the line at an offset and where the next starts, which is -1 if it is not plain.
func (s *shellScanner) plainLine(at int) (line scan.Statement, next int) {
	start := s.SkipBlanks(at)
	if s.At(start) == '#' || s.EndsLine(start) {
		return scan.Statement{Span: text.Span{Start: start, End: s.BackBlanks(s.LineEnd(start))}}, s.afterLine(at)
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
	return scan.Statement{
		Kind: scan.Setting, Span: text.Span{Start: start, End: end},
		Name: text.Span{Start: start, End: sign}, Value: text.Span{Start: sign + 1, End: end},
	}, s.afterLine(end)
}

func plainValueEnd(source text.Source, start int) int {
	rest, quote := string(source[start:]), source.At(start)
	if quote != '"' && quote != '\'' {
		return start + span(rest, "_./:,@%+=-$")
	}
	end := separated.ClosingQuote(rest, 0, quote == '"')
	if end < 0 || quote == '"' && holdsCode(rest[:end]) {
		return -1
	}
	return start + end + 1
}

// holdsCode reports whether text in double quotes may hold more than escapes, $NAME and ${NAME}.
func holdsCode(quoted string) bool {
	for rest := range strings.SplitSeq(quoted[upTo(quoted, "$"):], "$") {
		if name, braced := strings.CutPrefix(rest, "{"); braced {
			if end := span(name, "_"); end == 0 || isDigit(name[0]) || text.Source(name).At(end) != '}' {
				return true
			}
		} else if rest != "" && strings.ContainsAny(rest[:1], "([\\") {
			return true
		}
	}
	return strings.Contains(quoted, "`")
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
