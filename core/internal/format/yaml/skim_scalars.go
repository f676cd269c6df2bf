package yaml

import (
	"strings"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// name returns the anchor's name that starts at offset.
func (s *skimmer) name(offset int) string {
	rest := string(s.Source[offset:])
	return rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"))]
}

// token is an alias or a scalar on one line.
type token struct {
	text.Span
	form  form
	value string // an alias's name
}

// simple returns the token at an offset. Its End is tree.None for any other value.
func (s *skimmer) simple(at int, inFlow bool) token {
	found := token{Span: text.Span{Start: at, End: tree.None}, form: plain}
	switch c := s.At(at); {
	case c == '*':
		found.form, found.value = alias, s.name(at+1)
		if found.value != "" {
			found.End = at + 1 + len(found.value)
		}
	case c == '"' || c == '\'':
		found.form = quoted
		found.value, found.End = s.quotedText(at)
	case 'a' <= c && c <= 'z' || at < len(s.Source) && !s.isDash(at) && !isOneOf(c, "?:,[]{}#&!|>%@`\t\r\n"):
		if found.End = s.plainEnd(at, inFlow); found.End != tree.None {
			found.value = s.Slice(found.Span)
		}
	}
	return found
}

// simpleNode passes a token, and the anchor before it if it has one.
func (s *skimmer) simpleNode(found token, anchor string, shared bool) *node {
	if found.form == alias || anchor != "" {
		parsed := library.Node{Kind: library.ScalarNode, Value: found.value, Anchor: anchor}
		switch s.At(found.Start) {
		case '*':
			parsed.Kind = library.AliasNode
		case '"':
			parsed.Style = library.DoubleQuotedStyle
		case '\'':
			parsed.Style = library.SingleQuotedStyle
		}
		return s.node(&parsed, 0, false)
	}
	n := s.nodes.New()
	n.Span, n.form, n.size, n.details, n.data = found.Span, found.form, 1, noDetails, s.simpleData(found, shared)
	s.at = found.End
	return n
}

// simpleData returns a scalar's data, which may be that of an earlier one if it is shared.
func (s *skimmer) simpleData(found token, shared bool) *tree.Node {
	s.countNode(found.Start)
	raw := s.Slice(found.Span)
	recent := new(*tree.Node)
	if shared {
		var known bool
		if recent, known = s.maker.Recent(raw); known {
			return *recent
		}
	}
	data := s.maker.New()
	data.Kind, data.Style, data.Text, data.Raw = tree.String, tree.Quoted, found.value, raw
	if found.form == plain {
		data.Style = tree.Bare
		data.Kind, data.Text = s.resolve(raw)
	}
	*recent = data
	return data
}

// isOrdinary marks the bytes that never end a plain scalar.
var isOrdinary = func() (ordinary [256]bool) {
	for c := range ordinary {
		ordinary[c] = !isOneOf(byte(c), "\t\r\n?:#,[]{}")
	}
	return ordinary
}()

func (s *skimmer) plainEnd(start int, inFlow bool) int {
	for at, source := start, s.Source; ; at++ {
		for at < len(source) && isOrdinary[source[at]] {
			at++
		}
		switch c := s.At(at); {
		case c == '\t', inFlow && (c == '?' || c == ':' && !s.isBoundary(at+1)):
			return tree.None
		case at == len(s.Source), text.IsBreak(c), c == ':' && s.isBoundary(at+1), c == '#' && s.At(at-1) == ' ',
			inFlow && strings.IndexByte(",[]{}", c) >= 0:
			return s.BackBlanks(at)
		}
	}
}

// quotedText reads a quoted scalar on one line that has only the commonest escapes.
func (s *skimmer) quotedText(start int) (value string, end int) {
	quote, copied := s.At(start), start+1
	var unescaped strings.Builder
	for at := start + 1; at < len(s.Source) && !text.IsBreak(s.At(at)); at++ {
		c, next := s.At(at), s.At(at+1)
		switch {
		case c == '\\' && quote == '"' || c == '\'' && quote == '\'' && next == '\'':
			i := strings.IndexByte(`"\nrt'`, next)
			if i < 0 {
				return "", tree.None
			}
			unescaped.WriteString(s.Slice(text.Span{Start: copied, End: at}))
			unescaped.WriteByte("\"\\\n\r\t'"[i])
			at, copied = at+1, at+2
		case c == quote:
			return unescaped.String() + s.Slice(text.Span{Start: copied, End: at}), at + 1
		}
	}
	return "", tree.None
}

// literal returns the node for a | or |- block whose first line sets its indentation.
func (s *skimmer) literal(start, parentIndent int) (parsed library.Node, simple bool) {
	header, line := start+1, s.NextLine(start)
	strips := s.At(header) == '-'
	if strips {
		header++
	}
	indent := s.spaces(line) - line
	if !s.restIsEmpty(header) || indent <= parentIndent || s.EndsLine(line) || s.At(line+indent) == '\t' {
		return parsed, false
	}
	var value strings.Builder
	for breaks := 0; line < len(s.Source); line = s.NextLine(line) {
		first, end := min(s.spaces(line), line+indent), s.LineEnd(line)
		if first < line+indent && first < end {
			break
		}
		if end == len(s.Source) {
			return parsed, false
		}
		breaks++
		if first < end {
			value.WriteString(strings.Repeat("\n", breaks-1) + s.Slice(text.Span{Start: first, End: end}) + "\n")
			breaks = 0
		}
	}
	parsed = library.Node{Kind: library.ScalarNode, Style: library.LiteralStyle, Value: value.String()}
	if strips {
		parsed.Value = strings.TrimSuffix(parsed.Value, "\n")
	}
	return parsed, true
}
