package yaml

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

func (d *document) Locate(document int, path tree.Path) int {
	n := d.roots[document]
	offset := n.Start
	for _, step := range path {
		m, found := d.member(n, step)
		if !found {
			break
		}
		n, offset = m.value, m.start
	}
	return offset
}

func (d *document) member(n *node, step any) (member, bool) {
	if index, isIndex := step.(int); isIndex && index < n.length() {
		return n.member(index), true
	}
	for _, m := range slices.Backward(n.members) {
		if m.key != nil && m.name(d.source) == step {
			return m, true
		}
	}
	return member{}, false
}
