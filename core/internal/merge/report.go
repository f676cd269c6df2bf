package merge

import (
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Change is one altered place.
type Change struct {
	Path   tree.Path
	Action string
	Layer  int
}

// Set lists the change from old to value, and returns value.
func (m *Merger) Set(old, value *tree.Node) *tree.Node {
	m.anchored = m.anchored || m.Settle != nil && old != nil && holdsAnchor(old)
	inside := m.inside
	m.inside = nil
	switch {
	case len(inside) == 0:
		m.note(old, value)
	case m.building == 0 && !tree.Equal(old, value):
		for _, change := range inside {
			m.list(slices.Concat(m.path, change.Path), change.Action)
		}
	}
	return value
}

// Build makes a new value without listing the changes inside it.
func (m *Merger) Build(create func() (*tree.Node, error)) (*tree.Node, error) {
	m.building++
	defer func() { m.building-- }()
	return create()
}

// note lists the change from old to value at the current path, if there is one.
func (m *Merger) note(old, value *tree.Node) {
	switch {
	case m.building > 0 || tree.Equal(old, value):
	case old == nil:
		m.list(m.Path(), "add")
	case value == nil:
		m.list(m.Path(), "delete")
	default:
		m.list(m.Path(), "set")
	}
}

func (m *Merger) noteItem(index int, old, value *tree.Node) {
	m.Enter(index)
	m.note(old, value)
	m.Leave()
}

// list drops a change that is past the budget, which then fails its next use.
func (m *Merger) list(path tree.Path, action string) {
	if m.Budget.SpendOnPath(path) == nil {
		m.Changes = append(m.Changes, Change{path, action, m.layer})
	}
}

// Warn adds a warning about the current path.
func (m *Merger) Warn(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if m.Budget.SpendOnPath(m.path) == nil && m.Budget.Spend(len(message)) == nil {
		m.Warnings = append(m.Warnings, m.path.String()+": "+message)
	}
}

// Refuse returns a fault at the current path.
func (m *Merger) Refuse(format string, args ...any) error { return fault.At(m.path, format, args...) }

// Enter adds a key or an index to the current path.
func (m *Merger) Enter(step any) { m.path = append(m.path, step) }

// Leave undoes the last Enter.
func (m *Merger) Leave() { m.path = m.path[:len(m.path)-1] }

// Path returns a copy of the current path.
func (m *Merger) Path() tree.Path { return slices.Clone(m.path) }
