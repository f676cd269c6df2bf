package toml

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// survey finds the comments, and refuses deep nesting before the library spends time and memory on it.
func (p *parser) survey() (comments []text.Span, err error) {
	for at, depth, dots := 0, 0, 0; at < len(p.Source); at++ {
		switch p.Source[at] {
		case '=', ',', '\n':
			dots = 0
		case '.':
			if dots++; dots > tree.MaxDepth {
				return nil, fault.TooDeep(p.Line(at))
			}
		case '[', '{':
			if depth++; depth > tree.MaxDepth {
				return nil, fault.TooDeep(p.Line(at))
			}
		case ']', '}':
			depth--
		case '#':
			end := p.LineEnd(at)
			comments, at = append(comments, text.Span{Start: at, End: p.BackBlanks(end)}), end-1
		case '"', '\'':
			at = p.stringEnd(at) - 1
		}
	}
	return comments, nil
}

func (p *parser) stringEnd(start int) int {
	quote, closer := p.At(start), string(p.Source[start:start+1])
	if long := strings.Repeat(closer, 3); p.HasAt(start, long) {
		closer = long
	}
	for at := start + len(closer); at < len(p.Source); at++ {
		if c := p.Source[at]; c == '\\' && quote == '"' {
			at++
		} else if c == quote && p.HasAt(at, closer) && (len(closer) == 1 || p.At(at+3) != quote) {
			return at + len(closer)
		}
	}
	return len(p.Source)
}

// explain describes the library's error in words that cannot hold a value.
func (p *parser) explain(err error) error {
	failure, ok := errors.AsType[*unstable.ParserError](err)
	if !ok {
		return fault.Syntax(0, "TOML", "it cannot be read")
	}
	problem := "a value is malformed, or a string lacks its quotes"
	for _, known := range [][2]string{
		{"escape", "a string holds a bad escape; double the backslash, or use single quotes"},
		{"key", "a key is malformed, or lacks its ="},
		{"string", "a string is not closed, or holds a control character"},
		{"array", "an array lacks a comma or its ]"},
		{"inline table", "an inline table lacks a comma or its }"},
		{"newline", "text follows a value or a header on its line"},
		{"comment", "a comment holds a control character"},
		{"]", "a header lacks its ]"},
	} {
		if strings.Contains(strings.ReplaceAll(failure.Message, "keyword", ""), known[0]) {
			problem = known[1]
			break
		}
	}
	offset := len(p.Source)
	if len(failure.Highlight) > 0 {
		offset = int(p.library.Range(failure.Highlight).Offset)
	}
	return fault.Syntax(p.Line(min(offset, len(p.Source)-1)), "TOML", problem)
}
