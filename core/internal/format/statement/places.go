package statement

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// spot is a line for a new setting, with the layout that it takes there.
type spot struct {
	piece  *piece
	offset int
	layout layout
}

// twin is a comment that reads as a setting.
type twin struct {
	site                   site
	name, delimiter, value string
	// tight means that no space follows the mark, which sets it apart from prose.
	tight bool
}

// twinOf returns what a statement would be without its comment marks. That is Comment for prose.
func (e *editor) twinOf(s site) (twin, scan.Kind) {
	if s.Kind != scan.Comment || !e.StartsLine(s.Start) {
		return twin{}, scan.Comment
	}
	comment := strings.TrimLeft(e.Slice(s.Span), e.doc.Marks)
	source := text.Source(strings.TrimSpace(comment))
	statements, _ := e.doc.Grammar.Scan(source) // a header alone lacks its closer
	if len(statements) == 0 {
		return twin{}, scan.Comment
	}
	found := &statements[0]
	t := twin{site: s, name: source.Slice(found.Name), tight: strings.HasPrefix(comment, string(source))}
	switch {
	case found.Kind == scan.Block && found.End == len(source) && (e.doc.HeaderEnd != "" || !isProse(string(source))):
		return t, scan.Block
	case found.Kind == scan.Setting && t.name != "":
		t.delimiter, t.value = delimiterOf(source, found), source.Slice(found.Value)
		if strings.TrimSpace(t.delimiter) != "" || t.tight || !isProse(source.Slice(found.Value)) {
			return t, scan.Setting
		}
	}
	return t, scan.Comment
}

// isProse reports whether a text has several plain words.
func isProse(s string) bool {
	plain := 0
	for word := range strings.FieldsSeq(s) {
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz,.") == "" {
			plain++
		}
	}
	return plain > 2
}

// places knows where a scope's new keys go.
type places struct {
	*editor
	scope *scope
	// settings are the scope's, in order, less the includes.
	settings []site
	twins    map[string][]twin
	// ends holds the spot after the last setting of each piece by its header's name, and of all by "".
	ends   map[string]spot
	bounds map[string]*bounds
	// lookalikes is made on demand.
	lookalikes map[string]site
}

// placesIn returns those of the top, or of the last repeat of a block there, or nil if the source lacks it.
func (v *View) placesIn(block string) *places {
	s := v.doc.root
	if block != "" {
		s = s.last[block]
	}
	if s != nil && v.places[s] == nil {
		if v.editor == nil {
			v.editor = v.doc.newEditor()
		}
		v.places[s] = v.editor.placesIn(s)
	}
	return v.places[s]
}

// twinValue returns the line that a key's last twin would be, or nil.
func (s *setting) twinValue() *tree.Node {
	if places := s.placesIn(s.block); places != nil && len(places.twins[s.ID]) > 0 {
		twins := places.twins[s.ID]
		return new(s.read(twins[len(twins)-1].value))
	}
	return nil
}

func (e *editor) placesIn(s *scope) *places {
	p := &places{editor: e, scope: s, twins: map[string][]twin{}, ends: map[string]spot{}, bounds: map[string]*bounds{}}
	for _, piece := range s.pieces {
		before := len(p.settings)
		end := spot{piece: piece, offset: p.survey(piece)}
		if piece.prefix != "" {
			p.ends[e.doc.Key("", piece.prefix).ID] = end
			continue
		}
		if piece.header != nil {
			p.ends[strings.ToLower(e.Slice(piece.header.Name))] = end
		}
		if len(p.settings) > before || len(p.settings) == 0 {
			p.ends[""] = end
		}
	}
	return p
}

// survey notes a piece's settings and twins, and returns where its new keys go.
func (p *places) survey(in *piece) (end int) {
	d, own, last := p.doc, in.own(), -1
	for i := range own {
		if own[i].Kind == scan.Setting && !d.keyOf(in.site(i)).Include {
			p.settings, last = append(p.settings, in.site(i)), i
		}
	}
	foreign, covered := false, 0 // below a commented-out header; the end of the statements so far
	for i := range own {
		if own[i].Kind != scan.Comment || i > 0 && p.NextLine(own[i-1].End) < p.LineStart(own[i].Start) {
			foreign = foreign && i > last && d.HasSections()
		}
		if own[i].Kind != scan.Comment {
			covered = own[i].End
			continue
		}
		t, kind := p.twinOf(in.site(i))
		foreign = foreign || kind == scan.Block && !p.continuesScope(t.name)
		if kind == scan.Setting && !foreign && covered <= own[i].Start {
			id := d.Key(p.scope.ID, in.prefix+t.name).ID
			p.twins[id] = append(p.twins[id], t)
		}
	}
	switch {
	case last >= 0:
		return p.pastRemark(own[last].End, p.below(in, own[last].End))
	case in.header != nil:
		return p.below(in, in.header.End)
	}
	if i := slices.IndexFunc(own, func(s scan.Statement) bool { return s.Kind == scan.Include }); i >= 0 && d.Rules.IncludesLast {
		return p.Above(p.LineStart(own[i].Start), d.Marks)
	}
	return p.bodyEnd(in)
}

