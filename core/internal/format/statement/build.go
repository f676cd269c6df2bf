package statement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// builder makes a document's pieces, scopes and data, with a few allocations a file rather than several a key.
type builder struct {
	*document
	maker  tree.Maker
	nodes  tree.Slab[*tree.Node]
	pieces tree.Slab[piece]
	scopes tree.Slab[scope]
	lists  tree.Slab[*piece]
}

func (b *builder) build(statements []scan.Statement) {
	b.top = &piece{statements: statements, end: len(b.source)}
	if first := slices.IndexFunc(statements, isBlock); first >= 0 && !b.HasClosers() {
		b.top.end = statements[first].Start
	}
	b.root = &scope{data: b.maker.Map(countEntries(statements))}
	b.top.scope = b.root
	// Where the section for top-level keys may come in pieces, they are its first.
	if home := b.block(b.Rules.Home); b.Rules.Home != "" && home.Repeats == Joined && slices.ContainsFunc(statements, func(s scan.Statement) bool {
		return s.Kind == scan.Setting || s.Kind == scan.Block && b.block(b.source.Slice(s.Name)).ID == home.ID
	}) {
		b.top.scope = b.openScope(b.root, home, b.Rules.Home, 0)
	}
	b.top.scope.pieces = []*piece{b.top}
	b.gather(b.top, b.root)
}

func isBlock(s scan.Statement) bool { return s.Kind == scan.Block }

// countEntries returns the most entries that some statements can make in their scope's data.
func countEntries(statements []scan.Statement) (count int) {
	for i := range statements {
		if statements[i].Kind != scan.Comment {
			count++
		}
	}
	return count
}

// gather reads the statements of a piece. Its blocks go into the scope outer.
func (b *builder) gather(p *piece, outer *scope) {
	p.values = b.nodes.Make(len(p.statements))
	current := p.scope // the one that a label here continues
	for i := range p.statements {
		switch s := p.site(i); {
		case s.Kind == scan.Setting:
			b.addSetting(s)
		case s.hasInner():
			inner := b.openPiece(s, outer, current)
			if !inner.isClosed() {
				current = inner.scope
			}
			b.gather(inner, inner.scope)
		case holdsNoData(s):
			b.dataless = append(b.dataless, s)
		}
	}
}

func (b *builder) addSetting(s site) {
	b.settingCount++
	name := b.nameOf(s)
	key, line := b.Key(s.piece.scope.ID, name), b.maker.New()
	if !s.IsBare() || len(s.Continued()) > 0 {
		*line = key.read(spellingOf(b.source, s.Statement))
	}
	line.Tag, s.piece.values[s.index] = key.Keyword, line
	data := s.piece.scope.data
	if lines := data.Get(key.ID); lines != nil {
		lines.Items = append(lines.Items, line)
	} else {
		b.addEntry(data, key.ID, name, line)
	}
}

// addEntry gives a map a list with one item.
func (b *builder) addEntry(data *tree.Node, key, name string, first *tree.Node) {
	list := b.maker.New()
	list.Kind, list.Items = tree.List, b.nodes.Make(1)
	list.Items[0] = first
	data.Add(tree.Entry{Key: key, Raw: name, Value: list})
	b.hasDollarName = b.hasDollarName || strings.HasPrefix(name, "$")
}

func (b *builder) openPiece(s site, outer, current *scope) *piece {
	name := b.source.Slice(s.Name)
	rule, inner := b.block(name), b.pieces.New()
	*inner = piece{header: s.Statement, statements: s.Body.Statements, end: s.Body.Closer.Start, parent: s.piece, scope: outer.last[rule.ID]}
	switch {
	case rule.Repeats == Label:
		inner.scope = current
		if b.Rules.Joint != "" {
			inner.prefix = b.nameOf(s) + b.Rules.Joint
		}
	case rule.Repeats != Joined || inner.scope == nil:
		inner.scope = b.openScope(outer, rule, cmp.Or(rule.Name, name), countEntries(inner.statements))
	}
	inner.scope.pieces, s.piece.blocks = append(inner.scope.pieces, inner), tree.Push(s.piece.blocks, inner)
	return inner
}

func (b *builder) openScope(outer *scope, rule Block, name string, size int) *scope {
	s := b.scopes.New()
	*s = scope{Block: rule, name: name, parent: outer, previous: outer.last[rule.ID], data: b.maker.Map(size), pieces: b.lists.Make(1)[:0]}
	if outer.last == nil {
		outer.last = map[string]*scope{}
	}
	outer.last[rule.ID] = s
	if s.previous == nil {
		b.addEntry(outer.data, blockKey(rule.ID), name, s.data)
		return s
	}
	repeats := outer.data.Get(blockKey(rule.ID))
	s.repeat, repeats.Items = len(repeats.Items), tree.Push(repeats.Items, s.data)
	return s
}

// read returns the line that a value's spelling makes.
func (k *Key) read(spelling string) tree.Node {
	value, literal := k.Syntax.Read(spelling)
	if !literal {
		return tree.Node{Kind: tree.Expression, Text: spelling, Raw: spelling, Tag: k.Keyword, Negated: k.Negated}
	}
	return tree.Node{Kind: tree.String, Text: value, Raw: spelling, Tag: k.Keyword, Negated: k.Negated}
}

func (k Key) isMalformed(line *tree.Node) bool {
	return k.Syntax.Static && line.Kind == tree.Expression && (k.Syntax.Varies == nil || !k.Syntax.Varies(line.Text))
}
