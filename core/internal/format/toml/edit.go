package toml

import (
	"slices"
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

const commentMarks = "#"

// editor edits the tables that headers and dotted keys define.
type editor struct {
	*text.Editor
	doc          *document
	sections     text.Sections
	commentedOut format.CommentedOut
	retired      tree.Retired
	// fileLayout is the layout of the file's last table with a pair, and margin its header's.
	fileLayout layout
	margin     string
}

func (d *document) Edit(wanted []*tree.Node) ([]text.Splice, error) {
	if err := checkWritable(wanted[0]); err != nil {
		return nil, err
	}
	e := editor{Editor: text.NewEditor(d.source), doc: d, commentedOut: format.CommentedOut{}, fileLayout: layout{equals: " = "}}
	e.retired = wanted[0].Retired()
	var last *node
	for _, table := range d.tables {
		if len(table.pairs) > 0 {
			last = table
		}
	}
	if last != nil {
		e.fileLayout, e.margin = e.layoutOf(last), e.marginOf(last)
	}
	e.editTable(d.root, "", wanted[0])
	e.sections.Apply(e.Editor)
	return e.Done(), e.commentedOut.Refuse(wanted, "it shares a line in brackets or braces; give it a line of its own, or use $delete: true")
}

// layoutOf returns the layout of a table's last pair, or else the file's.
func (e *editor) layoutOf(table *node) layout {
	if len(table.pairs) == 0 {
		l := e.fileLayout
		l.indent = e.marginOf(table) + strings.TrimPrefix(l.indent, e.margin)
		if table == e.doc.root {
			l.indent = ""
		}
		return l
	}
	last := table.last()
	l := layout{equals: text.Squeeze(e.Slice(text.Span{Start: last.name.End, End: last.Start}))}
	if e.StartsLine(last.name.Start) {
		l.indent = e.Indent(last.name.Start)
	}
	return l
}

// marginOf returns the indentation of a table's header.
func (e *editor) marginOf(table *node) string {
	if table.form != headed || table == e.doc.root {
		return ""
	}
	return e.Indent(table.Start)
}

// editTable edits a table that is not in braces. Name is its dotted path, as a header would spell it.
func (e *editor) editTable(table *node, name string, want *tree.Node) {
	if table.form == headed {
		name = e.Slice(table.name)
	}
	added := table.newEntries(want)
	for old := range table.data.Entries() {
		child, wanted := table.child(old.Key), want.Get(old.Key)
		switch {
		case wanted == old.Value:
		case format.CommentsOut(want, old.Key):
			e.commentOut(child)
		case wanted != nil && child.form <= inline:
			e.editValue(child, wanted)
		case wanted.Is(tree.Map) && child.form != repeated:
			e.editTable(child, below(name, old), wanted)
		case wanted.Is(tree.List) && child.form == repeated && needsHeader(wanted):
			e.editRepeated(child, wanted)
		default:
			if wanted.Is(tree.List) && child.form == repeated {
				e.keepItemComments(child, wanted)
			}
			e.remove(child)
			if wanted != nil {
				old.Value = wanted
				added = append(added, old)
			}
		}
	}
	var pairs, tables []tree.Entry
	for _, entry := range added {
		if table.form != dotted && needsHeader(entry.Value) {
			tables = append(tables, entry)
		} else {
			pairs = append(pairs, entry)
		}
	}
	e.addPairs(table, name, pairs, want)
	if len(tables) == 0 {
		return
	}
	at, model := len(e.Source), (*node)(nil)
	if table != e.doc.root {
		at, model = e.after(table)
	}
	for _, entry := range tables {
		e.addTables(at, model, below(name, entry), entry.Value, false)
	}
}

// newEntries returns the entries of want that a table lacks.
func (n *node) newEntries(want *tree.Node) []tree.Entry {
	return slices.DeleteFunc(slices.Collect(want.Entries()), func(entry tree.Entry) bool { return n.child(entry.Key) != nil })
}

func below(name string, entry tree.Entry) string {
	if name == "" {
		return spellKey(entry)
	}
	return name + "." + spellKey(entry)
}

func (e *editor) addPairs(table *node, name string, pairs []tree.Entry, want *tree.Node) {
	if len(pairs) == 0 && (table.form == headed || !want.IsEmpty()) {
		return
	}
	if table.form == implicit {
		own := tree.NewMap(len(pairs))
		for _, entry := range pairs {
			own.Put(entry)
		}
		at, model := e.after(table)
		e.addTables(at, model, name, own, false)
		return
	}
	layout := e.layoutOf(table)
	var lines budget.Builder
	e.spellPairs(table, pairs, want, func(pair string) { lines.Add(layout.indent, pair, "\n") })
	switch {
	case table != e.doc.root || len(table.pairs) > 0:
		e.Insert(e.end(table), lines.String())
	case len(e.doc.tables) > 1:
		e.sections.AddFirst(e.Above(e.LineStart(e.doc.tables[1].Start), commentMarks), lines.String())
	default:
		e.Insert(len(e.Source), lines.String())
	}
}

// spellPairs gives the new pairs of a table. A dotted one that has lost all its
// keys needs a pair to go on existing.
func (e *editor) spellPairs(table *node, entries []tree.Entry, want *tree.Node, add func(pair string)) {
	layout, prefix := e.layoutOf(table), ""
	if table.form == dotted {
		if want.IsEmpty() {
			add(e.Slice(table.name) + layout.equals + "{}")
			return
		}
		prefix = e.Slice(table.name) + "."
	}
	for _, entry := range entries {
		layout.spellDotted(prefix, entry, add)
	}
}

// addTables writes tables at a line, in the layout of model or, for nil, of the file.
func (e *editor) addTables(at int, model *node, name string, data *tree.Node, isItem bool) {
	layout, margin := e.fileLayout, ""
	if model != nil {
		layout, margin = e.layoutOf(model), e.marginOf(model)
	} else {
		layout.indent = strings.TrimPrefix(layout.indent, e.margin)
	}
	layout.spellTables(margin, name, data, isItem, func(lines string) { e.sections.Add(at, lines) })
}

// end returns the line after a table's own last pair, or after its header.
func (e *editor) end(table *node) int { return e.NextLine(table.last().End) }

// after returns the line after a table and all its subtables, and the last of them.
func (e *editor) after(table *node) (line int, last *node) {
	table.eachHeaded(func(relative *node) {
		if last == nil || relative.Start > last.Start {
			last = relative
		}
	})
	return e.Below(e.end(last), commentMarks), last
}

func (n *node) eachHeaded(visit func(*node)) {
	if n.form == headed {
		visit(n)
	}
	for i := 0; n.form >= dotted && i < len(n.children); i++ {
		n.children[i].eachHeaded(visit)
	}
}

func (e *editor) editRepeated(list *node, want *tree.Node) {
	model := list.children[0]
	at := e.Above(e.LineStart(model.Start), commentMarks)
	steps := tree.DiffList(list.data.Items, want.Items, e.retired.Sparing(tree.Alike))
	relocated := map[int]bool{}
	for _, step := range steps {
		relocated[step.Moved] = step.IsRelocation()
	}
	for i, step := range steps {
		if step.Old == tree.None {
			e.addItem(at, model, list, step)
			continue
		}
		model = list.children[step.Old]
		switch {
		case relocated[step.Old]:
			model.eachHeaded(func(table *node) { e.sections.Remove(e.linesWithComments(table)) })
		case step.Value == nil:
			e.remove(model)
		case step.Value != model.data:
			e.editTable(model, "", step.Value)
		}
		if i+1 < len(steps) && steps[i+1].Old == tree.None {
			at, _ = e.after(model)
		}
	}
}

func (e *editor) addItem(at int, model, list *node, step tree.Step) {
	if step.Moved == tree.None {
		e.addTables(at, model, e.Slice(model.name), step.Value, true)
		return
	}
	lines := e.lines
	if step.IsRelocation() {
		lines = e.linesWithComments
	}
	list.children[step.Moved].eachHeaded(func(table *node) { e.sections.Add(at, e.Copy(lines(table))) })
}

func (e *editor) linesWithComments(table *node) text.Span {
	return text.Span{Start: e.Above(e.LineStart(table.Start), commentMarks), End: e.end(table)}
}

func (e *editor) lines(table *node) text.Span {
	return text.Span{Start: e.LineStart(table.Start), End: e.end(table)}
}

// keepItemComments keeps the comments of the [[items]] that stay in a list that can have no headers.
func (e *editor) keepItemComments(list *node, want *tree.Node) {
	for _, step := range tree.DiffList(list.data.Items, want.Items, tree.Alike) {
		if step.IsRelocation() {
			list.children[step.Moved].eachHeaded(e.keepComments)
		} else if step.Old != tree.None && step.Value != nil {
			list.children[step.Old].eachHeaded(e.keepComments)
		}
	}
}

// keepComments leaves a table's comments where it stood.
func (e *editor) keepComments(table *node) {
	lines, all := e.lines(table), e.doc.comments
	first := sort.Search(len(all), func(i int) bool { return all[i].Start >= lines.Start })
	for i := first; i < len(all) && all[i].Start < lines.End; i++ {
		e.Insert(lines.Start, e.Slice(all[i])+"\n")
	}
}

// remove takes out the lines that define a node, or leaves those of a retired item as comments.
func (e *editor) remove(n *node) {
	switch {
	case e.retired[n.data]:
		e.commentOut(n)
	case n.form == repeated:
		for _, item := range n.children {
			e.remove(item)
		}
	default:
		for _, pair := range n.ownPairs() {
			e.Delete(e.Lines(pair.pair()))
		}
		n.eachHeaded(func(table *node) { e.sections.Remove(e.lines(table)) })
	}
}

// commentOut turns the lines that define a node into comments.
func (e *editor) commentOut(n *node) {
	mark := func(start, end int) {
		indent := len(e.Indent(start))
		e.CommentOut(text.Span{Start: e.LineStart(start) + indent, End: e.LineEnd(end)}, indent)
	}
	for _, pair := range n.ownPairs() {
		mark(pair.name.Start, pair.End)
	}
	n.eachHeaded(func(table *node) { mark(table.Start, table.last().End) })
	e.commentedOut[n.data] = true
}
