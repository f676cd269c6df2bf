package yaml

import (
	"strings"
	"unicode/utf8"

	library "gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// maxExpansion is the most nodes that aliases may stand for.
const maxExpansion = 1_000_000

// scanner walks a source that the library accepted, led by the library's nodes.
type scanner struct {
	text.Source
	speller
	at       int
	depth    int
	expanded int
	count    int
	*storage
	// anchors holds nil for a name whose node is not finished.
	anchors map[string]*node
	blocks  []*node
	err     error
}

// storage is where a document's nodes come from.
type storage struct {
	maker   tree.Maker
	nodes   tree.Slab[node]
	details tree.Slab[details]
	spare   *details // that a scalar had no use for
	lists   tree.Slab[member]
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// expect passes the next token, which must be c.
func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.failRare()
	}
}

func (s *scanner) failRare() {
	if s.err == nil {
		s.fail(fault.OnLine(s.Line(s.at), "readers differ on this rare form of YAML; write it in a plainer one"))
	}
}

func (s *scanner) accept(c byte) bool {
	next := s.next()
	if s.At(next) == c {
		s.at = next + 1
	}
	return s.At(next) == c
}

// next returns where the next token starts.
func (s *scanner) next() int {
	at, comment := s.at, false
	for at < len(s.Source) {
		switch c := s.Source[at]; {
		case text.IsBreak(c):
			at, comment = at+1, false
		case c >= utf8.RuneSelf && s.oldBreak(at) > 0:
			at, comment = at+s.oldBreak(at), false
		case comment || text.IsBlank(c) || c == '#':
			at, comment = at+1, comment || c == '#'
		default:
			return at
		}
	}
	return at
}

// oldBreak returns the size of the line end at offset that only YAML 1.1 has, or 0.
func (s *scanner) oldBreak(offset int) int {
	if r, size := utf8.DecodeRuneInString(string(s.Source[offset:])); r == 0x85 || r == 0x2028 || r == 0x2029 {
		return size
	}
	return 0
}

// isBoundary reports whether a token ends before offset.
func (s *scanner) isBoundary(offset int) bool {
	return offset >= len(s.Source) || text.IsBlank(s.At(offset)) || text.IsBreak(s.At(offset)) || s.oldBreak(offset) > 0
}

// spaces passes spaces, and no tab.
func (s *scanner) spaces(at int) int {
	for s.At(at) == ' ' {
		at++
	}
	return at
}

func (s *scanner) column(offset int) int { return offset - s.LineStart(offset) }

func (s *scanner) isMarker(offset int, marker string) bool {
	return s.HasAt(offset, marker) && s.column(offset) == 0 && s.isBoundary(offset+len(marker))
}

// startDocument passes what comes before a document's content.
func (s *scanner) startDocument() frame {
	s.anchors = map[string]*node{}
	f := frame{start: len(s.Source), marker: tree.None}
	for {
		switch next := s.next(); {
		case s.At(next) == '%':
			s.at, f.start = s.LineEnd(next), min(f.start, next)
		case s.isMarker(next, "..."):
			s.at = next + len("...")
		case s.isMarker(next, "---"):
			s.at = next + len("---")
			return frame{min(f.start, next), next}
		default:
			f.start = min(f.start, s.LineStart(next))
			return f
		}
	}
}

func (s *scanner) document(parsed *library.Node) *node {
	root := s.node(parsed, -1, false)
	if key, _, found := strings.Cut(root.data.Text, ":\u00a0"); found && root.form == plain && !strings.Contains(key, " ") {
		s.fail(fault.Syntax(s.Line(root.Start), "YAML", "no space follows a key's colon"))
	}
	if root.form == empty {
		// Content goes below the comments.
		root.Span = text.Span{Start: s.next(), End: s.next()}
	}
	return root
}

// node scans a value inside a block collection whose members are at column indent.
func (s *scanner) node(parsed *library.Node, indent int, inFlow bool) *node {
	n := s.newNode()
	if s.err != nil {
		n.data = &tree.Node{}
		return n
	}
	if inFlow {
		indent = -1
	}
	s.properties(n, parsed, indent)
	switch parsed.Kind {
	case library.AliasNode:
		s.alias(n, parsed)
	case library.ScalarNode:
		s.scalar(n, parsed, indent)
		n.data = s.scalarData(n, parsed)
		if n.form != block && n.anchor.End == 0 && n.tag.End == 0 {
			s.spare, n.details = n.details, noDetails
		}
	default:
		s.collection(n, parsed, inFlow)
	}
	return s.finish(n)
}

func (s *scanner) newNode() *node {
	n := s.nodes.New()
	n.details, n.size, s.spare = s.spare, 1, nil
	if n.details == nil {
		n.details = s.details.New()
	}
	return n
}

// countNode counts a key or a value at an offset.
func (s *scanner) countNode(offset int) {
	if s.count++; s.count > tree.MaxNodes && s.err == nil {
		s.fail(fault.TooMany(s.Line(offset)))
	}
}

// finish makes a scanned node available to aliases.
func (s *scanner) finish(n *node) *node {
	s.countNode(n.Start)
	if s.depth+int(n.height) > tree.MaxDepth && s.err == nil {
		s.fail(fault.TooDeep(s.Line(n.Start)))
	}
	n.linked = n.linked || n.anchor.End > 0
	if n.anchor.End > 0 {
		// An anchor of the same name inside n comes later, and wins.
		if name := s.Slice(n.anchor)[1:]; s.anchors[name] == nil {
			s.anchors[name] = n
		}
	}
	return n
}

