package sections

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

const rawKey = "$raw"

// withSyntax returns a layer with each {$raw: TEXT} as an opaque value.
func withSyntax(n *tree.Node) *tree.Node {
	if n.IsScalar() {
		return n
	}
	if raw := n.Get(rawKey); raw != nil && n.Len() == 1 && raw.IsScalar() && raw.Kind != tree.Null {
		return &tree.Node{Kind: tree.Opaque, Text: raw.Text}
	}
	converted := &tree.Node{Kind: n.Kind, Tag: n.Tag}
	for _, item := range n.Items {
		converted.Items = append(converted.Items, withSyntax(item))
	}
	for entry := range n.Entries() {
		converted.Set(entry.Key, withSyntax(entry.Value))
	}
	return converted
}

// fromText marks the lines of a key, or the repeats of a section, in a layer that
// came as text. $repeat could not say so inside a repeated section, which is plain data.
const fromText = "from text"

// Layer returns the layer that sets all that a document holds, as it is spelt there.
func Layer(root *tree.Node, keys format.KeyRules) *tree.Node {
	layer := tree.NewMap(0)
	for entry := range root.Entries() {
		repeats := entry.Value.Items
		switch {
		case entry.Key == format.Preamble:
			addKeys(layer, entry.Key, repeats[0], keys)
		case ShareKeys(repeats):
			sections := &tree.Node{Kind: tree.List, Tag: fromText}
			for _, repeat := range repeats {
				sections.Items = append(sections.Items, addKeys(tree.NewMap(0), entry.Key, repeat, keys))
			}
			layer.Set(entry.Raw, sections)
		default:
			section := tree.NewMap(0)
			for _, repeat := range repeats {
				addKeys(section, entry.Key, repeat, keys)
			}
			layer.Set(entry.Raw, section)
		}
	}
	return layer
}

// ShareKeys reports whether a key stands in several repeats of a section. Such
// repeats, as [Route] has, lose their meaning when they are taken for one.
func ShareKeys(repeats []*tree.Node) bool {
	for _, places := range placesOfKeys(repeats) {
		if len(places) > 1 {
			return true
		}
	}
	return false
}

func addKeys(layer *tree.Node, id string, section *tree.Node, keys format.KeyRules) *tree.Node {
	for entry := range section.Entries() {
		key, lines := keys.Key(id, entry.Raw), entry.Value.Items
		if key.Repeats() == format.FirstWins {
			lines = lines[:1]
		}
		values := &tree.Node{Kind: tree.List, Tag: fromText}
		for _, line := range lines {
			if line.Kind != tree.Null {
				line = &tree.Node{Kind: tree.Opaque, Text: line.Raw}
			}
			values.Items = append(values.Items, line)
		}
		// A bare key is no null to skip or to remove by.
		if len(lines) == 1 && lines[0].Kind != tree.Null {
			values = values.Items[0]
		}
		layer.Set(entry.Raw, values)
	}
	return layer
}
