package statement

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// document is a text with its statements, and the data that they make.
//
// The data of a scope is a map. Under a key's ID it has the list of that key's
// lines, and under [blockKey] the list of a block's repeats, each a map again.
// An entry's Raw is the name as it is spelt. A line is a string, null for a bare
// key, or an expression where its program would expand it; its Raw is the value as it is spelt.
type document struct {
	*Dialect
	scan.Punctuation
	source       text.Source
	top          *piece
	root         *scope
	settingCount int
	// dataless holds the statements that are neither data nor comments, in order.
	dataless []site
	// hasDollarName reports a name that a layer could take for a directive.
	hasDollarName bool

	// sites is made on demand, which few requests have.
	sites map[*tree.Node]site
	// indexes holds that of each list of lines of which a layer has edited one by its naming word.
	indexes map[*tree.Node]*lineIndex
}

// piece is the statements in one block of the text, or at its top.
type piece struct {
	// header is nil at the top. The piece ends at the offset end.
	header     *scan.Statement
	statements []scan.Statement
	end        int
	// values holds the data of each statement that is a setting.
	values []*tree.Node
	// scope is the one that its settings belong to.
	scope  *scope
	parent *piece
	// blocks are the pieces of the blocks among its statements.
	blocks []*piece
	// prefix starts the names of its keys. See [Rules.Joint].
	prefix string
}

// scope is one block as its program sees it, in however many pieces the text has it.
type scope struct {
	Block
	name   string
	parent *scope
	pieces []*piece
	data   *tree.Node
	// repeat is its index among the blocks with its ID, and previous the one before it.
	repeat   int
	previous *scope
	// last holds the last repeat of each block inside it, by ID.
	last map[string]*scope
}

// site is a statement with the piece that it stands in.
type site struct {
	*scan.Statement
	piece *piece
	index int
}

// blockKey returns the key of a block's repeats in the data. No setting has it, since no name in a file holds a line break.
func blockKey(id string) string { return id + "\n" }

// blockID undoes [blockKey], and reports whether key is a block's.
func blockID(key string) (string, bool) { return strings.CutSuffix(key, "\n") }

// holdsBlocks reports whether an entry of a scope's data is a block's repeats.
func holdsBlocks(entry tree.Entry) bool { return entry.Value.Items[0].Kind == tree.Map }

func (d *Dialect) parse(content string) (*document, error) {
	doc := &document{Dialect: d, Punctuation: d.Grammar.Punctuation(), source: text.Source(content), indexes: map[*tree.Node]*lineIndex{}}
	statements, err := d.Grammar.Scan(doc.source)
	if err != nil {
		return nil, err
	}
	(&builder{document: doc}).build(statements)
	return doc, nil
}

func (d *document) Roots() []*tree.Node { return []*tree.Node{d.root.data} }

func (p *piece) site(index int) site { return site{&p.statements[index], p, index} }

func (p *piece) isRow() bool { return p.header != nil && p.header.Kind == scan.Row }

// isClosed reports whether the piece is a block with a closer.
func (p *piece) isClosed() bool { return p.header != nil && p.header.Whole() != p.header.Span }

// indexAt returns the index of the last statement that starts at or before offset, or -1.
func (p *piece) indexAt(offset int) int {
	return sort.Search(len(p.statements), func(i int) bool { return p.statements[i].Start > offset }) - 1
}

// own returns the statements less the blocks that only follow the piece, as sections follow the top.
func (p *piece) own() []scan.Statement { return p.statements[:p.indexAt(p.end-1)+1] }

// inner returns the piece of a block or a row.
func (s site) inner() *piece {
	blocks := s.piece.blocks
	return blocks[sort.Search(len(blocks), func(i int) bool { return blocks[i].header.Start >= s.Start })]
}

func (s site) hasInner() bool { return s.Kind == scan.Block || s.Kind == scan.Row }

func (s site) value() *tree.Node { return s.piece.values[s.index] }

// all yields every statement, in the order of the text.
func (d *document) all(yield func(site) bool) { d.top.walk(text.Spans{{End: len(d.source)}}, yield) }

// near is all, less what stands inside the blocks and rows that the spans do not touch.
func (d *document) near(spans text.Spans) iter.Seq[site] {
	return func(yield func(site) bool) { d.top.walk(spans, yield) }
}

func (p *piece) walk(near text.Spans, yield func(site) bool) bool {
	if p.header != nil && !near.Touch(text.Span{Start: p.header.Start, End: p.end}) {
		return true
	}
	blocks := p.blocks
	for i := range p.statements {
		s := p.site(i)
		if !yield(s) || s.hasInner() && !blocks[0].walk(near, yield) {
			return false
		}
		if s.hasInner() {
			blocks = blocks[1:]
		}
	}
	return true
}

// first returns the first statement that passes the test.
func (d *document) first(test func(site) bool) (site, bool) {
	for s := range d.all {
		if test(s) {
			return s, true
		}
	}
	return site{}, false
}

// settings yields those of a scope, in order.
func (s *scope) settings(yield func(site) bool) {
	for _, p := range s.pieces {
		for i := range p.statements {
			if p.statements[i].Kind == scan.Setting && !yield(p.site(i)) {
				return
			}
		}
	}
}

// repeats returns the blocks with an ID inside a scope, in order.
func (s *scope) repeats(id string) (all []*scope) {
	for repeat := s.last[id]; repeat != nil; repeat = repeat.previous {
		all = append(all, repeat)
	}
	slices.Reverse(all)
	return all
}

func (s *scope) lastPiece() *piece { return s.pieces[len(s.pieces)-1] }

// nameOf returns the name of a setting's key, or of a cell's column.
func (d *document) nameOf(s site) string {
	if s.piece.isRow() {
		return d.Rules.Table.Columns[s.index]
	}
	name := d.source.Slice(s.Name)
	if names := d.Rules.Keys.Names; names != nil {
		name, _ = names.Read(name)
	}
	return s.piece.prefix + cmp.Or(name, d.Rules.Unnamed)
}

func (d *document) keyOf(s site) Key { return d.Key(s.piece.scope.ID, d.nameOf(s)) }

// spellingOf returns a setting's value as it is spelt, with LF between its lines.
func spellingOf(source text.Source, s *scan.Statement) string {
	if len(s.Continued()) == 0 {
		return strings.ReplaceAll(source.Slice(s.Value), "\r\n", "\n")
	}
	lines := []string{source.Slice(s.Value)}
	for _, span := range s.Continued() {
		lines = append(lines, source.Slice(span))
	}
	return strings.Join(lines, "\n")
}
