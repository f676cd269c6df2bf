package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Vet refuses a layer whose directives are wrong for any document. It merges nothing.
func (m *Merger) Vet(source *tree.Node) error {
	m.path = m.path[:0]
	_, err := m.compileItem(source)
	return err
}

// Without returns a layer less the places that use one of these directives, and less every
// $before and $after. It is nil if nothing is left.
func Without(n *tree.Node, directives []string) *tree.Node {
	switch {
	case n.Kind != tree.Map || n.IsEmpty() || n.Get("$replace") != nil:
		return n
	case IsEmbedding(n): // its layer is merged and written at once, as only the plain part of one can be
		inner := Without(n.Get("$merge"), append([]string{"$match"}, listDirectives...))
		embedding := n.CopyAs(nil)
		embedding.Set("$merge", cmp.Or(inner, tree.NewMap(0)))
		return embedding
	case slices.ContainsFunc(directives, func(key string) bool { return n.Get(key) != nil }):
		return nil
	}
	rest := n.CopyAs(nil)
	for entry := range n.Entries() {
		if isPosition(entry) {
			rest.Set(entry.Key, nil)
		} else {
			rest.Set(entry.Key, Without(entry.Value, directives))
		}
	}
	if rest.IsEmpty() {
		return nil
	}
	return rest
}
