package toml

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editValue edits what stands after an equals sign, or inside brackets.
func (e *editor) editValue(n *node, want *tree.Node) {
	switch {
	case tree.Equal(n.data, want):
	case n.data.Date && want.Kind == tree.String && isDate(want.Text):
		e.Replace(n.Span, want.Text)
	case want.Base == n.data && n.data.Style != tree.Bare:
		e.Replace(n.Span, respell(want.Text, e.Slice(n.Span)))
	case n.form == scalar || n.data.Kind != want.Kind || n.form == inline && e.SkipBlanks(n.Start+1) == n.End-1:
		e.Replace(n.Span, e.fileLayout.spell(want, e.Slice(n.Span)))
	case n.form == array:
		e.editArray(n, want)
	default:
		e.editInline(n, want)
	}
}

func (e *editor) flowList(n *node, write func(tree.Entry) string) flow.List {
	return flow.List{
		Span: n.Span, Gap: " ", Step: "  ", Comment: flow.HashComments(e.Source),
		Write: func(entry tree.Entry, _ bool, _ string) string { return write(entry) },
	}
}

func (e *editor) editArray(n *node, want *tree.Node) {
	steps := tree.Changes(n.data.Items, want.Items, e.retired.Sparing(func(old, want *tree.Node) bool {
		return tree.Alike(old, want) || old.Date && isDate(want.Text)
	}))
	named := map[int]node{}
	for _, step := range steps {
		named[step.Old] = node{}
	}
	for i, item := range e.doc.items(n) {
		if _, isNamed := named[i]; isNamed {
			named[i] = item
		}
	}
	// New items take the quotes of the last one.
	quote := ""
	if count := len(n.data.Items); count > 0 && e.At(named[count-1].Start) == '\'' {
		quote = "'"
	}
	for _, step := range steps {
		if item := named[step.Old]; step.Old != tree.None && step.Value != nil {
			e.editValue(&item, step.Value)
		}
	}
	list := e.flowList(n, func(entry tree.Entry) string { return e.fileLayout.spell(entry.Value, quote) })
	list.Member = func(i int) text.Span { return named[i].Span }
	list.CommentsOut = func(i int) bool {
		item := n.data.Items[i]
		e.commentedOut[item] = e.retired[item]
		return e.retired[item]
	}
	list.Edit(e.Editor, steps)
}

// pairFates is what becomes of the pairs in braces.
type pairFates struct {
	stays map[*node]bool
	// commentOut holds the value of the key for whose sake a pair is to become a comment.
	commentOut map[*node]*node
}

// editInline edits a table in braces, whose members are pairs with perhaps dotted keys.
func (e *editor) editInline(n *node, want *tree.Node) {
	fates := pairFates{stays: map[*node]bool{}, commentOut: map[*node]*node{}}
	var added []string
	var size budget.Counter
	e.editPairs(n, want, fates, func(pair string) {
		size.Add(pair)
		added = append(added, pair)
	})
	// A step's key is the whole text of the new pair.
	list := e.flowList(n, func(entry tree.Entry) string { return entry.Key })
	list.Member = func(i int) text.Span { return n.pairs[i].pair() }
	list.CommentsOut = func(i int) bool {
		key := fates.commentOut[n.pairs[i]]
		if key != nil {
			e.commentedOut[key.data] = true
		}
		return key != nil
	}
	var steps []tree.Step
	for i, p := range n.pairs {
		steps = append(steps, tree.Step{Old: i, Moved: tree.None})
		if fates.stays[p] {
			steps[i].Value = p.data
		}
	}
	for _, spelled := range added {
		steps = append(steps, tree.Step{Old: tree.None, Moved: tree.None, Entry: tree.Entry{Key: spelled, Value: want}})
	}
	list.Edit(e.Editor, steps)
}

// editPairs edits the pairs that stay, marks them, and gives the new ones.
func (e *editor) editPairs(table *node, want *tree.Node, fates pairFates, add func(pair string)) {
	var entries []tree.Entry
	for old := range table.data.Entries() {
		child, wanted := table.child(old.Key), want.Get(old.Key)
		switch {
		case format.CommentsOut(want, old.Key):
			for _, pair := range child.ownPairs() {
				fates.commentOut[pair] = child
			}
		case wanted == nil:
		case child.form != dotted:
			fates.stays[child] = true
			e.editValue(child, wanted)
		case wanted.Kind == tree.Map:
			e.editPairs(child, wanted, fates, add)
		default:
			old.Value = wanted
			entries = append(entries, old)
		}
	}
	e.spellPairs(table, append(entries, table.newEntries(want)...), want, add)
}
