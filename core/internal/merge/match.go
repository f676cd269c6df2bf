package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// catalogue lists the documents that have had each leaf, a scalar or a list, under each
// run of keys, so that a layer for each of many documents need not look at them all.
type catalogue map[uint64][]int

// matching returns the indexes of the documents that contain the pattern.
func (m *Merger) matching(pattern *tree.Node) (found []int) {
	candidates, listed := m.candidates(pattern)
	if !listed {
		candidates = filled(m.Roots)
	}
	for _, i := range candidates {
		if tree.Contains(m.Roots[i], pattern) {
			found = append(found, i)
		}
	}
	return found
}

// candidates returns the documents that have had the pattern's rarest leaf, if the catalogue can say.
func (m *Merger) candidates(pattern *tree.Node) (documents []int, listed bool) {
	const few = 16 // searches, or documents, up to which a catalogue saves nothing
	if m.searches++; m.searches <= few || len(m.Roots) <= few {
		return nil, false
	}
	if m.catalogue == nil {
		m.catalogue = catalogue{}
		for i := range m.Roots {
			m.refile(i, nil)
		}
	}
	var rarest uint64
	m.eachLeaf(pattern, nil, 0, func(mark uint64) {
		if !listed || len(m.catalogue[mark]) < len(m.catalogue[rarest]) {
			rarest, listed = mark, true
		}
	})
	if listed {
		slices.Sort(m.catalogue[rarest])
		m.catalogue[rarest] = slices.Compact(m.catalogue[rarest])
	}
	return m.catalogue[rarest], listed
}

// refile lists a document under the leaves that a patch reached, or under all for nil.
func (m *Merger) refile(document int, p *patch) {
	if m.catalogue != nil {
		m.eachLeaf(m.Roots[document], p, 0, func(mark uint64) { m.catalogue[mark] = append(m.catalogue[mark], document) })
	}
}

// eachLeaf visits the mark of each leaf that maps lead to, within a patch if one is given.
func (m *Merger) eachLeaf(n *tree.Node, within *patch, keys uint64, visit func(uint64)) {
	switch {
	case n == nil || within != nil && within.verb == format.Keep:
	case n.Kind != tree.Map:
		visit(keys + m.sketch(n))
	case within != nil && within.verb == format.MergeMap:
		for _, f := range within.fields {
			m.eachLeaf(n.Get(f.key), f.patch, withKey(keys, f.key), visit)
		}
	default:
		for entry := range n.Entries() {
			m.eachLeaf(entry.Value, nil, withKey(keys, entry.Key), visit)
		}
	}
}

// sketch is the same for leaves that are [tree.Same]. It takes only the ends of a list, which each layer may add to.
func (m *Merger) sketch(leaf *tree.Node) uint64 {
	if last := len(leaf.Items) - 1; last >= 0 {
		return m.hash(tree.NewList(leaf.Items[0], leaf.Items[last]))
	}
	return m.hash(leaf)
}
