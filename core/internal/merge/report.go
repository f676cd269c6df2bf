package merge

import (
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Change is one altered place.
type Change struct {
	Path   tree.Path
	Action string
	Layer  int
}

// replace lists the change from old to value, and returns value.
func (m *Merger) replace(old, value *tree.Node) *tree.Node {
	m.anchored = m.anchored || m.FollowAliases != nil && old != nil && holdsAnchor(old)
	m.report(old, value)
	return value
}

// silently makes a value without listing the changes inside it.
func (m *Merger) silently(create func() (*tree.Node, error)) (*tree.Node, error) {
	m.silent++
	defer func() { m.silent-- }()
	return create()
}

// report lists the change from old to value at the current path, if there is one.
func (m *Merger) report(old, value *tree.Node) {
	switch {
	case m.silent > 0 || tree.Equal(old, value):
	case old == nil:
		m.list(slices.Clone(m.path), "add")
	case value == nil:
		m.list(slices.Clone(m.path), "delete")
	default:
		m.list(slices.Clone(m.path), "set")
	}
}

// ReportItem lists the change to an item of the list at the current path.
func (m *Merger) ReportItem(index int, old, value *tree.Node) {
	m.enter(index)
	m.report(old, value)
	m.leave()
}

// list drops a change that is past the budget, which then fails its next use.
func (m *Merger) list(path tree.Path, action string) {
	if m.Budget.SpendOnPath(path) == nil {
		m.Changes = append(m.Changes, Change{path, action, m.layer})
	}
}

// warn adds a warning about the current path.
func (m *Merger) warn(message string, args ...any) {
	m.pass(format.Warning{Text: fmt.Sprintf(message, args...)})
}

// pass adds a warning, with the current path before it.
func (m *Merger) pass(warning format.Warning) {
	if m.Budget.SpendOnPath(m.path) == nil && m.Budget.Spend(len(warning.Text)) == nil {
		warning.Text, warning.Layer = m.path.String()+": "+warning.Text, m.layer
		m.Warnings = append(m.Warnings, warning)
	}
}

// refuse returns a fault at the current path.
func (m *Merger) refuse(message string, args ...any) error { return fault.At(m.path, message, args...) }

// enter adds a key or an index to the current path.
func (m *Merger) enter(step any) { m.path = append(m.path, step) }

// leave undoes the last enter.
func (m *Merger) leave() { m.path = m.path[:len(m.path)-1] }

// locate gives the current path to a fault of the format's, which knows none.
func (m *Merger) locate(err error) error { return fault.Locate(err, m.path) }
