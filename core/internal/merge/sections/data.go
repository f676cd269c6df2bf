package sections

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Data returns what a document's program reads, in the shape of a layer:
// top-level keys at the root, a list for repeats that add up, and $raw for what
// needs expanding. Merged into the document, it changes nothing.
func Data(root *tree.Node, keys format.KeyRules) *tree.Node {
	data := tree.NewMap(0)
	for entry := range root.Entries() {
		if entry.Key == format.Preamble {
			addData(data, entry.Key, entry.Value.Items[0], keys)
			continue
		}
		repeats := tree.NewList()
		for _, repeat := range entry.Value.Items {
			repeats.Items = append(repeats.Items, addData(tree.NewMap(0), entry.Key, repeat, keys))
		}
		data.Set(entry.Raw, oneOrAll(repeats))
	}
	return data
}

func addData(data *tree.Node, id string, section *tree.Node, keys format.KeyRules) *tree.Node {
	for entry := range section.Entries() {
		key, lines := keys.Key(id, entry.Raw), entry.Value.Items
		if key.IsInclude() {
			continue
		}
		if key.Repeats().HasOneValue() {
			lines = []*tree.Node{inForce(key, lines)}
		}
		if items, spread := itemsOverLines(key, lines); spread {
			lines = items
		}
		values := tree.NewList()
		for _, line := range lines {
			values.Items = append(values.Items, lineData(line))
		}
		data.Set(plainName(entry), oneOrAll(values))
	}
	return data
}

// plainName returns a key as it is spelt, less a prefix such as "export ".
func plainName(entry tree.Entry) string {
	if strings.HasSuffix(entry.Raw, entry.Key) {
		return entry.Key
	}
	return entry.Raw
}

func lineData(line *tree.Node) *tree.Node {
	if line.Kind != tree.Opaque {
		return &tree.Node{Kind: line.Kind, Text: line.Text}
	}
	raw := tree.NewMap(1)
	raw.Set(rawKey, tree.NewString(line.Text))
	return raw
}

func oneOrAll(list *tree.Node) *tree.Node {
	if len(list.Items) == 1 {
		return list.Items[0]
	}
	return list
}

// TreePath returns where in root the value stands that a path into [Data] leads to.
func TreePath(root *tree.Node, keys format.KeyRules, path tree.Path) tree.Path {
	name := func() string {
		if len(path) == 0 {
			return ""
		}
		name, _ := path[0].(string)
		return name
	}
	index := func(otherwise int) int {
		if len(path) > 0 {
			if i, given := path[0].(int); given {
				path = path[1:]
				return i
			}
		}
		return otherwise
	}
	section, repeat := format.Preamble, 0
	if named := keys.Section(name()); named.Repeats != format.Label && root.Get(named.ID) != nil {
		path = path[1:]
		section, repeat = named.ID, index(0)
	}
	repeats := root.Get(section)
	if repeats == nil || repeat >= len(repeats.Items) {
		return nil
	}
	found, key := tree.Path{section, repeat}, keys.Key(section, name())
	if lines := repeats.Items[repeat].Get(key.ID()); lines != nil && len(path) > 0 {
		path = path[1:]
		return slices.Concat(found, tree.Path{key.ID(), index(key.Repeats().InForce(len(lines.Items)))})
	}
	return found
}
