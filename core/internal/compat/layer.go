package compat

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Layer returns the ordinary layer that means what overrides means to config_template.
// Null for a top-level name changes nothing there, unless that is a key.
func (v view) Layer(overrides, root *tree.Node) *tree.Node {
	if overrides.Kind != tree.Map {
		return overrides
	}
	layer := overrides.WithMembers(func(n *tree.Node) *tree.Node { return convert(n, true) })
	for entry := range layer.Entries() {
		if entry.Value.Kind == tree.Null && !merge.IsDirective(entry.Key) && !v.HasTopKey(root, entry.Key) {
			layer.Set(entry.Key, nil)
		}
	}
	return layer
}

// setKey is how the Ansible collection marks a Python set, which JSON lacks.
const setKey = "!!set"

// setItems returns the list of a set's items, or nil if n is no set.
func setItems(n *tree.Node) *tree.Node {
	if items := n.Get(setKey); items.Is(tree.List) && n.Len() == 1 {
		return items
	}
	return nil
}

// WithoutSets returns a layer with a list in the place of each set.
func WithoutSets(n *tree.Node) *tree.Node {
	if items := setItems(n); items != nil {
		return items
	}
	return n.WithMembers(WithoutSets)
}

// convert converts what a key is set to. At the top level a map is a section.
func convert(n *tree.Node, top bool) *tree.Node {
	switch {
	case n.Kind != tree.Map:
		return asWritten(n)
	case setItems(n) != nil && top:
		return asWritten(setItems(n))
	case setItems(n) != nil:
		return sortedLines(setItems(n).Items)
	case hasDirective(n):
		return n.WithMembers(func(argument *tree.Node) *tree.Node { return convertArgument(argument, top) })
	case top:
		return n.WithMembers(func(value *tree.Node) *tree.Node { return convert(value, false) })
	case n.IsEmpty():
		return tree.NewPair("$delete", &tree.Node{Kind: tree.Bool, Text: "true"})
	}
	var members []*tree.Node
	for entry := range n.Entries() {
		if !entry.Value.IsScalar() || entry.Value.Text != "" {
			return n // no set, so the merge refuses it
		}
		members = append(members, tree.NewString(entry.Key))
	}
	return sortedLines(members)
}

// sortedLines returns the directive that writes a set as a line a member.
func sortedLines(members []*tree.Node) *tree.Node {
	lines := tree.NewList(members...).WithMembers(asWritten)
	slices.SortFunc(lines.Items, byText)
	return tree.NewPair("$repeat", lines)
}

func byText(a, b *tree.Node) int { return strings.Compare(a.Text, b.Text) }

// convertArgument converts what a directive takes, whose lists stay lists.
func convertArgument(n *tree.Node, top bool) *tree.Node {
	if items := setItems(n); items != nil {
		n = items
	}
	switch n.Kind {
	case tree.List:
		return n.WithMembers(func(item *tree.Node) *tree.Node { return convert(item, top) })
	case tree.String: // a separator may be a space
		return n
	default:
		return convert(n, top)
	}
}

// asWritten returns a scalar, or a list of scalars, as config_template writes it.
func asWritten(n *tree.Node) *tree.Node {
	switch n.Kind {
	case tree.Bool:
		return tree.NewString(strings.ToUpper(n.Text[:1]) + n.Text[1:])
	case tree.String:
		var lines []string
		for line := range strings.Lines(n.Text) {
			if line = strings.TrimSpace(line); line != "" {
				lines = append(lines, line)
			}
		}
		return tree.NewString(strings.Join(lines, "\n"))
	case tree.List:
		texts := make([]string, len(n.Items))
		for i, item := range n.Items {
			if !item.IsScalar() || item.Kind == tree.Null {
				return n // sections, or for the merge to refuse
			}
			if texts[i] = item.Text; item.Kind == tree.Bool {
				texts[i] = asWritten(item).Text
			}
		}
		return asWritten(tree.NewString(strings.Join(texts, ",")))
	default:
		return n
	}
}

func hasDirective(n *tree.Node) bool {
	for entry := range n.Entries() {
		if merge.IsDirective(entry.Key) {
			return true
		}
	}
	return false
}
