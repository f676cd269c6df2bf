package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/flow"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

type editor struct {
	*text.Editor
	speller
	anchors      anchors
	blockEnds    map[int]*blockEnd // by splice
	commentedOut format.CommentedOut
	retired      tree.Retired // of the document at hand
}

// site is a node with what it stands in.
type site struct {
	member
	parent *node // nil at the root
	layout layout
}

func (s site) inFlow() bool { return s.parent != nil && !s.parent.isBlockCollection() }

func (d *document) Edit(wanted []*tree.Node) ([]text.Splice, error) {
	e := editor{Editor: text.NewEditor(d.source), speller: d.speller, anchors: anchors{}, blockEnds: map[int]*blockEnd{}}
	e.commentedOut = format.CommentedOut{}
	e.markBlocks(d.blocks)
	layout := fileLayout(e.Source, d.roots)
	for i, root := range d.roots {
		if wanted[i] != nil {
			e.retired = wanted[i].Retired()
			e.edit(site{member: member{mark: tree.None, value: root}, layout: layout}, wanted[i])
		}
	}
	e.removeDocuments(d, wanted)
	e.addDocuments(d, wanted, layout)
	e.guardBlocks()
	return e.Done(), e.commentedOut.Refuse(wanted, "it shares a line in brackets, or comes from an alias or a <<; "+
		"give it a line of its own, or use $delete: true")
}

// edit makes a node hold want.
func (e *editor) edit(at site, want *tree.Node) {
	n := at.value
	switch {
	case want == n.data && !n.linked:
	case n.form == alias:
		e.editAlias(at, want)
	case n.keepsPair(want):
		e.editEntries(at, want)
	case n.data.IsScalar() || n.form == flowPair:
		if !tree.Equal(n.data, want) {
			e.keepPairComments(n)
			e.replace(at, want)
		}
	case n.data.Kind != want.Kind:
		e.replace(at, want)
	case e.changesForm(at, want):
		e.keepOwnComments(n)
		e.replace(at, want)
	default:
		e.retag(n, want)
		e.editMembers(at, want)
	}
	e.anchors.note(n, want)
}

// changesForm reports whether a collection goes from block to empty, or the other way.
func (e *editor) changesForm(at site, want *tree.Node) bool {
	n := at.value
	if n.isBlockCollection() {
		return want.IsEmpty()
	}
	return n.length() == 0 && !want.IsEmpty() && !at.inFlow() && !strings.Contains(e.Slice(n.Span), "#")
}

func (e *editor) editMembers(at site, want *tree.Node) {
	n := at.value
	at.layout = at.layout.near(e.Source, n)
	var steps []tree.Step
	if want.Kind == tree.List {
		steps = e.editItems(at, want)
	} else {
		steps = e.editEntries(at, want)
	}
	if n.isBlockCollection() {
		e.editBlock(at, steps)
		return
	}
	list := flow.List{Span: n.Span, Gap: " ", Step: "  ", Comment: flow.HashComments(e.Source)}
	list.Member = n.memberSpan
	// A comma or bracket must not come to touch the colon or tag of an empty value.
	list.NeedsSpace = func(i int) bool { return n.member(i).endsEmpty() }
	list.CommentsOut = func(i int) bool { return e.commentsOut(n.member(i), want) }
	list.Write = func(entry tree.Entry, _ bool, _ string) string {
		value := flow.Tag(entry.Value) + e.spellFlow(entry.Value, 0, true)
		if n.form == flowMap {
			return e.spellFlowKey(entry) + value
		}
		return value
	}
	list.Edit(e.Editor, steps)
}

// editItems edits the items that stay, and returns the steps that are left.
func (e *editor) editItems(at site, want *tree.Node) []tree.Step {
	n := at.value
	diff := tree.Changes
	if n.linked { // each anchor must be passed
		diff = tree.DiffList
	}
	steps := diff(n.data.Items, want.Items, e.retired.Sparing(tree.Alike))
	for i, step := range steps {
		if step.IsRelocation() && n.form == blockList {
			e.Delete(e.commentsAbove(at, step.Moved))
		} else if step.Moved != tree.None && !e.movable(n, step) {
			steps[i].Moved = tree.None
		}
		if step.Old != tree.None && step.Value != nil {
			e.edit(site{n.member(step.Old), n, at.layout}, step.Value)
		} else if step.Value == nil && n.form == blockList && e.commentsOut(n.members[step.Old], want) {
			e.commentOut(n, n.members[step.Old])
			steps[i].Value = n.data.Items[step.Old] // its lines stay
		}
	}
	return steps
}

// editEntries edits the entries that stay, and returns the steps that are left.
func (e *editor) editEntries(at site, want *tree.Node) []tree.Step {
	n := at.value
	// present is what the map would hold with no new entry.
	present, merges := e.editMerges(at, want)
	keys := make([]string, len(n.members))
	for i, m := range n.members {
		keys[i] = m.name(e.Source)
	}
	steps := tree.DiffMap(keys, present, want)
	for i, m := range n.members {
		value, inner := steps[i].Value, site{m, n, at.layout}
		switch {
		case m.isMerge():
			steps[i].Value = m.value.data
			if !merges {
				steps[i].Value = nil
				e.keepComments(n, i)
			}
		case n.form == blockMap && e.commentsOut(m, want):
			e.commentOut(n, m)
			steps[i].Value = m.value.data // its lines stay
		case value == nil || value == m.value.data && !m.value.linked && !m.key.linked:
		default:
			e.anchors.keep(m.key)
			if n.data.Get(keys[i]) != m.value.data { // a later duplicate wins
				value = m.value.data
			}
			e.edit(inner, value)
		}
	}
	return steps
}

// put replaces span with lines, which may end in a block scalar.
func (e *editor) put(span text.Span, lines string, tail *blockEnd) {
	if tail != nil {
		e.blockEnds[len(e.Splices)] = tail
	}
	e.Replace(span, lines)
}
