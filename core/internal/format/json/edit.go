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
	layout := layout{step: "  ", colon: ": ", spread: true}
	switch span := d.rootSpan(); {
	case wanted[0] == d.root:
	case span.Start == span.End:
		e.Insert(len(e.Source), layout.spell(wanted[0])+"\n")
	default:
		e.edit(span, d.root, wanted[0], layout)
	}
	return e.Done(), format.CommentedOut{}.Refuse(wanted, "JSON has no comments; use $delete: true")
}

// edit makes the value at span hold want. The layout is that of its own line.
func (e *editor) edit(span text.Span, old, want *tree.Node, layout layout) {
	if old.IsScalar() || old.Kind != want.Kind || old.IsEmpty() && !strings.Contains(e.Slice(span), "/") {
		if !tree.Equal(old, want) {
			e.Replace(span, layout.spell(want))
		}
		return
	}
	members := e.doc.members(span, old.Len())
	layout = e.layoutOf(span, members, layout)
	list := flow.List{Span: span, Gap: layout.gap(), Step: layout.step}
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
				e.edit(m.value, before, after, e.lineOf(m, layout))
			}
		}
		e.editList(list, steps, layout, true)
		return
	}
	steps := tree.Changes(old.Items, want.Items, tree.Alike)
	for _, step := range steps {
		if step.Old != tree.None && step.Value != nil && step.Value != old.Items[step.Old] {
			e.edit(members[step.Old].value, old.Items[step.Old], step.Value, e.lineOf(members[step.Old], layout))
		}
	}
	e.editList(list, steps, layout, false)
}

func (e *editor) editList(list flow.List, steps []tree.Step, layout layout, keyed bool) {
	list.Comment = func(offset int) int { return commentEnd(e.Source, offset) }
	list.Write = func(entry tree.Entry, ownLine bool, indent string) string {
		layout.spread, layout.indent = ownLine, indent
		if keyed {
			return layout.spellKey(entry) + layout.spell(entry.Value)
		}
		return layout.spell(entry.Value)
	}
	list.Edit(e.Editor, steps)
}

// layoutOf returns the layout that the members at span show, and the given one for the rest.
func (e *editor) layoutOf(span text.Span, members []member, layout layout) layout {
	if len(members) == 0 {
		return layout
	}
	last := members[len(members)-1]
	if colon := e.Slice(text.Span{Start: last.key.End, End: last.value.Start}); strings.Trim(colon, " ") == ":" {
		layout.colon = text.Squeeze(colon)
	}
	if e.StartsLine(last.key.Start) {
		if step, deeper := strings.CutPrefix(e.Indent(last.key.Start), e.Indent(span.Start)); deeper && step != "" {
			layout.step = step
		}
	}
	return layout
}

// lineOf returns the layout for a member's value, which spreads only if it has its own line.
func (e *editor) lineOf(m member, layout layout) layout {
	layout.spread = e.StartsLine(m.key.Start)
	if layout.spread {
		layout.indent = e.Indent(m.key.Start)
	}
	return layout
}
