package json

import (
	library "encoding/json"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// scanner walks strict JSON that is known to be valid.
type scanner struct {
	text.Source
	at    int
	maker *tree.Maker
	// entries are those of the open objects, so that each map is made at its final size.
	entries []tree.Entry
}

// skip passes white space, commas and colons, and returns the offset it reached.
func (s *scanner) skip() int {
	for ; s.at < len(s.Source); s.at++ {
		if c := s.Source[s.at]; c > ' ' && c != ',' && c != ':' {
			break
		}
	}
	return s.at
}

// token passes one scalar or bracket.
func (s *scanner) token() text.Span {
	start := s.skip()
	switch s.At(start) {
	case '"':
		s.at = format.QuoteEnd(string(s.Source), start)
	case '[', ']', '{', '}':
		s.at++
	default:
		for c := s.At(s.at); c > ' ' && c != ',' && c != ']' && c != '}'; c = s.At(s.at) {
			s.at++
		}
	}
	return text.Span{Start: start, End: s.at}
}

// more reports whether a member follows, and passes the closing bracket if not.
func (s *scanner) more() bool {
	if c := s.At(s.skip()); c != ']' && c != '}' {
		return true
	}
	s.at++
	return false
}

func (s *scanner) value(inList bool) *tree.Node {
	raw := s.Slice(s.token())
	switch {
	case raw == "{":
		return s.object()
	case raw == "[":
		return s.array()
	case !inList:
		return s.scalar(raw)
	}
	recent, found := s.maker.Recent(raw)
	if !found {
		*recent = s.scalar(raw)
	}
	return *recent
}

func (s *scanner) scalar(raw string) *tree.Node {
	n := s.maker.New()
	n.Text, n.Raw = raw, raw
	switch {
	case raw[0] == '"':
		n.Kind, n.Style, n.Text = tree.String, tree.Quoted, unquote(raw)
	case raw[0] == 't' || raw[0] == 'f':
		n.Kind = tree.Bool
	case raw[0] == 'n':
		n.Text = ""
	case strings.ContainsAny(raw, ".eE"):
		n.Kind = tree.Float
	default:
		n.Kind = tree.Int
	}
	return n
}

func (s *scanner) array() *tree.Node {
	list := s.maker.New()
	for list.Kind = tree.List; s.more(); {
		list.Items = tree.Push(list.Items, s.value(true))
	}
	return list
}

func (s *scanner) object() *tree.Node {
	first := len(s.entries)
	for s.more() {
		key := s.Slice(s.token())
		entry := tree.Entry{Key: unquote(key), Raw: key, Value: s.value(false)}
		s.entries = tree.Push(s.entries, entry)
	}
	object := s.maker.Map(len(s.entries) - first)
	for _, entry := range s.entries[first:] {
		object.Put(entry)
	}
	s.entries = s.entries[:first]
	return object
}

func unquote(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	var content string
	_ = library.Unmarshal([]byte(raw), &content) // the whole text was valid
	return content
}

// member is where an item, or a key and its value, stand. An item's key is empty.
type member struct{ key, value text.Span }

func (m member) span() text.Span { return text.Span{Start: m.key.Start, End: m.value.End} }

// members returns the members of the array or object at span. Only those that
// are edited need them, so the parse does not keep any.
func (d *document) members(span text.Span, expected int) []member {
	members := make([]member, 0, expected)
	s := scanner{Source: d.strict, at: span.Start + 1}
	for s.more() {
		m := member{key: text.Span{Start: s.at, End: s.at}}
		if s.At(span.Start) == '{' {
			m.key = s.token()
		}
		m.value = s.pass()
		members = append(members, m)
	}
	return members
}

// pass passes one whole value.
func (s *scanner) pass() text.Span {
	start := s.skip()
	for depth := 0; ; {
		switch s.At(s.token().Start) {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 {
			return text.Span{Start: start, End: s.at}
		}
	}
}
