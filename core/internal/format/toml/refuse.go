package toml

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/inlay-config/inlay/core/internal/fault"
)

// explain describes the library's error in words that cannot hold a value.
// What it was shown starts at the offset shift.
func (p *parser) explain(library *unstable.Parser, shift int) error {
	failure, ok := errors.AsType[*unstable.ParserError](library.Error())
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
		offset = shift + int(library.Range(failure.Highlight).Offset)
	}
	return fault.Syntax(p.Line(min(offset, len(p.Source)-1)), "TOML", problem)
}
