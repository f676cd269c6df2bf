package yaml

import "github.com/inlay-config/inlay/core/internal/tree"

// anchors holds the new value of each anchored node that was passed and stays.
// Anchors come first in the source, so that is known when an alias is reached.
type anchors map[*node]*tree.Node

func (a anchors) note(n *node, value *tree.Node) {
	if n.anchor.End > 0 {
		a[n] = value
	}
}

// keep notes the anchors in a node that stays as it is.
func (a anchors) keep(n *node) { n.eachLinked(func(n *node) { a.note(n, n.data) }) }

func (a anchors) forget(n *node) { n.eachLinked(func(n *node) { delete(a, n) }) }

// eachLinked visits the nodes in n that are or hold an anchor or an alias, the inner ones first.
func (n *node) eachLinked(visit func(*node)) {
	if n == nil || !n.linked {
		return
	}
	for _, m := range n.members {
		m.key.eachLinked(visit)
		m.value.eachLinked(visit)
	}
	visit(n)
}

// editAlias keeps an alias that reads as wanted. Otherwise it writes a map that takes
// the alias in with <<, or, if that would bring too much, the value itself.
func (e *editor) editAlias(at site, want *tree.Node) {
	n := at.value
	anchored := e.anchors[n.target]
	switch {
	case tree.Equal(anchored, want):
	case want.Base != nil && keepsKeys(anchored, want):
		local := tree.NewMap(2)
		local.Put(tree.Entry{Key: complexKey + "<<", Value: &tree.Node{Kind: tree.Opaque, Raw: e.Slice(n.Span)}})
		for entry := range want.Entries() {
			if !tree.Equal(anchored.Get(entry.Key), entry.Value) {
				local.Put(entry)
			}
		}
		local.Tag = want.Tag
		e.replace(at, local)
	default:
		e.replace(at, want)
	}
}

// keepsKeys reports whether both are maps, and want has every key of inherited.
func keepsKeys(inherited, want *tree.Node) bool {
	if !inherited.Is(tree.Map) || !want.Is(tree.Map) {
		return false
	}
	for entry := range inherited.Entries() {
		if want.Get(entry.Key) == nil {
			return false
		}
	}
	return true
}

// editMerges returns a map's entries that need no new line, and whether its <<
// entries stay: they cannot if they would bring in a key that is not wanted.
func (e *editor) editMerges(at site, want *tree.Node) (present *tree.Node, stay bool) {
	n := at.value
	if !n.merges() {
		return n.data, true
	}
	f := newFollower(e.Source, e.anchors)
	updated := f.mergeSources(n, true)
	inherited := tree.NewMap(0)
	inherit(inherited, n, func(source *node) *tree.Node { return updated[source] })
	present, stay = tree.NewMap(len(n.members)), f.err == nil && keepsKeys(inherited, want)
	for entry := range inherited.Entries() {
		if stay && tree.Equal(entry.Value, want.Get(entry.Key)) {
			present.Put(entry)
		}
	}
	for _, m := range n.members {
		if !m.isMerge() {
			present.Set(m.name(e.Source), m.value.data)
		} else if !stay {
			e.anchors.forget(m.value)
		}
	}
	return present, stay
}
