package merge

import "github.com/inlay-config/inlay/core/internal/tree"

// WithoutHeld returns a layer less the parts that look like directives, but that
// the document holds as they are. They are its data, which was read and is now merged back.
func WithoutHeld(layer, document *tree.Node) *tree.Node {
	switch {
	case isHeld(layer, document):
		return tree.NewMap(0)
	case layer.Kind != tree.Map || document.Kind != tree.Map:
		return layer
	}
	rest := layer
	for entry := range layer.Entries() {
		old := document.Get(entry.Key)
		if old == nil || entry.Value.IsScalar() {
			continue
		}
		if part := WithoutHeld(entry.Value, old); part != entry.Value {
			if rest == layer {
				rest = layer.CopyAs(nil)
			}
			rest.Set(entry.Key, part)
		}
	}
	return rest
}

// isHeld reports whether a part of a layer that would not pass for data is the same as old.
func isHeld(part, old *tree.Node) bool {
	if part.Kind == tree.Map && part.Tag == "" {
		key, has := reservedKey(part)
		return has && old.Get(key) != nil && tree.Same(old, part)
	}
	found, _ := part.Find(func(n *tree.Node) bool { _, has := reservedKey(n); return has })
	return found != nil && tree.Same(old, part)
}

func reservedKey(n *tree.Node) (string, bool) {
	for entry := range n.Entries() {
		if IsReserved(entry.Key) {
			return entry.Key, true
		}
	}
	return "", false
}
