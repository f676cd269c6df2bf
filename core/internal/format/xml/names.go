package xml

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/text"
)

// The characters beyond ASCII that may start a name, and those that may only go on with one.
var (
	nameStarts = [][2]rune{
		{0xC0, 0xD6}, {0xD8, 0xF6}, {0xF8, 0x2FF}, {0x370, 0x37D}, {0x37F, 0x1FFF}, {0x200C, 0x200D},
		{0x2070, 0x218F}, {0x2C00, 0x2FEF}, {0x3001, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF},
	}
	nameMarks = [][2]rune{{0xB7, 0xB7}, {0x300, 0x36F}, {0x203F, 0x2040}}
)

func among(ranges [][2]rune, r rune) bool {
	for _, span := range ranges {
		if span[0] <= r && r <= span[1] {
			return true
		}
	}
	return false
}

// nameEnd returns the end of the name at start, or start if there is none.
func nameEnd(source text.Source, start int) int {
	at := start
	for at < len(source) {
		switch c := source[at]; {
		case 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == ':' || at > start && ('0' <= c && c <= '9' || c == '-' || c == '.'):
			at++
		case c < utf8.RuneSelf:
			return at
		default:
			r, size := utf8.DecodeRuneInString(string(source[at:]))
			if !among(nameStarts, r) && (at == start || !among(nameMarks, r)) {
				return at
			}
			at += size
		}
	}
	return at
}

func isName(s string) bool { return s != "" && nameEnd(text.Source(s), 0) == len(s) }

func (d *document) checkName(name string) error {
	switch {
	case name == "$raw":
		return errors.New(`$raw takes a string, and stands alone in its map; beside attributes, put it under "#text"`)
	case !isName(name) || (!isASCII(name) || strings.Contains(name, ":")) && !d.admits("<"+name+"/>", nil):
		return errors.New("XML has no such name; start it with a letter or _, and go on with letters, digits, dots, dashes or _")
	case d.encoding != "" && !isASCII(name):
		return fmt.Errorf("the file is declared as %s, in which only ASCII names can be written; convert it to UTF-8, and declare that", d.encoding)
	}
	return nil
}

// attribute is one in a start tag. Its value has the quotes.
type attribute struct{ name, value text.Span }

func (a attribute) span() text.Span { return text.Span{Start: a.name.Start, End: a.value.End} }

// attributeAt reads the white space at an offset, and the attribute after it.
func attributeAt(source text.Source, at int) (a attribute, found bool) {
	a.name.Start = skipSpace(source, at)
	if a.name.End = nameEnd(source, a.name.Start); a.name.Start == at || a.name.End == a.name.Start {
		return a, false
	}
	equals := skipSpace(source, a.name.End)
	if source.At(equals) != '=' {
		return a, false
	}
	a.value.Start = skipSpace(source, equals+1)
	quote := source.At(a.value.Start)
	if quote != '"' && quote != '\'' {
		return a, false
	}
	at = a.value.Start + 1
	for at < len(source) && source[at] != quote && source[at] != '<' {
		at++
	}
	a.value.End = at + 1
	return a, source.At(at) == quote
}