// continuesScope reports whether the keys below a header with this name would be the scope's own.
func (p *places) continuesScope(name string) bool {
	block := p.doc.block(name)
	return block.Repeats == Label && p.scope.parent == nil || block.ID == p.scope.ID && !p.doc.HasClosers()
}

// bodyEnd returns where a section or the top ends, ahead of the blank lines and comments that lead to the next.
func (e *editor) bodyEnd(p *piece) int {
	if p.end == len(e.doc.source) {
		return len(e.Source)
	}
	at := e.Above(e.LineStart(p.end), e.doc.Marks)
	for at > 0 && e.EndsLine(e.PreviousLine(at)) {
		at = e.PreviousLine(at)
	}
	return at
}

// find returns the spot for a new key. It finds none if the key came under a
// label that the file lacks, and has no twin.
func (p *places) find(id, label string, bare bool) (at spot, found bool) {
	signs := []string{"=", strings.TrimSpace(p.layoutAt(p.ends[""].offset).delimiter), strings.TrimSpace(p.doc.Layout.Delimiter)}
	var best *twin
	for _, t := range p.twins[id] {
		fits := t.delimiter != "" && slices.Contains(signs, strings.TrimSpace(t.delimiter)) || t.delimiter == "" && bare
		if fits && (best == nil || t.tight || !best.tight) {
			best = &t
		}
	}
	at, found = p.ends[strings.ToLower(label)]
	for _, start := range slices.Backward(p.doc.StartsOf(id)) {
		at = cmp.Or(p.ends[start+p.doc.Rules.Joint], at)
	}
	if best != nil {
		at, found = spot{piece: best.site.piece, offset: p.pastRemark(best.site.Start+1, p.NextLine(best.site.End))}, true
	}
	// If the program takes the two for one key, the later counts.
	if other, has := p.lookalike(id); has && found && other.Start >= at.offset {
		at = spot{piece: other.piece, offset: p.below(other.piece, other.End)}
	}
	at = p.laidOut(at)
	if prefix := p.doc.Layout.Prefix; best != nil && strings.HasPrefix(best.name, prefix) {
		at.layout.prefix = prefix
	}
	return at, found
}

// pastRemark returns the line at next or, if deeper comments there go on with one that stands after an offset on the line above, the line after those.
func (p *places) pastRemark(offset, next int) int {
	marks, above := p.doc.Marks, p.Slice(text.Span{Start: offset, End: max(offset, p.LineEnd(offset))})
	hasRemark := slices.ContainsFunc(strings.Fields(above), func(word string) bool { return strings.Contains(marks, word) })
	for hasRemark && p.IsComment(next, marks) && len(p.Indent(next)) > len(p.Indent(offset)) {
		next = p.NextLine(next)
	}
	return next
}

// lookalike returns the last setting whose name differs from an ID only by case, -, _ or spaces, in a file whose program is not known.
func (p *places) lookalike(id string) (site, bool) {
	if p.lookalikes == nil && p.doc.Rules.Keys.Usual.Repeats == Unknown {
		p.lookalikes = map[string]site{}
		for _, s := range p.settings {
			p.lookalikes[similar.Name(p.doc.nameOf(s), false)] = s
		}
	}
	s, has := p.lookalikes[similar.Name(id, false)]
	return s, has
}

// newLabel returns the line for a label that the file lacks.
func (p *places) newLabel() int { return p.bodyEnd(p.scope.lastPiece()) }

// neighbour returns the setting above a line, or else the one below it. Its Statement is nil if there is none.
func (p *places) neighbour(line int) site {
	if len(p.settings) == 0 {
		return site{}
	}
	above := sort.Search(len(p.settings), func(i int) bool { return p.settings[i].Start >= line }) - 1
	return p.settings[max(above, 0)]
}

// laidOut returns a spot with its layout.
func (p *places) laidOut(at spot) spot {
	at.layout = p.layoutAt(at.offset)
	if neighbour := p.neighbour(at.offset); p.doc.HasClosers() && neighbour.piece != at.piece {
		at.layout.indent = p.indentIn(at.piece)
	}
	return at
}

// forBlock returns the spot for a new block that has a closer.
func (p *places) forBlock() spot {
	if p.scope.parent == nil {
		return spot{piece: p.doc.top, offset: len(p.Source)}
	}
	return spot{piece: p.scope.lastPiece(), offset: p.closingLine(p.scope.lastPiece())}
}

// layoutAt returns the layout for a new key at a line.
func (p *places) layoutAt(line int) layout {
	if neighbour := p.neighbour(line); neighbour.Statement != nil {
		return p.layoutBeside(neighbour)
	}
	l, last := p.usual, p.scope.lastPiece()
	if last.header == nil || last.isClosed() {
		l.indent = p.indentIn(last)
	}
	if last.end < len(p.doc.source) {
		l.indent = p.safeIndent(p.LineStart(last.end), l.indent)
	}
	return l
}
