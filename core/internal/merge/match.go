package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// catalogue lists the documents or items that have had each leaf, a scalar or a list, under
// each run of keys, so that a $match for each of many need not look at them all.
type catalogue map[uint64][]int

func (c catalogue) add(mark uint64, index int) {
	if listed := c[mark]; len(listed) == 0 || listed[len(listed)-1] != index {
		c[mark] = append(listed, index)
	}
}

// few is how many searches, or documents, a catalogue saves nothing for.
const few = 16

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
	if m.searches++; m.searches <= few || len(m.Roots) <= few {
		return nil, false
	}
	if m.catalogue == nil {
		m.catalogue = catalogue{}
		for i := range m.Roots {
			m.refile(i, nil)
		}
	}
	return m.rarest(m.catalogue, pattern)
}

// rarest returns what a catalogue lists under the pattern's rarest leaf, if there are both.
func (m *Merger) rarest(c catalogue, pattern *tree.Node) (indexes []int, listed bool) {
	if c == nil {
		return nil, false
	}
	var rarest uint64
	m.eachLeaf(pattern, nil, 0, func(mark uint64) {
		if !listed || len(c[mark]) < len(c[rarest]) {
			rarest, listed = mark, true
		}
	})
	if listed {
		slices.Sort(c[rarest])
		c[rarest] = slices.Compact(c[rarest])
	}
	return c[rarest], listed
}

// refile lists a document under the leaves that a patch reached, or under all for nil.
func (m *Merger) refile(document int, p *patch) {
	if m.catalogue != nil {
		m.eachLeaf(m.Roots[document], p, 0, func(mark uint64) { m.catalogue.add(mark, document) })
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
