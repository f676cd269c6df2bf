package compat

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// meaning compares a rendered INI file with one that config_template may have
// written, less what that rewrites: it fuses the repeats of a section, empties "",
// and sorts the lines of a key.
func meaning(rendered, other format.Document) (a, b []*tree.Node) {
	a, b = statement.Meaning(rendered), statement.Meaning(other)
	a[0], b[0] = fused(a[0]), fused(b[0])
	sortLike(a[0], b[0])
	return a, b
}

// fused returns the keys of some repeats as one map, and so for each section in them.
func fused(repeats ...*tree.Node) *tree.Node {
	all := tree.NewMap(0)
	for _, repeat := range repeats {
		for entry := range repeat.Entries() {
			switch items := entry.Value.Items; {
			case items[0].IsScalar():
				all.Set(entry.Key, entry.Value.WithMembers(emptied))
			case statement.ShareKeys(items):
				all.Set(entry.Key, entry.Value)
			default:
				if section := fused(items...); !section.IsEmpty() {
					all.Set(entry.Key, section)
				}
			}
		}
	}
	return all
}

// sortLike sorts the lines of each key that theirs has sorted. Any other order on their side was somebody's choice.
func sortLike(ours, theirs *tree.Node) {
	for entry := range ours.Entries() {
		switch other := theirs.Get(entry.Key); {
		case other == nil:
		case other.Kind == tree.Map:
			sortLike(entry.Value, other)
		case other.Items[0].IsScalar() && slices.IsSortedFunc(other.Items, byText):
			slices.SortFunc(entry.Value.Items, byText)
		}
	}
}

func emptied(line *tree.Node) *tree.Node {
	if line.Text == `""` {
		return tree.NewString("")
	}
	return line
}
