package yaml

import (
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// flow reads a flow collection of simple values, in a block collection at column indent.
func (s *skimmer) flow(start, indent int) *node {
	n, closer := s.newNode(), byte(']')
	n.Start, n.form, n.height = start, flowList, 1
	if s.At(start) == '{' {
		n.form, closer = flowMap, '}'
	}
	s.descend(start)
	s.at = start + 1
	s.flowGap(indent)
	first := len(s.members)
	if n.form == flowList && s.pack(n, indent) {
		return n
	}
	for s.ok() && s.At(s.at) != closer {
		m := member{start: s.at, mark: tree.None}
		if n.form == flowMap {
			m.key = s.key(s.at, true)
			m.mark, s.at = s.at, s.spaces(s.at)
		}
		if c := s.At(s.at); c == '[' || c == '{' {
			m.value = s.flow(s.at, indent)
		} else if found := s.simple(s.at, true); found.End != tree.None {
			m.value = s.simpleNode(found, "", n.form == flowList)
		} else {
			return s.giveUp()
		}
		s.members = tree.Push(s.members, m)
		s.flowComma(closer, indent)
	}
	s.at++
	return s.close(n, first)
}

// pack reads the scalars that a list starts with, and reports whether that was all
// of it. If not, they become open members.
func (s *skimmer) pack(n *node, indent int) bool {
	var starts []int32
	var items []*tree.Node
	for s.ok() {
		found := s.simple(s.at, true)
		if found.End == tree.None || found.form == alias {
			break
		}
		starts, items = tree.Push(starts, int32(found.Start)), tree.Push(items, s.simpleData(found, true))
		s.at = found.End
		s.flowComma(']', indent)
	}
	if !s.ok() {
		return false
	}
	if s.At(s.at) != ']' || len(items) == 0 {
		for i, data := range items {
			s.members = tree.Push(s.members, unpack(int(starts[i]), data))
		}
		return false
	}
	s.at, s.depth = s.at+1, s.depth-1
	n.End, n.packed, n.size, n.data = s.at, starts, n.size+int32(len(items)), tree.NewList(items...)
	s.finish(n)
	return true
}

// flowComma passes what follows a member, up to the next or the closer.
func (s *skimmer) flowComma(closer byte, indent int) {
	if !s.ok() {
		return
	}
	s.flowGap(indent)
	if s.At(s.at) == ',' {
		s.at++
		s.flowGap(indent)
	} else if s.At(s.at) != closer {
		s.stuck = true
	}
}

// flowGap passes spaces, line ends and comments. It leaves to the library a line
// that is no deeper than the block around it, unless that closes a bracket.
func (s *skimmer) flowGap(indent int) {
	at := s.spaces(s.at)
	if c := s.At(at); c != '#' && !text.IsBreak(c) {
		s.at = at
		return
	}
	s.expectLineEnd()
	s.at = s.token()
	if s.endsDocument(s.at) || s.column(s.at) <= indent && !isOneOf(s.At(s.at), "]}") {
		s.stuck = true
	}
}
