package json

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

type editor struct {
	*text.Editor
	doc *document
}

func (d *document) Edit(wanted []*tree.Node) ([]text.Splice, error) {
	e := editor{text.NewEditor(d.source), d}
	habit := layout{step: "  ", colon: ": ", spread: true}
	switch span := d.rootSpan(); {
	case wanted[0] == d.root:
	case span.Start == span.End:
		e.Insert(len(e.Source), habit.spell(wanted[0])+"\n")
	default:
		e.edit(span, d.root, wanted[0], habit)
	}
	return e.Done(), format.CommentedOut{}.Refuse(wanted, "JSON has no comments; use $delete: true")
}

// edit makes the value at span hold want. The layout is that of its own line.
func (e *editor) edit(span text.Span, old, want *tree.Node, habit layout) {
	if old.IsScalar() || old.Kind != want.Kind || old.IsEmpty() && !strings.Contains(e.Slice(span), "/") {
		if !tree.Equal(old, want) {
			e.Replace(span, habit.spell(want))
		}
		return
	}
	members := e.doc.members(span, old.Len())
	habit = e.layoutOf(span, members, habit)
	list := flow.List{Span: span, Gap: habit.gap(), Step: habit.step}
	list.Member = func(i int) text.Span { return members[i].span() }
	if old.Kind == tree.Map {
		keys := make([]string, len(members))
		for i, m := range members {
			keys[i] = unquote(e.Slice(m.key))
		}
		steps := tree.DiffMap(keys, old, want)
		// Of duplicate keys the last is changed.
		done := map[string]bool{}
		for i, m := range slices.Backward(members) {
			if before, after := old.Get(keys[i]), steps[i].Value; after != nil && after != before && !done[keys[i]] {
				done[keys[i]] = true
				e.edit(m.value, before, after, e.lineOf(m, habit))
			}
		}
		e.editList(list, steps, habit, true)
		return
	}
	steps := tree.Changes(old.Items, want.Items, tree.Alike)
	for _, step := range steps {
		if step.Old != tree.None && step.Value != nil && step.Value != old.Items[step.Old] {
			e.edit(members[step.Old].value, old.Items[step.Old], step.Value, e.lineOf(members[step.Old], habit))
		}
	}
	e.editList(list, steps, habit, false)
}

func (e *editor) editList(list flow.List, steps []tree.Step, habit layout, keyed bool) {
	list.Comment = func(offset int) int { return commentEnd(e.Source, offset) }
	list.Write = func(entry tree.Entry, ownLine bool, indent string) string {
		habit.spread, habit.indent = ownLine, indent
		if keyed {
			return habit.spellEntry(entry)
		}
		return habit.spell(entry.Value)
	}
	list.Edit(e.Editor, steps)
}

// layoutOf returns the habits that the members at span show, and the given ones for the rest.
func (e *editor) layoutOf(span text.Span, members []member, habit layout) layout {
	if len(members) == 0 {
		return habit
	}
	last := members[len(members)-1]
	if colon := e.Slice(text.Span{Start: last.key.End, End: last.value.Start}); strings.Trim(colon, " ") == ":" {
		habit.colon = text.Squeeze(colon)
	}
	if e.StartsLine(last.key.Start) {
		if step, deeper := strings.CutPrefix(e.Indent(last.key.Start), e.Indent(span.Start)); deeper && step != "" {
			habit.step = step
		}
	}
	return habit
}

// lineOf returns the layout for a member's value, which spreads only if it has its own line.
func (e *editor) lineOf(m member, habit layout) layout {
	if habit.spread = e.StartsLine(m.key.Start); habit.spread {
		habit.indent = e.Indent(m.key.Start)
	}
	return habit
}
