package keyvalue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (e *editor) editSection(s *section, want *tree.Node) {
	if want == s.data {
		return
	}
	changed := map[*tree.Node]*Line{}
	for old := range s.data.Entries() {
		if want.Get(old.Key) != old.Value {
			for _, value := range old.Value.Items {
				changed[value] = nil
			}
		}
	}
	for i := range e.doc.entries(s) {
		if _, is := changed[e.doc.values[i]]; is {
			changed[e.doc.values[i]] = &e.doc.lines[i]
		}
	}
	for old := range s.data.Entries() {
		if changed[old.Value.Items[0]] != nil {
			e.editKey(s, old, changed, cmp.Or(want.Get(old.Key), tree.NewList()))
		}
	}
	e.addKeys(s, want)
}

func (e *editor) editKey(s *section, old tree.Entry, lines map[*tree.Node]*Line, want *tree.Node) {
	neighbour := lines[old.Value.Items[0]]
	at := neighbour.Start // of the next new line, or -1 for below the neighbour
	if e.StartsLine(at) {
		at = e.LineStart(at)
	}
	for _, step := range tree.DiffList(old.Value.Items, want.Items, func(_, _ *tree.Node) bool { return true }) {
		if step.Old == tree.None {
			if at < 0 {
				at = e.below(neighbour)
			}
			e.insert(at, s, old.Raw, e.newEntry(s, e.layoutOf(neighbour), e.doc.nameOf(neighbour), step.Value))
			continue
		}
		value := old.Value.Items[step.Old]
		neighbour, at = lines[value], -1
		if step.Value == nil {
			e.fail(e.removeEntry(neighbour), s.name, old.Raw)
		} else if !tree.Equal(value, step.Value) {
			e.fail(e.setValue(s, neighbour, step.Value), s.name, old.Raw)
		}
	}
}

// addKeys adds the keys that a section lacks.
func (e *editor) addKeys(s *section, want *tree.Node) {
	var places *places
	var labels []string
	labelled := map[string]*tree.Node{} // the keys under each label that the file lacks
	for entry := range want.Entries() {
		if s.data.Get(entry.Key) != nil {
			continue
		}
		if places == nil {
			places = e.placesIn(s)
		}
		label := entry.Value.Raw
		at, habit, found := places.find(entry.Key, label, entry.Value.Items[0].Kind == tree.Null)
		if !found {
			if labelled[label] == nil {
				labels, labelled[label] = append(labels, label), tree.NewMap(0)
			}
			labelled[label].Put(entry)
			continue
		}
		for _, value := range entry.Value.Items {
			e.insert(at, s, entry.Raw, e.newEntry(s, habit, entry.Raw, value))
		}
	}
	for _, label := range labels {
		e.addSection(places.newLabel(), label, labelled[label])
	}
}

// newEntry returns the lines of a new entry.
func (e *editor) newEntry(s *section, habit layout, name string, value *tree.Node) string {
	spelt, err := e.doc.spellName(name)
	var written entry
	if err == nil {
		if !strings.HasPrefix(spelt, habit.prefix) {
			spelt = habit.prefix + spelt
		}
		written, err = e.doc.spellEntry(e.doc.Key(s.ID, name), spelt, habit.delimiter, value, "")
	}
	e.fail(err, s.name, name)
	return habit.indent + e.doc.text(written, habit.indent+habit.deeper) + "\n"
}

func (e *editor) insert(at int, s *section, key, lines string) {
	if open := e.open[at]; open != nil {
		e.fail(fault.OnLine(e.Line(open.End), "a last backslash with no line to continue would take in the new key; remove it"), s.name, key)
	}
	e.Insert(at, lines)
}

// close notes that an entry is rewritten or gone, and so takes in no line.
func (e *editor) close(line *Line) {
	if line.Open {
		delete(e.open, e.NextLine(line.End))
	}
}

// below returns the start of the line after an entry, and after whatever starts beside it.
func (e *editor) below(line *Line) int {
	at := e.NextLine(line.End)
	for i := e.doc.lineAt(line.End - 1); i < len(e.doc.lines) && e.doc.lines[i].Start < at; i++ {
		if end := e.doc.lines[i].End; end >= at {
			at = e.NextLine(end)
		}
	}
	return at
}

