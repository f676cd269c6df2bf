package yaml

import (
	"strings"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
)

func (s *scanner) scalar(n *node, parsed *library.Node, indent int) {
	n.Start = s.next()
	switch {
	case parsed.Style&library.DoubleQuotedStyle != 0:
		s.expect('"')
		n.form, s.at = quoted, format.QuoteEnd(string(s.Source), n.Start)
	case parsed.Style&library.SingleQuotedStyle != 0:
		s.expect('\'')
		for n.form = quoted; s.at < len(s.Source); s.at++ {
			s.at += strings.IndexByte(string(s.Source[s.at:]), '\'') + 1
			if s.At(s.at) != '\'' {
				break
			}
		}
	case parsed.Style&library.LiteralStyle != 0:
		s.expect('|')
		s.block(n, indent)
	case parsed.Style&library.FoldedStyle != 0:
		s.expect('>')
		s.block(n, indent)
	case parsed.Value == "":
		n.form, n.Start = empty, s.at
	default:
		n.form = plain
		s.plain(n.Start, parsed.Value)
	}
	n.End = s.at
}

// plain passes a plain scalar, whose lines the library has folded.
func (s *scanner) plain(start int, value string) {
	s.at = start
	if s.HasAt(start, value) {
		s.at += len(value)
		return
	}
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(" \t\n\u2028\u2029", r) }) {
		s.expect(word[0])
		s.at = min(s.at+len(word)-1, len(s.Source))
	}
}

func (s *scanner) block(n *node, parentIndent int) {
	if s.err != nil {
		return
	}
	n.form, s.blocks = block, append(s.blocks, n)
	header := s.Slice(n.header(s.Source))
	if digit := strings.IndexAny(header, "123456789"); digit >= 0 {
		n.indent = max(parentIndent, 0) + int(header[digit]-'0')
	}
	s.at = s.LineEnd(n.Start)
	least := max(parentIndent, 0) + 1
	for line := s.NextLine(s.at); line < len(s.Source); line = s.NextLine(line) {
		first := s.spaces(line)
		spaces, blank := first-line, first == len(s.Source) || text.IsBreak(s.At(first))
		if blank {
			least = max(least, spaces)
		} else if n.indent == 0 && spaces >= least {
			n.indent = spaces
		}
		if !blank && (n.indent == 0 || spaces < n.indent) {
			break
		}
		if !blank || n.indent > 0 && spaces > n.indent || strings.Contains(header, "+") {
			s.at = s.LineEnd(first)
		}
	}
	if n.indent == 0 {
		n.indent = least
	}
}
