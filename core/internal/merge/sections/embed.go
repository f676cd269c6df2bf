package sections

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// embedLines returns a key's lines once a layer is merged into the document that its value holds.
func (m *Merger) embedLines(key format.Setting, old []*tree.Node, e *merge.Embedding) ([]*tree.Node, error) {
	before := ""
	switch line := inForce(key, old); {
	case len(old) > 1 && !key.Repeats().HasOneValue():
		return nil, m.Refuse("$as edits one value, but the key stands on %d lines; set it whole", len(old))
	case line.Is(tree.Opaque):
		return nil, m.Refuse("$as needs plain text, and this value has something to expand; set it whole with $raw")
	case line != nil:
		before = line.Text
	}
	after, err := m.EditEmbedded(before, e)
	if err != nil || after == before {
		return old, err
	}
	return m.setLines(key, old, tree.NewString(after), format.Set)
}
