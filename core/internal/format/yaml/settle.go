package yaml

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// settler lets each alias follow its anchor in all that no layer named. It
// changes no node that it is given.
type settler struct {
	text.Source
	anchors anchors
	// followers holds what the aliases of an old value read as after an update.
	followers map[[2]*tree.Node]*tree.Node
	err       error
}

func newSettler(source text.Source, passed anchors) *settler {
	return &settler{Source: source, anchors: passed, followers: map[[2]*tree.Node]*tree.Node{}}
}

func (d *document) Settle(wanted []*tree.Node) ([]*tree.Node, error) {
	s, settled := newSettler(d.source, anchors{}), slices.Clone(wanted)
	if d.isBlank() && len(wanted) > 1 && wanted[0].Is(tree.Null) {
		settled[0] = nil // the new documents are the only ones
		return settled, nil
	}
	for i, root := range d.roots {
		if wanted[i] != nil {
			settled[i] = s.settle(root, wanted[i])
		}
	}
	return settled, s.err
}

// settle returns want, the new value of n, once the aliases in it have followed.
func (s *settler) settle(n *node, want *tree.Node) *tree.Node {
	switch {
	case !n.linked:
	case n.form == alias && want.Derives(n.data):
		if anchored := s.anchors[n.target]; anchored != nil {
			return s.rebase(n.data, anchored, want)
		}
		s.failInUse(n, "removed")
	case n.form == alias || n.data.Kind != want.Kind:
	case want.Kind == tree.List:
		want = s.settleItems(n, want)
	case want.Kind == tree.Map:
		want = s.settleEntries(n, want)
	}
	s.anchors.note(n, want)
	return want
}

// ownDraft returns a draft of n that shares no list or map with it.
func ownDraft(n *tree.Node) *tree.Node {
	if n.Base == nil {
		return n.Draft()
	}
	return n.CopyAs(n.Base)
}

func (s *settler) settleItems(n *node, want *tree.Node) *tree.Node {
	settled, index := want, 0
	for _, step := range tree.DiffList(n.data.Items, want.Items, tree.Alike) {
		if step.Value == nil {
			continue
		}
		followed := step.Value
		if step.Old != tree.None {
			followed = s.settle(n.member(step.Old).value, step.Value)
		}
		if followed != step.Value {
			if settled == want {
				settled = ownDraft(want)
			}
			settled.Items[index] = followed
		}
		index++
	}
	return settled
}

func (s *settler) settleEntries(n *node, want *tree.Node) *tree.Node {
	if n.merges() {
		updated := s.mergeSources(n, want.Derives(n.data))
		if want.Derives(n.data) && changesAny(updated) {
			want = s.rebase(n.data, n.gather(s.Source, func(source *node) *tree.Node { return updated[source] }), want)
		}
	}
	settled := want
	for _, m := range n.members {
		if m.isMerge() || !m.key.linked && !m.value.linked {
			continue
		}
		key := m.name(s.Source)
		value := want.Get(key)
		if value == nil {
			continue
		}
		s.keepKey(m.key)
		if n.data.Get(key) != m.value.data { // a later duplicate wins
			s.settle(m.value, m.value.data)
		} else if followed := s.settle(m.value, value); followed != value {
			if settled == want {
				settled = ownDraft(want)
			}
			settled.Set(key, followed)
		}
	}
	return settled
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
func (s *settler) rebase(old, updated, want *tree.Node) *tree.Node {
	if updated == old {
		return want
	}
	if want == old {
		change := [2]*tree.Node{old, updated}
		if s.followers[change] == nil {
			s.followers[change] = updated.CopyAs(old)
		}
		return s.followers[change]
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
			want.Set(entry.Key, s.rebase(before, entry.Value, wanted))
		} else if wanted == nil && !want.Deleted(entry.Key) && before == nil {
			want.Put(entry)
		}
	}
	return want
}

// mergeSources returns the new value of each map that << brings into n. If they
// are needed and one is a map no more, it fails.
func (s *settler) mergeSources(n *node, needed bool) map[*node]*tree.Node {
	updated := map[*node]*tree.Node{}
	for _, m := range n.members {
		if !m.isMerge() {
			continue
		}
		s.anchors.note(m.value, m.value.data)
		for _, source := range m.sources() {
			anchored := s.anchors[source.target]
			updated[source] = source.data
			switch {
			case source.form != alias:
				updated[source] = s.settle(source, source.data)
			case anchored.Is(tree.Map):
				updated[source] = anchored
			case needed && anchored != nil:
				s.failInUse(source, "no map")
			case needed:
				s.failInUse(source, "removed")
			}
		}
	}
	return updated
}

// keepKey notes the anchors in a key that stays. An alias in it cannot follow a
// change, which would rename the key.
func (s *settler) keepKey(key *node) {
	key.eachLinked(func(n *node) {
		if n.form == alias && !tree.Equal(s.anchors[n.target], n.data) {
			s.failInUse(n, "changed or removed")
		}
		s.anchors.note(n, n.data)
	})
}

func (s *settler) failInUse(alias *node, fate string) {
	if s.err == nil {
		s.err = fault.OnLine(s.Line(alias.Start), "the anchor %s would be %s, but this line uses it; remove or replace this use too",
			s.Slice(alias.target.anchor), fate)
	}
}
