package yaml

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// follower carries a change to an anchored value over to its aliases, except in the
// parts of them that a layer set. It changes no node that it is given.
type follower struct {
	text.Source
	anchors anchors
	// copies holds what the aliases of an old value read as after an update.
	copies map[[2]*tree.Node]*tree.Node
	err    error
}

func newFollower(source text.Source, passed anchors) *follower {
	return &follower{Source: source, anchors: passed, copies: map[[2]*tree.Node]*tree.Node{}}
}

func (d *document) Settle(wanted []*tree.Node) ([]*tree.Node, error) {
	f, result := newFollower(d.source, anchors{}), slices.Clone(wanted)
	if d.isBlank() && len(wanted) > 1 && wanted[0].Is(tree.Null) {
		result[0] = nil // the new documents are the only ones
		return result, nil
	}
	for i, root := range d.roots {
		if wanted[i] != nil {
			result[i] = f.follow(root, wanted[i])
		}
	}
	return result, f.err
}

// follow returns want, the new value of n, once the aliases in it have followed.
func (f *follower) follow(n *node, want *tree.Node) *tree.Node {
	switch {
	case !n.linked:
	case n.form == alias && want.Derives(n.data):
		if anchored := f.anchors[n.target]; anchored != nil {
			return f.rebase(n.data, anchored, want)
		}
		f.failInUse(n, "removed")
	case n.form == alias || n.data.Kind != want.Kind:
	case want.Kind == tree.List:
		want = f.followItems(n, want)
	case want.Kind == tree.Map:
		want = f.followEntries(n, want)
	}
	f.anchors.note(n, want)
	return want
}

// ownDraft returns a draft of n that may be changed without changing n.
func ownDraft(n *tree.Node) *tree.Node { return n.CopyAs(n.Origin()) }

func (f *follower) followItems(n *node, want *tree.Node) *tree.Node {
	result, index := want, 0
	for _, step := range tree.DiffList(n.data.Items, want.Items, tree.Alike) {
		if step.Value == nil {
			continue
		}
		followed := step.Value
		if step.Old != tree.None {
			followed = f.follow(n.member(step.Old).value, step.Value)
		}
		if followed != step.Value {
			if result == want {
				result = ownDraft(want)
			}
			result.Items[index] = followed
		}
		index++
	}
	return result
}

func (f *follower) followEntries(n *node, want *tree.Node) *tree.Node {
	if n.merges() {
		updated := f.mergeSources(n, want.Derives(n.data))
		if want.Derives(n.data) && changesAny(updated) {
			want = f.rebase(n.data, n.gather(f.Source, func(source *node) *tree.Node { return updated[source] }), want)
		}
	}
	result := want
	for _, m := range n.members {
		if m.isMerge() || !m.key.linked && !m.value.linked {
			continue
		}
		key := m.name(f.Source)
		value := want.Get(key)
		if value == nil {
			continue
		}
		f.keepKey(m.key)
		if n.data.Get(key) != m.value.data { // a later duplicate wins
			f.follow(m.value, m.value.data)
		} else if followed := f.follow(m.value, value); followed != value {
			if result == want {
				result = ownDraft(want)
			}
			result.Set(key, followed)
		}
	}
	return result
}

func changesAny(updated map[*node]*tree.Node) bool {
	for source, value := range updated {
		if value != source.data {
			return true
		}
	}
	return false
}

// rebase carries the change from old to updated over to what a layer left
// unnamed in want, an edit of old. The result is an edit of old too.
func (f *follower) rebase(old, updated, want *tree.Node) *tree.Node {
	if updated == old {
		return want
	}
	if want == old {
		change := [2]*tree.Node{old, updated}
		if f.copies[change] == nil {
			f.copies[change] = updated.CopyAs(old)
			f.copies[change].Anchored = true // the aliases share it, so the check need see it only once
		}
		return f.copies[change]
	}
	if want.Base != old || !updated.Is(tree.Map) || !want.Is(tree.Map) {
		return want
	}
	want = ownDraft(want)
	for entry := range old.Entries() {
		if updated.Get(entry.Key) == nil && want.Get(entry.Key) == entry.Value {
			want.Set(entry.Key, nil)
		}
	}
	for entry := range updated.Entries() {
		before, wanted := old.Get(entry.Key), want.Get(entry.Key)
		if before != nil && wanted != nil {
			want.Set(entry.Key, f.rebase(before, entry.Value, wanted))
		} else if wanted == nil && !want.Deleted(entry.Key) && before == nil {
			want.Put(entry)
		}
	}
	return want
}

// mergeSources returns the new value of each map that << brings into n. If they
// are needed and one is a map no more, it fails.
func (f *follower) mergeSources(n *node, needed bool) map[*node]*tree.Node {
	updated := map[*node]*tree.Node{}
	for _, m := range n.members {
		if !m.isMerge() {
			continue
		}
		f.anchors.note(m.value, m.value.data)
		for _, source := range m.sources() {
			anchored := f.anchors[source.target]
			updated[source] = source.data
			switch {
			case source.form != alias:
				updated[source] = f.follow(source, source.data)
			case anchored.Is(tree.Map):
				updated[source] = anchored
			case needed && anchored != nil:
				f.failInUse(source, "no map")
			case needed:
				f.failInUse(source, "removed")
			}
		}
	}
	return updated
}

// keepKey notes the anchors in a key that stays. An alias in it cannot follow a
// change, which would rename the key.
func (f *follower) keepKey(key *node) {
	key.eachLinked(func(n *node) {
		if n.form == alias && !tree.Equal(f.anchors[n.target], n.data) {
			f.failInUse(n, "changed or removed")
		}
		f.anchors.note(n, n.data)
	})
}

func (f *follower) failInUse(alias *node, fate string) {
	if f.err == nil {
		f.err = fault.OnLine(f.Line(alias.Start), "the anchor %s would be %s, but this line uses it; remove or replace this use too",
			f.Slice(alias.target.anchor), fate)
	}
}
