package merge

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// withoutHeld returns a layer less the parts that are just what reading the
// document gives there, but that would not merge as such: maps with keys like
// directives, and numbers such as inf that come as strings.
func withoutHeld(layer, document *tree.Node) *tree.Node {
	switch {
	case isHeld(layer, document):
		return tree.NewMap(0)
	case layer.Kind != tree.Map || document.Kind != tree.Map:
		return layer
	}
	rest := layer
	for entry := range layer.Entries() {
		old := document.Get(entry.Key)
		if old == nil {
			continue
		}
		if part := withoutHeld(entry.Value, old); part != entry.Value {
			if rest == layer {
				rest = layer.CopyAs(nil)
			}
			rest.Set(entry.Key, part)
		}
	}
	return rest
}

func isHeld(part, old *tree.Node) bool {
	switch part.Kind {
	case tree.Map:
		key, has := reservedKey(part)
		return has && old.Get(key) != nil && isReading(part, old)
	case tree.List:
		if len(part.Items) != len(old.Items) || !isReading(part, old) {
			return false
		}
		found, _ := old.Find(func(n *tree.Node) bool { _, has := reservedKey(n); return has || IsEndless(n) })
		return found != nil
	default:
		return IsEndless(old) && isReading(part, old)
	}
}

// isReading reports whether part is what reading old gives.
func isReading(part, old *tree.Node) bool {
	switch {
	case old == nil:
		return false
	case part.IsScalar():
		return part.Kind == tree.String && IsEndless(old) && part.Text == old.Raw || tree.Same(old, part)
	case part.Kind != old.Kind || part.Len() != old.Len():
		return false
	}
	for entry := range part.Entries() {
		if !isReading(entry.Value, old.Get(entry.Key)) {
			return false
		}
	}
	return slices.EqualFunc(part.Items, old.Items, isReading)
}

// IsEndless reports whether n is infinite or not a number, which data has no form for.
func IsEndless(n *tree.Node) bool { return n.Kind == tree.Float && strings.Contains(n.Text, "n") }

func reservedKey(n *tree.Node) (string, bool) {
	for entry := range n.Entries() {
		if isReserved(entry.Key) {
			return entry.Key, true
		}
	}
	return "", false
}
