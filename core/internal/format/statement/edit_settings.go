package statement

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editSettings edits the lines of some keys that a scope has.
func (e *editor) editSettings(s *scope, keys []tree.Entry, want *tree.Node) {
	changed := map[*tree.Node]site{}
	for _, old := range keys {
		for _, line := range old.Value.Items {
			changed[line] = site{}
		}
	}
	for setting := range s.settings {
		if _, is := changed[setting.value()]; is {
			changed[setting.value()] = setting
		}
	}
	for _, old := range keys {
		e.editLines(s, old, changed, linesOf(want.Get(old.Key)), want.Note(old.Key).CommentOut)
	}
}

func (e *editor) editLines(s *scope, old tree.Entry, sites map[*tree.Node]site, want []*tree.Node, asComment bool) {
	neighbour := sites[old.Value.Items[0]]
	at := neighbour.Start // of the next new line, or -1 for below the neighbour
	if e.StartsLine(at) {
		at = e.LineStart(at)
	}
	steps := tree.DiffList(old.Value.Items, want, func(_, _ *tree.Node) bool { return true })
	moved := findMoves(steps, func(i int) (text.Span, bool) { return e.withComments(sites[old.Value.Items[i]].Statement) })
	if len(moved) > 0 && e.StartsLine(at) {
		at = e.Above(at, e.doc.Marks)
	}
	for _, step := range steps {
		if step.Old == tree.None {
			if at < 0 {
				at = e.below(neighbour.piece, neighbour.End)
			}
			if lines, moves := moved[step.Moved]; moves {
				e.insert(neighbour.piece, at, e.Copy(lines))
			} else {
				e.addSetting(spot{neighbour.piece, at, e.layoutOf(neighbour)}, e.doc.nameOf(neighbour), step.Value)
			}
			continue
		}
		line := old.Value.Items[step.Old]
		neighbour, at = sites[line], -1
		if lines, moves := moved[step.Old]; moves {
			e.Delete(lines)
		} else if step.Value == nil {
			e.fail(e.remove(neighbour.Statement, asComment), s.names(), old.Raw)
		} else if !tree.Equal(line, step.Value) {
			e.fail(e.setValue(neighbour, step.Value), s.names(), old.Raw)
		}
	}
}

// setValue changes a setting line by line, so that the lines that stay keep their bytes.
func (e *editor) setValue(old site, want *tree.Node) error {
	style, before := e.layoutOf(old), spellingOf(e.Source, old.Statement)
	key, name := e.doc.keyOf(old), e.Slice(old.Name)
	if want.Tag != old.value().Tag {
		key, name, before = e.doc.Key(old.piece.scope.ID, want.Tag), want.Tag, ""
		e.Replace(old.Name, name)
	}
	written, err := e.doc.spellSetting(key, name, style, want, before)
	if err != nil {
		return err
	}
	e.close(old.Statement)
	if !e.doc.indentsLines() {
		e.rescueComments(old, written.value)
		e.setFirstLine(old, written)
		return nil
	}
	lines, had := strings.Split(written.value, "\n"), strings.Split(before, "\n")
	written.value = lines[0]
	if lines[0] != had[0] || written.bare != old.IsBare() {
		e.setFirstLine(old, written)
	}
	needsDepth := e.doc.Continues == nil || slices.ContainsFunc(lines[:len(lines)-1], func(line string) bool { return !e.doc.Continues(line) })
	at := e.NextLine(old.Value.End)
	for _, step := range tree.DiffList(tree.NewStrings(had[1:]).Items, tree.NewStrings(lines[1:]).Items, tree.Alike) {
		if step.Old == tree.None {
			e.Insert(at, style.indent+style.deeper+step.Value.Text+"\n")
			continue
		}
		line := old.Continued()[step.Old]
		at = e.NextLine(line.End)
		if step.Value == nil {
			e.Delete(e.Lines(line))
		} else if needsDepth && len(e.Indent(line.Start)) <= len(style.indent) {
			e.Insert(line.Start, style.indent+style.deeper)
		}
	}
	return nil
}

// rescueComments moves the comments between a setting's words ahead of it, unless its new value has them.
func (e *editor) rescueComments(old site, value string) {
	value = strings.ReplaceAll(value, "\r", "\n")
	for _, next := range old.piece.statements[old.index+1:] {
		if next.Start >= old.Value.End {
			return
		}
		if comment := e.Slice(next.Span); next.Start < old.Value.Start || !strings.Contains(value, comment+"\n") {
			// The blanks before it, and no more: the start of its line may lie inside an earlier statement.
			blanks := text.Span{Start: e.BackBlanks(old.Start), End: old.Start}
			e.Insert(blanks.Start, e.Slice(blanks)+comment+"\n")
		}
	}
}

// setFirstLine writes the part of a value that is on its key's line. A comment
// beside it moves to the line above if the new value could not have one.
func (e *editor) setFirstLine(old site, written spelt) {
	span, wasEmpty := text.Span{Start: old.Name.End, End: old.Value.End}, old.Value.Start == old.Value.End
	switch {
	case e.doc.Terminator != "":
	case e.EndsLine(span.End) && (wasEmpty || e.doc.Verbatim):
		span.End = e.LineEnd(span.End)
	case e.IsComment(span.End, e.doc.Marks):
		if wasEmpty { // the blanks before the comment are its own
			span.End = e.BackBlanks(span.End)
		}
		tail := e.Slice(text.Span{Start: span.End, End: e.LineEnd(span.End)})
		quoted, isLiteral := e.doc.keyOf(old).Syntax.Read(`""`)
		switch {
		case e.doc.scansBack(written, tail):
		case written.value == "" && !written.bare && isLiteral && quoted == "":
			written.value = `""`
		default:
			e.Insert(e.LineStart(span.Start), e.Indent(span.Start)+strings.TrimLeft(tail, " \t")+"\n")
			span.End += len(tail)
		}
	}
	e.Replace(span, e.doc.afterName(written, ""))
}
