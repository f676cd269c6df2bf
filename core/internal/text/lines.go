// Package text finds lines in a source and splices changes into it.
package text

import (
	"regexp"
	"strings"
	"sync"
)

// Span is a range of bytes, End excluded.
type Span struct{ Start, End int }

// Source is the text of a document. LF, CRLF and CR each end a line.
type Source string

// Slice returns the text in span.
func (s Source) Slice(span Span) string { return string(s[span.Start:span.End]) }

// At returns the byte at offset, or 0 outside the source.
func (s Source) At(offset int) byte {
	if offset < 0 || offset >= len(s) {
		return 0
	}
	return s[offset]
}

// HasAt reports whether the source holds prefix at offset.
func (s Source) HasAt(offset int, prefix string) bool {
	return strings.HasPrefix(string(s[offset:]), prefix)
}

// IsBreak reports whether c ends a line.
func IsBreak(c byte) bool { return c == '\n' || c == '\r' }

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// LineStart returns where the line that holds offset starts.
func (s Source) LineStart(offset int) int {
	for offset > 0 && !IsBreak(s[offset-1]) {
		offset--
	}
	return offset
}

// LineEnd returns where the line that holds offset ends, before its line end.
func (s Source) LineEnd(offset int) int {
	for offset < len(s) && !IsBreak(s[offset]) {
		offset++
	}
	return offset
}

// NextLine returns where the line after the one that holds offset starts.
func (s Source) NextLine(offset int) int {
	end := s.LineEnd(offset)
	if s.HasAt(end, "\r\n") {
		return end + 2
	}
	return min(end+1, len(s))
}

// PreviousLine returns where the line before the one that starts at start begins.
func (s Source) PreviousLine(start int) int {
	if start >= 2 && s.HasAt(start-2, "\r\n") {
		start--
	}
	return s.LineStart(max(start-1, 0))
}

// Lines returns the whole lines that span touches, with the last line end.
func (s Source) Lines(span Span) Span { return Span{s.LineStart(span.Start), s.NextLine(span.End)} }

// SkipBlanks returns the first offset from this one on that is no space or tab.
func (s Source) SkipBlanks(offset int) int {
	for IsBlank(s.At(offset)) {
		offset++
	}
	return offset
}

// BackBlanks returns where the spaces and tabs before offset start.
func (s Source) BackBlanks(offset int) int {
	for IsBlank(s.At(offset - 1)) {
		offset--
	}
	return offset
}

// StartsLine reports whether only indentation stands before offset on its line.
func (s Source) StartsLine(offset int) bool {
	start := s.BackBlanks(offset)
	return start == 0 || IsBreak(s[start-1])
}

// EndsLine reports whether only spaces and tabs follow offset on its line.
func (s Source) EndsLine(offset int) bool {
	end := s.SkipBlanks(offset)
	return end >= len(s) || IsBreak(s[end])
}

// Indent returns the indentation of the line that holds offset.
func (s Source) Indent(offset int) string {
	start := s.LineStart(offset)
	return string(s[start:s.SkipBlanks(start)])
}

// Line returns the number of the line that holds offset, counted from 1.
func (s Source) Line(offset int) int {
	before := string(s[:min(offset, len(s))])
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

// lineBreak returns the line end in use at offset: that of the line above for
// the start of a line, otherwise that of its own.
func (s Source) lineBreak(offset int) string {
	at := offset - 1
	if !IsBreak(s.At(at)) {
		if at = s.LineEnd(offset); at == len(s) {
			at = s.LineStart(offset) - 1
		}
	}
	switch {
	case s.At(at) == '\r' && s.At(at+1) == '\n', s.At(at) == '\n' && s.At(at-1) == '\r':
		return "\r\n"
	case s.At(at) == '\r':
		return "\r"
	}
	return "\n"
}

// Squeeze returns a delimiter such as "   = " with at most one blank on each
// side: those that line up one key are of no use to another.
func Squeeze(delimiter string) string {
	start := len(delimiter) - len(strings.TrimLeft(delimiter, " \t"))
	end := len(strings.TrimRight(delimiter, " \t"))
	return delimiter[max(start-1, 0):min(end+1, len(delimiter))]
}

// Lazily keeps a pattern out of the start-up of runs that never need it.
func Lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
