package yaml

import (
	"strings"
	"unicode/utf8"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// large is the size from which a file is skimmed. Below it the library is quick
// enough, and is worth more as a judge that shares no code with the editor.
const large = 64 << 10

// skimmer reads block structure and simple values without the library. It hands
// the library any other value, and gives up on the file at any other structure.
// Whatever it reads, the library must read the same: a fuzz test holds it to that.
type skimmer struct {
	scanner
	// members are those of the open collections.
	members []member
	stuck   bool
	// ahead is the last gap before a token, which each open collection asks for.
	ahead text.Span
}

// skim reports false if the library has to read the whole source.
func skim(source string, sp speller) (doc format.Document, read bool, err error) {
	if !utf8.ValidString(source) || !format.AllPrintable(source, "\t\r\n") {
		return nil, false, nil
	}
	s := skimmer{scanner: scanner{Source: text.Source(source), speller: sp, storage: &storage{}}}
	result := &document{speller: sp, source: s.Source}
	for first := true; s.ok() && (first || s.token() < len(source)); first = false {
		at := s.token()
		result.frames = append(result.frames, frame{s.LineStart(at), tree.None})
		if s.isMarker(at, "---") {
			s.at, result.frames[len(result.roots)].marker = at+len("---"), at
			s.expectLineEnd()
			if s.endsDocument(s.token()) {
				result.roots = append(result.roots, emptyRoot(s.token()))
				continue
			}
		} else if !first {
			s.stuck = true
		}
		s.anchors = map[string]*node{}
		result.roots = append(result.roots, s.root(s.token()))
	}
	if s.err != nil && fault.From(s.err).Limit {
		return nil, true, s.err
	}
	result.blocks = s.blocks
	return result, s.ok(), nil
}

func (s *skimmer) root(at int) *node {
	if c := s.At(at); c != '[' && c != '{' {
		return s.collection(s.newNode(), at)
	}
	n := s.flow(at, -1)
	if s.ok() {
		s.expectLineEnd()
	}
	return n
}

func (s *skimmer) ok() bool { return !s.stuck && s.err == nil }

func (s *skimmer) giveUp() *node {
	s.stuck = true
	return &node{data: &tree.Node{}, details: &details{}}
}

// token returns where the next token starts. Tabs around it are for the library to judge.
func (s *skimmer) token() int {
	if s.ahead.Start == s.at && s.ahead.End > 0 {
		return s.ahead.End
	}
	for at := s.at; ; at++ {
		switch s.At(at) {
		case '#':
			at = s.LineEnd(at)
		case ' ', '\r', '\n':
		default:
			s.stuck = s.stuck || s.At(at) == '\t'
			s.ahead = text.Span{Start: s.at, End: min(at, len(s.Source))}
			return s.ahead.End
		}
	}
}

// restIsEmpty reports whether the line holds at most a comment from offset on.
func (s *skimmer) restIsEmpty(offset int) bool {
	at := s.spaces(offset)
	return at == len(s.Source) || text.IsBreak(s.At(at)) || s.At(at) == '#' && at > offset
}

func (s *skimmer) expectLineEnd() { s.stuck = s.stuck || !s.restIsEmpty(s.at) }

func (s *skimmer) isDash(at int) bool { return s.At(at) == '-' && s.isBoundary(at+1) }

// endsDocument reports whether the document ends at a token.
func (s *skimmer) endsDocument(at int) bool {
	return at == len(s.Source) || s.Source[at] <= '.' && (s.isMarker(at, "---") || s.isMarker(at, "..."))
}

// collection reads the block map or list that starts at a token into n.
func (s *skimmer) collection(n *node, start int) *node {
	n.form, n.Start, n.indent, n.size, n.height = blockMap, start, s.column(start), 1, 1
	if s.isDash(start) {
		n.form = blockList
	}
	s.descend(start)
	first := len(s.members)
	for at := start; s.ok() && !s.endsDocument(at); at = s.token() {
		if column := s.column(at); column < n.indent || column == n.indent && n.form == blockList && !s.isDash(at) {
			break
		} else if column > n.indent {
			return s.giveUp()
		}
		m := member{start: at}
		s.at = at + 1
		if n.form == blockMap {
			m.key = s.key(at, false)
		}
		m.mark = s.at
		if !s.ok() {
			break
		}
		m.value = s.value(n.indent, n.form == blockList)
		s.members = tree.Push(s.members, m)
	}
	if len(s.members) == first {
		return s.giveUp()
	}
	return s.close(n, first)
}

// close gives n the members from first on.
func (s *skimmer) close(n *node, first int) *node {
	s.depth--
	if !s.ok() {
		return s.giveUp()
	}
	n.members, s.members = s.lists.Clone(s.members[first:]), s.members[:first]
	for _, m := range n.members {
		n.count(m.value)
		if m.key != nil {
			n.count(m.key)
		}
	}
	n.End, n.data = s.at, s.collectionData(n, n.form == blockMap || n.form == flowMap)
	return s.finish(n)
}

// key reads a simple key and its colon.
func (s *skimmer) key(at int, inFlow bool) *node {
	found := s.simple(at, inFlow)
	end := found.End
	if end == tree.None || s.At(end) != ':' || !s.isBoundary(end+1) || end-at > maxSimpleKey {
		return s.giveUp()
	}
	s.at = at
	key := s.simpleNode(found, "", true)
	s.at = end + 1
	return key
}

// value reads what follows the colon or dash of a collection at column indent.
func (s *skimmer) value(indent int, inList bool) *node {
	mark, at, anchor := s.at, s.spaces(s.at), ""
	if s.At(at) == '&' {
		anchor = s.name(at + 1)
		s.at = at + 1 + len(anchor)
		at = s.spaces(s.at)
		if anchor == "" || !s.isBoundary(s.at) {
			return s.giveUp()
		}
	}
	if s.restIsEmpty(s.at) {
		at = s.token()
		if column := s.column(at); s.endsDocument(at) || column < indent || column == indent && (inList || !s.isDash(at)) {
			s.at = mark
			return s.node(&library.Node{Kind: library.ScalarNode, Anchor: anchor}, indent, false)
		}
	}
	found := s.simple(at, false)
	end := found.End
	isKey := end != tree.None && s.At(end) == ':'
	if (isKey || s.isDash(at)) && (s.StartsLine(at) || inList && anchor == "") {
		n := s.newNode()
		if anchor != "" {
			n.anchor, s.anchors[anchor] = text.Span{Start: s.spaces(mark), End: s.at}, nil
		}
		return s.collection(n, at)
	}
	if end == tree.None || !s.restIsEmpty(end) || found.form == alias && anchor != "" {
		return s.otherValue(mark, at, indent, anchor)
	}
	// A deeper line would continue a plain scalar.
	s.at = end
	if next := s.token(); next < len(s.Source) && s.column(next) > indent {
		return s.delegate(mark, indent)
	}
	s.at = mark
	return s.simpleNode(found, anchor, inList)
}

// otherValue reads a value at a token that is no one-line scalar.
func (s *skimmer) otherValue(mark, at, indent int, anchor string) *node {
	if c := s.At(at); anchor == "" && c == '|' {
		if parsed, simple := s.literal(at, indent); simple {
			s.at = mark
			return s.node(&parsed, indent, false)
		}
	} else if anchor == "" && (c == '[' || c == '{') {
		before := *s
		if n := s.flow(at, indent); s.err != nil || s.ok() && s.restIsEmpty(s.at) {
			return n
		}
		*s = before
	}
	return s.delegate(mark, indent)
}

// delegate has the library read the value after a colon or dash: the rest of
// that line, and the deeper ones below it.
func (s *skimmer) delegate(mark, indent int) *node {
	end := s.NextLine(mark)
	for end < len(s.Source) {
		first := s.spaces(end)
		if first-end <= indent && !s.EndsLine(first) && s.At(first) != '#' {
			break
		}
		end = s.NextLine(first)
	}
	// A key on one line stands in for all that came before.
	lead := strings.Repeat(" ", indent) + "k:"
	if s.At(mark-1) == '-' {
		lead = strings.Repeat(" ", indent) + "-"
	}
	roots, err := decode(lead + s.Slice(text.Span{Start: mark, End: end}))
	if err != nil || len(roots) != 1 || len(roots[0].Content) != len(lead)-indent {
		return s.giveUp()
	}
	s.at = mark
	n := s.node(roots[0].Content[len(roots[0].Content)-1], indent, false)
	s.stuck = s.stuck || s.at > end // it took what the library never saw
	return n
}
