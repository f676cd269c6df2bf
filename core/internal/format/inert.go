package format

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// lostInert returns a comment or include that the result lacks, though the value
// around it stays. Only the lines that were edited can differ.
func (f File) lostInert(result File, wanted []*tree.Node, replaced, written text.Spans) (Inert, bool) {
	source, edited := text.Source(f.Text), text.Source(result.Text)
	replaced, written = source.WholeLines(replaced), edited.WholeLines(written)
	before := f.Inert(replaced)
	if len(before) == 0 {
		return Inert{}, false
	}
	// They are counted by their words, since two that move to one line become one.
	kept := map[string]int{}
	for _, inert := range result.Inert(written) {
		if written.Touch(inert.Span) {
			for word := range strings.FieldsSeq(edited.Slice(inert.Span)) {
				kept[word]++
			}
		}
	}
	roots, paired := f.Roots(), pairing{}
	for _, inert := range before {
		if !replaced.Touch(inert.Span) || !paired.stays(roots[inert.Document], wanted[inert.Document], inert.Path) {
			continue
		}
		for word := range strings.FieldsSeq(source.Slice(inert.Span)) {
			if kept[word]--; kept[word] < 0 {
				return inert, true
			}
		}
	}
	return Inert{}, false
}

// pairing holds, for an old list and the wanted one, what becomes of each old item.
type pairing map[[2]*tree.Node][]*tree.Node

// stays reports whether want still has a value of old's sort at a path in old.
func (p pairing) stays(old, want *tree.Node, path tree.Path) bool {
	switch {
	case old == nil || want == nil:
		return false
	case old == want:
		return true
	case old.IsScalar() || want.IsScalar():
		return old.IsScalar() == want.IsScalar() || old.Kind == tree.Null
	case old.Kind != want.Kind || len(path) == 0:
		return old.Kind == want.Kind
	}
	if key, isKey := path[0].(string); isKey {
		return p.stays(old.Get(key), want.Get(key), path[1:])
	}
	index, _ := path[0].(int)
	return p.stays(old.Items[index], p.items(old, want)[index], path[1:])
}

func (p pairing) items(old, want *tree.Node) []*tree.Node {
	lists := [2]*tree.Node{old, want}
	if p[lists] == nil {
		p[lists] = slices.Clone(old.Items)
		for _, step := range tree.Changes(old.Items, want.Items, func(_, _ *tree.Node) bool { return false }) {
			if step.Old != tree.None {
				p[lists][step.Old] = step.Value
			}
		}
	}
	return p[lists]
}
