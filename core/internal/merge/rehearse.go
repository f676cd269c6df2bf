package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// seeks reports whether an edit finds items by what it may itself change.
func (e *listEdit) seeks() bool {
	return e.hasPosition() || slices.ContainsFunc(e.merges, func(item itemPatch) bool { return item.match != nil })
}

// rehearse refuses an edit that a second run would not leave alone. It makes that run, on a copy of the result.
func (m *Merger) rehearse(result *tree.Node, edit *listEdit, rule format.Rule) error {
	if m.rehearsing || m.ListExtend { // which adds its items at each run
		return nil
	}
	m.rehearsing = true
	defer func() { m.rehearsing = false }()
	depth, warnings := len(m.path), len(m.Warnings)
	again, err := m.silently(func() (*tree.Node, error) { return m.editItems(finished(result), edit, rule) })
	m.path, m.Warnings = m.path[:depth], m.Warnings[:warnings]
	if spent := m.Budget.Spend(0); spent != nil {
		return spent
	}
	if err != nil || !tree.Equal(result, again) {
		return m.refuse("the layer changes what its own $match, $before, $after or $remove looks for, so a second run would differ; " +
			"look for a field that the layer leaves alone")
	}
	return nil
}

// finished returns a copy of a value in which nothing is a draft, so that an edit of it leaves the value alone.
func finished(n *tree.Node) *tree.Node {
	if n.Base == nil && (n.IsScalar() || n.Anchored) {
		return n
	}
	return n.WithMembers(finished)
}
