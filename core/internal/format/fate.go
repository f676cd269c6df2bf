package format

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// fates tells what the wanted roots make of each old value.
type fates struct {
	old, wanted []*tree.Node
	lists       map[[2]*tree.Node]pairing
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
	at := fate{old: f.old[document], want: f.wanted[document]}
	for _, step := range path {
		if at.old == at.want || at.want == nil {
			break
		}
		if at.old.Kind != at.want.Kind {
			at.want = nil
		} else if key, isKey := step.(string); isKey {
			if CommentsOut(at.want, key) {
				at.commentOut = must
			} else if at.want.Note(key).CommentOut { // it may lose some of its lines
				at.commentOut = may
			}
			at.old, at.want, at.inList = at.old.Get(key), at.want.Get(key), false
		} else {
			index, _ := step.(int)
			list := f.pair(at.old, at.want)
			at.relocated = at.relocated || list.relocated[index]
			at.displaced = at.displaced || at.relocated || list.rewritten
			at.old, at.want, at.inList = at.old.Items[index], list.items[index], true
		}
	}
	return at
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

func (f fates) pair(old, want *tree.Node) pairing {
	p, known := f.lists[[2]*tree.Node{old, want}]
	if known {
		return p
	}
	isNoMap := func(n *tree.Node) bool { return n.Kind != tree.Map }
	p.rewritten = !slices.ContainsFunc(old.Items, isNoMap) && slices.ContainsFunc(want.Items, isNoMap)
	alike := tree.Alike
	// Scalars may be the lines of one key, and a line that changes must stay in its place.
	if !slices.ContainsFunc(old.Items, func(n *tree.Node) bool { return !n.IsScalar() }) {
		alike = func(_, _ *tree.Node) bool { return true }
	}
	p.items, p.relocated = slices.Clone(old.Items), map[int]bool{}
	for _, step := range tree.Changes(old.Items, want.Items, alike) {
		if step.IsRelocation() {
			p.items[step.Moved], p.relocated[step.Moved] = step.Value, true
		} else if step.Old != tree.None && !p.relocated[step.Old] {
			p.items[step.Old] = step.Value
		}
	}
	f.lists[[2]*tree.Node{old, want}] = p
	return p
}
