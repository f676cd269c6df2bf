package compat

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/merge/sections"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Comparable returns the roots of a rendered INI file and of one that
// config_template may have written, less what that rewrites: it fuses the repeats
// of a section, empties "", and sorts the lines of a key.
func Comparable(rendered, other *tree.Node) (a, b *tree.Node) {
	a, b = fused(rendered), fused(other)
	for section := range a.Entries() {
		theirs := b.Get(section.Key)
		if !section.Value.Is(tree.Map) || !theirs.Is(tree.Map) {
			continue
		}
		for key := range section.Value.Entries() {
			// Any other order on their side was somebody's choice.
			if lines := theirs.Get(key.Key); lines != nil && slices.IsSortedFunc(lines.Items, byText) {
				slices.SortFunc(key.Value.Items, byText)
			}
		}
	}
	return a, b
}

func fused(root *tree.Node) *tree.Node {
	result := tree.NewMap(0)
	for section := range root.Entries() {
		if sections.ShareKeys(section.Value.Items) {
			result.Set(section.Key, section.Value)
			continue
		}
		all := tree.NewMap(0)
		for _, repeat := range section.Value.Items {
			for key := range repeat.Entries() {
				all.Set(key.Key, emptied(key.Value))
			}
		}
		if !all.IsEmpty() {
			result.Set(section.Key, all)
		}
	}
	return result
}

func emptied(lines *tree.Node) *tree.Node {
	result := tree.NewList()
	for _, line := range lines.Items {
		if line.Text == `""` {
			line = tree.NewString("")
		}
		result.Items = append(result.Items, line)
	}
	return result
}