// removeEntry takes an entry's lines, or only its own text where it shares them.
func (e *editor) removeEntry(line *Line) error {
	e.close(line)
	next := e.SkipBlanks(line.End)
	switch {
	case line.Tied:
		return fault.OnLine(e.Line(line.Start), "the key shares one statement with others; give each a line of its own first")
	case e.StartsLine(line.Start) && (e.EndsLine(next) || e.IsComment(next, e.doc.Marks)):
		e.Delete(e.Lines(line.Span))
	case e.EndsLine(next):
		e.Delete(text.Span{Start: e.BackBlanks(line.Start), End: next})
	case e.At(next) == ';' && !e.IsComment(next, e.doc.Marks):
		e.Delete(text.Span{Start: line.Start, End: e.SkipBlanks(next + 1)})
	default:
		e.Delete(text.Span{Start: line.Start, End: next})
	}
	return nil
}

// setValue changes an entry piece by piece, so that the pieces that stay keep their bytes.
func (e *editor) setValue(s *section, old *Line, want *tree.Node) error {
	habit, before := e.layoutOf(old), spellingOf(e.Source, old)
	written, err := e.doc.spellEntry(e.doc.Key(s.ID, e.doc.nameOf(old)), e.Slice(old.Name), habit.delimiter, want, before)
	if err != nil {
		return err
	}
	e.close(old)
	if !e.doc.hasPieces() {
		e.setFirstPiece(old, written)
		return nil
	}
	pieces, had := strings.Split(written.value, "\n"), strings.Split(before, "\n")
	if written.value = pieces[0]; pieces[0] != had[0] || written.bare != old.isBare() {
		e.setFirstPiece(old, written)
	}
	needsDepth := e.doc.Continues == nil || slices.ContainsFunc(pieces[:len(pieces)-1], func(piece string) bool { return !e.doc.Continues(piece) })
	at := e.NextLine(old.Value.End)
	for _, step := range tree.DiffList(asNodes(had[1:]), asNodes(pieces[1:]), tree.Alike) {
		if step.Old == tree.None {
			e.Insert(at, habit.indent+habit.deeper+step.Value.Text+"\n")
			continue
		}
		piece := old.More()[step.Old]
		if at = e.NextLine(piece.End); step.Value == nil {
			e.Delete(e.Lines(piece))
		} else if needsDepth && len(e.Indent(piece.Start)) <= len(habit.indent) {
			e.Insert(piece.Start, habit.indent+habit.deeper)
		}
	}
	return nil
}

// setFirstPiece writes the part of a value that is on its key's line. A comment
// beside it moves to the line above if the new value could not have one.
func (e *editor) setFirstPiece(old *Line, written entry) {
	span, wasEmpty := text.Span{Start: old.Name.End, End: old.Value.End}, old.Value.Start == old.Value.End
	switch {
	case e.EndsLine(span.End) && (wasEmpty || e.doc.Verbatim):
		span.End = e.LineEnd(span.End)
	case e.IsComment(span.End, e.doc.Marks):
		if wasEmpty { // the blanks before the comment are its own
			span.End = e.BackBlanks(span.End)
		}
		tail := e.Slice(text.Span{Start: span.End, End: e.LineEnd(span.End)})
		switch {
		case e.doc.scansBack(written, tail):
		case written.value == "" && !written.bare && e.readsEmptyQuotes(old):
			written.value = `""`
		default:
			e.Insert(e.LineStart(span.Start), e.Indent(span.Start)+strings.TrimLeft(tail, " \t")+"\n")
			span.End += len(tail)
		}
	}
	e.Replace(span, e.doc.text(written, "")[len(written.name):])
}

func (e *editor) readsEmptyQuotes(line *Line) bool {
	value, literal := e.doc.Key("", e.doc.nameOf(line)).Syntax.Read(`""`)
	return literal && value == ""
}

func asNodes(lines []string) []*tree.Node {
	nodes := make([]*tree.Node, len(lines))
	for i, line := range lines {
		nodes[i] = tree.NewString(line)
	}
	return nodes
}