// properties passes the node's anchor and tag. Those of a map's first key come
// next in the source, so it takes only what the library gave this node.
func (s *scanner) properties(n *node, parsed *library.Node, indent int) {
	for parsed.Kind != library.AliasNode {
		next := s.next()
		switch {
		case s.At(next) == '&' && parsed.Anchor != "" && n.anchor.End == 0:
			s.at = next + 1 + len(parsed.Anchor)
			n.anchor, s.anchors[parsed.Anchor] = text.Span{Start: next, End: s.at}, nil
			// To YAML 1.2 the name goes on here, as in &a:b.
			if !s.isBoundary(s.at) && !strings.Contains(",]}", string(s.At(s.at))) {
				s.failRare()
			}
		case s.At(next) == '!' && n.tag.End == 0 && (parsed.Style&library.TaggedStyle != 0 || s.ownsBareTag(parsed, next, indent)):
			for s.at = next; !s.isBoundary(s.at); {
				s.at++
			}
			n.tag = text.Span{Start: next, End: s.at}
		default:
			return
		}
	}
}

// ownsBareTag decides on a lone !, which the library does not report.
func (s *scanner) ownsBareTag(parsed *library.Node, offset, indent int) bool {
	switch {
	case offset > s.at && s.StartsLine(offset) && s.column(offset) <= indent && parsed.Value == "" && parsed.Style == 0:
		return false
	case parsed.Kind == library.ScalarNode:
		if parsed.Value != "" || parsed.Style != 0 || s.SkipBlanks(s.at) == offset {
			return true
		}
	case parsed.Style&library.FlowStyle != 0:
		return s.isBoundary(offset + 1)
	}
	return s.EndsLine(offset+1) || s.At(s.SkipBlanks(offset+1)) == '#'
}

func (s *scanner) alias(n *node, parsed *library.Node) {
	s.expect('*')
	n.form, n.linked, n.target = alias, true, s.anchors[parsed.Value]
	n.Span = text.Span{Start: s.at - 1, End: min(s.at+len(parsed.Value), len(s.Source))}
	s.at = n.End
	if n.target == nil {
		s.fail(fault.OnLine(s.Line(n.Start), "an alias refers to a value that holds it, or to another document; write the value out"))
		n.form, n.data = empty, &tree.Node{}
		return
	}
	n.data, n.size, n.height = n.target.data, n.target.size, n.target.height
	n.data.Anchored = true
	if s.expanded += int(n.size); s.expanded > maxExpansion {
		s.fail(fault.Limit(s.Line(n.Start), "aliases expand to more than the limit of one million nodes; use fewer of them"))
	}
}

// descend enters the collection that starts at offset.
func (s *scanner) descend(offset int) {
	if s.depth++; s.depth > tree.MaxDepth && s.err == nil {
		s.fail(fault.TooDeep(s.Line(offset)))
	}
}

func (s *scanner) collection(n *node, parsed *library.Node, inFlow bool) {
	n.Start, n.height = s.next(), 1
	s.descend(n.Start)
	keyed, flow := parsed.Kind == library.MappingNode, inFlow || parsed.Style&library.FlowStyle != 0
	switch {
	case !flow && keyed:
		n.form, n.indent = blockMap, s.column(n.Start)
	case !flow:
		n.form, n.indent = blockList, s.column(n.Start)
	case !keyed:
		n.form = flowList
		s.expect('[')
	case s.At(n.Start) != '{' || len(parsed.Content) > 0 && parsed.Content[0].Line == parsed.Line && parsed.Content[0].Column == parsed.Column:
		n.form = flowPair
	default:
		n.form = flowMap
		s.expect('{')
	}
	s.members(n, parsed.Content, keyed, flow)
	switch n.form {
	case flowList:
		s.expect(']')
	case flowMap:
		s.expect('}')
	}
	s.depth--
	n.End, n.data = s.at, s.collectionData(n, keyed)
	if n.tag.End > 0 && parsed.Style&library.TaggedStyle != 0 && coreTags[parsed.Tag] == tree.Null {
		n.data.Tag = s.Slice(n.tag)
	}
}

func (s *scanner) members(n *node, content []*library.Node, keyed, flow bool) {
	length := len(content)
	if keyed {
		length /= 2
	}
	n.members = s.lists.Make(length)
	for i := range n.members {
		m := &n.members[i]
		m.start, m.mark = s.next(), tree.None
		s.at = m.start
		if keyed {
			s.key(m, content[2*i], n.indent, flow)
			m.value = s.node(content[2*i+1], n.indent, flow)
			n.count(m.key)
		} else {
			if !flow {
				s.expect('-')
				m.mark = s.at
			}
			m.value = s.node(content[i], n.indent, flow)
		}
		n.count(m.value)
		if flow && n.form != flowPair {
			s.accept(',')
		}
	}
	// Let the library's nodes go while ours grow.
	clear(content)
}

// key passes a key and its colon, which a key after ? or in flow may lack.
func (s *scanner) key(m *member, parsed *library.Node, indent int, flow bool) {
	explicit := s.At(m.start) == '?' && (flow || s.isBoundary(m.start+1))
	if explicit {
		s.at++
	}
	m.key = s.node(parsed, indent, flow)
	next := s.next()
	if s.At(next) == ':' && (flow || !explicit || s.column(next) == indent && s.isBoundary(next+1)) {
		s.at, m.mark = next+1, next+1
	}
}

func (n *node) count(child *node) {
	n.size, n.height, n.linked = n.size+child.size, max(n.height, child.height+1), n.linked || child.linked
}
