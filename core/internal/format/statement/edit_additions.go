package statement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// addEntries adds the keys and blocks that a scope lacks.
func (e *editor) addEntries(s *scope, want *tree.Node) {
	keys, blocks := keysAndBlocks(want, func(entry tree.Entry) bool { return s.data.Get(entry.Key) == nil })
	if e.doc.HasClosers() {
		e.addInPlaces(s, want, append(keys, blocks...))
		return
	}
	e.addInPlaces(s, want, keys)
	e.addSections(s, blocks)
}

// addInPlaces adds keys, and blocks that have closers.
func (e *editor) addInPlaces(s *scope, want *tree.Node, entries []tree.Entry) {
	if len(entries) == 0 {
		return
	}
	places, spots := e.placesIn(s), map[string]spot{}
	labels := tree.NewMap(0) // the keys under each label that the file lacks
	for _, n := range e.doc.inOrder(s.ID, entries) {
		if holdsBlocks(n.Entry) {
			at := places.ranked(places.forBlock(), n.rank)
			e.addBlock(s, &piece{parent: at.piece}, at.offset, n.Raw, n.item)
			continue
		}
		at, found := spots[n.Key]
		label := want.Note(n.Key).Label
		if !found {
			at, found = places.find(n.Key, label, n.item.Kind == tree.Null)
		}
		if found {
			spots[n.Key] = at
			e.addSetting(places.ranked(at, n.rank), n.Raw, n.item)
			continue
		}
		labels.Set(label, cmp.Or(labels.Get(label), tree.NewMap(0)))
		labels.Get(label).Put(n.Entry)
	}
	for label := range labels.Entries() {
		e.addBlock(s, &piece{parent: e.doc.top}, places.newLabel(), label.Key, label.Value)
	}
}

// addSections adds blocks that have no closers, or the first rows. They go last, unless
// the dialect wants one first, or has one that must stay last.
func (e *editor) addSections(s *scope, entries []tree.Entry) {
	var first, others, last []tree.Entry
	for _, entry := range entries {
		switch rule := e.doc.block(entry.Raw); {
		case rule.First:
			first = append(first, entry)
		case rule.Last:
			last = append(last, entry)
		default:
			others = append(others, entry)
		}
	}
	add := func(entries []tree.Entry, goesAbove func(*piece) bool) {
		if len(entries) == 0 {
			return
		}
		at, top := len(e.Source), e.doc.top
		if i := slices.IndexFunc(top.blocks, goesAbove); i >= 0 {
			at = e.above(top.blocks[i])
		}
		for _, entry := range entries {
			for _, repeat := range entry.Value.Items {
				e.addBlock(s, &piece{parent: top}, at, entry.Raw, repeat)
			}
		}
	}
	add(first, func(*piece) bool { return true })
	add(others, func(p *piece) bool { return p.scope.Last })
	add(last, func(*piece) bool { return false })
}

func (e *editor) addSetting(at spot, name string, line *tree.Node) {
	lines, err := e.newSetting(at.piece, at.layout, name, line)
	e.fail(cmp.Or(err, e.refuseOpen(at.offset, "key")), at.piece.scope.names(), name)
	e.insert(at.piece, at.offset, lines)
}

// refuseOpen refuses to put something at a line that the statement above would take in.
func (e *editor) refuseOpen(at int, what string) error {
	if open := e.open[at]; open != nil {
		return fault.OnLine(e.Line(open.End), "a last backslash with no line to continue would take in the new %s; remove it", what)
	}
	return nil
}

// newSetting returns the lines of a new setting in a piece.
func (e *editor) newSetting(in *piece, style layout, name string, line *tree.Node) (string, error) {
	name = cmp.Or(line.Tag, name)
	spelling, err := e.doc.spellName(name)
	if vet := e.doc.Rules.VetName; vet != nil {
		err = cmp.Or(vet(name), err)
	}
	if err != nil {
		return "", err
	}
	if spelling = in.lessPrefix(spelling); !strings.HasPrefix(spelling, style.prefix) {
		spelling = style.prefix + spelling
	}
	written, err := e.doc.spellSetting(e.doc.Key(in.scope.ID, name), spelling, style, line, "")
	return style.indent + spelling + e.doc.afterName(written, style.indent+style.deeper) + e.doc.Terminator + "\n", err
}

// addBlock writes a block or a row into a scope, at a line that is beside another piece.
func (e *editor) addBlock(outer *scope, beside *piece, at int, name string, data *tree.Node) {
	var lines budget.Builder
	switch {
	case e.doc.Rules.Table != nil:
		e.err = cmp.Or(e.err, e.refuseOpen(at, "row"))
		e.Insert(at, e.joinCells(beside, e.spellCells(nil, nil, data))+"\n")
	case !e.doc.HasClosers():
		e.writeBlock(&lines, outer.names(), name, data, "", e.safeIndent(at, e.usual.indent))
		e.sections.Add(at, lines.String())
	default:
		e.err = cmp.Or(e.err, e.refuseOpen(at, "block"))
		indent := e.indentIn(beside.parent)
		e.writeBlock(&lines, outer.names(), name, data, indent, indent+e.usual.step)
		e.insert(beside.parent, at, lines.String())
	}
}

// writeBlock writes a new block whose header has the indentation outer, and whose statements have inner.
func (e *editor) writeBlock(lines *budget.Builder, path tree.Path, name string, data *tree.Node, outer, inner string) {
	header, err := e.doc.spellHeader(name)
	e.fail(err, path, name)
	lines.Add(outer, header, "\n")
	style, in := e.usual, &piece{scope: &scope{Block: e.doc.block(name)}}
	style.indent, path = inner, path.With(name)
	for _, n := range e.doc.inOrder(in.scope.ID, slices.Collect(data.Entries())) {
		if holdsBlocks(n.Entry) {
			e.writeBlock(lines, path, n.Raw, n.item, inner, inner+style.step)
			continue
		}
		setting, err := e.newSetting(in, style, n.Raw, n.item)
		e.fail(err, path, n.Raw)
		lines.Add(setting)
	}
	if e.doc.HasClosers() {
		lines.Add(outer, e.doc.CloserOf(name), "\n")
	}
}
