package format

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// fates tells what the wanted roots make of each old value.
type fates struct {
	old, wanted []*tree.Node
	lists       map[[2]*tree.Node]pairing
	// folded is nil for most documents.
	folded Folded
	// unfolded holds the long forms, each of which is asked for once for each child.
	unfolded map[*tree.Node]*tree.Node
}

// fate is what becomes of one value.
type fate struct {
	// want is nil if the value goes. Where nothing changes, the two may be an ancestor's.
	old, want *tree.Node
	inList    bool
	// displaced marks a value whose text may go though it stays, to be written elsewhere.
	// If it is relocated, the comments above it go along.
	displaced, relocated bool
	// commentOut is for a value that goes.
	commentOut demand
}

// demand is whether an edit may do something, or must.
type demand uint8

const (
	mustNot demand = iota
	may
	must
)

func (f fates) of(document int, path tree.Path) fate {
	at, retired := fate{old: f.old[document], want: f.wanted[document]}, f.wanted[document].Retired()
	for _, step := range path {
		if at.old == at.want || at.want == nil {
			break
		}
		if index, isIndex := step.(int); isIndex && f.folded != nil {
			at = f.ofRepeat(at, index, retired)
		} else if at.old.Kind != at.want.Kind {
			at.want = nil
		} else if key, isKey := step.(string); isKey {
			if CommentsOut(at.want, key) {
				at.commentOut = must
			} else if at.want.Note(key).CommentOut { // it may lose some of its lines
				at.commentOut = may
			}
			at.old, at.want, at.inList = at.old.Get(key), at.want.Get(key), false
		} else {
			at = f.ofItem(at, index, retired)
		}
	}
	if at.want == nil && at.commentOut == mustNot && len(retired) > 0 && passesAny(f.old[document], path, retired) {
		at.commentOut = may // its whole list goes
	}
	return at
}

// passesAny reports whether a path from n leads to or through one of the items.
func passesAny(n *tree.Node, path tree.Path, items tree.Retired) bool {
	for i := 0; i < len(path) && n != nil && !items[n]; i++ {
		if index, isIndex := path[i].(int); isIndex {
			n = itemsOf(n)[index]
		} else if key, isKey := path[i].(string); isKey {
			n = n.Get(key)
		}
	}
	return items[n]
}

func (f fates) ofItem(at fate, index int, retired tree.Retired) fate {
	list := f.pair(at.old, at.want, retired)
	at.relocated = at.relocated || list.relocated[index]
	at.displaced = at.displaced || at.relocated || list.rewritten
	at.old, at.want, at.inList = itemsOf(at.old)[index], list.items[index], true
	if at.want == nil && retired[at.old] {
		at.commentOut = must
	}
	return at
}

// ofRepeat is ofItem in a [Folded] document.
func (f fates) ofRepeat(at fate, index int, retired tree.Retired) fate {
	if at.old.Kind == tree.List || at.want.Kind == tree.List || retired[at.old] {
		at = f.ofItem(at, index, retired)
	}
	switch {
	case at.want == nil || at.want == at.old:
	case at.want.Style == tree.Verbatim:
		at.want = nil
	default:
		at.old, at.want = f.unfold(at.old), f.unfold(at.want)
	}
	return at
}

func (f fates) unfold(repeat *tree.Node) *tree.Node {
	if f.unfolded[repeat] == nil {
		f.unfolded[repeat] = f.folded.Unfold(repeat)
	}
	return f.unfolded[repeat]
}

// itemsOf takes anything but a list for a list of one.
func itemsOf(n *tree.Node) []*tree.Node {
	if n.Kind == tree.List {
		return n.Items
	}
	return []*tree.Node{n}
}

// isVerbatim reports whether a path in the result of a [Folded] document leads into text that was given as it is.
func (f fates) isVerbatim(document int, path tree.Path) bool {
	if f.folded == nil {
		return false
	}
	at := f.wanted[document]
	for _, step := range path {
		if index, isIndex := step.(int); isIndex {
			at = itemsOf(at)[index]
		} else if key, _ := step.(string); at.Style != tree.Verbatim {
			at = at.Get(key)
		} else {
			break
		}
	}
	return at.Style == tree.Verbatim
}

// isRewritten reports whether the value's own text changes, and not just that of its members.
func (f fate) isRewritten() bool {
	switch {
	case f.old == f.want:
		return false
	case f.want == nil || f.old.Kind != f.want.Kind:
		return true
	case f.old.IsScalar() || f.old.IsEmpty() || f.want.IsEmpty():
		return !tree.Equal(f.old, f.want)
	}
	return f.old.Tag != f.want.Tag && (f.want.Tag != "" || f.want.Untagged)
}

// keepsComments reports whether a value of the same sort is still wanted here.
func (f fate) keepsComments() bool {
	switch {
	case f.want == nil:
		return false
	case !f.old.IsScalar():
		return f.old.Kind == f.want.Kind
	case f.inList && !f.want.Derives(f.old): // another item in its place owes it nothing
		return tree.Equal(f.old, f.want)
	}
	return f.want.IsScalar() || f.old.Kind == tree.Null
}

// pairing is what becomes of an old list.
type pairing struct {
	// items holds the wanted item for each old one, or nil.
	items     []*tree.Node
	relocated map[int]bool
	// rewritten marks a list of maps that gains something else, which sections cannot hold.
	rewritten bool
}

func (f fates) pair(old, want *tree.Node, retired tree.Retired) pairing {
	p, known := f.lists[[2]*tree.Node{old, want}]
	if known {
		return p
	}
	olds, wants := itemsOf(old), itemsOf(want)
	isNoMap := func(n *tree.Node) bool { return n.Kind != tree.Map }
	p.rewritten = f.folded == nil && !slices.ContainsFunc(olds, isNoMap) && slices.ContainsFunc(wants, isNoMap)
	p.items, p.relocated = slices.Clone(olds), map[int]bool{}
	for _, step := range ItemChanges(olds, wants, retired) {
		if step.IsRelocation() {
			p.items[step.Moved], p.relocated[step.Moved] = step.Value, true
		} else if step.Old != tree.None && !p.relocated[step.Old] {
			p.items[step.Old] = step.Value
		}
	}
	f.lists[[2]*tree.Node{old, want}] = p
	return p
}

// ItemChanges pairs the items of two lists as the check does.
func ItemChanges(old, want []*tree.Node, retired tree.Retired) []tree.Step {
	alike := tree.Alike
	// Scalars may be the lines of one key, and a line that changes must stay in its place.
	if !slices.ContainsFunc(old, func(n *tree.Node) bool { return !n.IsScalar() }) {
		alike = func(_, _ *tree.Node) bool { return true }
	}
	return tree.Changes(old, want, retired.Sparing(alike))
}
