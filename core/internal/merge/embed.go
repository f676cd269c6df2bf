package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Embedding is the directive $as: a layer for the document that a string holds.
type Embedding struct {
	Format string
	Layer  *tree.Node
}

// Embedded is a string's document once a layer is merged into it.
type Embedded struct {
	Text     string
	Changes  []Change
	Warnings []format.Warning
}

// IsEmbedding reports whether a part of a layer is $as with its $merge. The layer
// in it follows the rules of another format.
func IsEmbedding(n *tree.Node) bool {
	name := n.Get("$as")
	return name != nil && name.Kind != tree.Null && n.Get("$merge") != nil
}

func (m *Merger) compileEmbedding(n *tree.Node) (*patch, error) {
	for entry := range n.Entries() {
		if entry.Key != "$as" && entry.Key != "$merge" && !m.skips(entry.Value) {
			return nil, m.refuse("$as combines only with $merge; move %s into that, or into a layer of its own", tree.Path{entry.Key})
		}
	}
	name, err := m.word(tree.Entry{Key: "$as", Value: n.Get("$as")})
	if err != nil {
		return nil, err
	}
	layer := n.Get("$merge")
	if layer.IsScalar() && layer.Kind != tree.Null && !layer.IsText() {
		return nil, m.refuse("beside $as, $merge takes a map, a list, or text in that format")
	}
	m.looks = true
	return &patch{verb: format.Embed, embedding: &Embedding{name, layer}}, nil
}

// embed merges a layer into the document that a place holds as text. The changes inside it are listed one by one.
func (m *Merger) embed(old *tree.Node, p *patch, rule format.Rule) (*tree.Node, error) {
	text, err := rule.Text(old, m.request(p.wish()))
	if err != nil {
		return nil, m.locate(err)
	}
	edited, err := m.Embed(text, p.embedding, slices.Clone(m.path))
	if err != nil {
		return nil, err
	}
	for _, warning := range edited.Warnings {
		warning.Text = "inside it, " + warning.Text
		m.pass(warning)
	}
	value, err := text.Set(edited.Text)
	switch {
	case err != nil || edited.Text == text.Content:
		return old, m.locate(err)
	case len(edited.Changes) == 0:
		return m.replace(old, value), nil
	case m.silent == 0 && !tree.Equal(old, value):
		for _, change := range edited.Changes {
			m.list(slices.Concat(m.path, change.Path), change.Action)
		}
	}
	return value, nil
}
