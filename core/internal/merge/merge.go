// Package merge applies layers to a tree and lists what they changed. It knows
// no syntax. What it exports besides [Merger.Apply] is for package sections.
//
// Whatever a layer names gets a new node, even if its value is the same, so that
// a format can tell it from what no layer named.
package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Rules are a request's options, with the defaults filled in.
type Rules struct {
	SplitLines, SplitCommas, ListExtend, IgnoreNulls bool
	// MergeBy names the field that identifies an item of a top-level list.
	MergeBy func(list string, item *tree.Node) string
}

// Change is one altered place.
type Change struct {
	Path   tree.Path
	Action string
	Layer  int
}

// Merger applies the layers of one request.
type Merger struct {
	Rules
	Changes  []Change
	Warnings []string
	// Anchored reports that a layer has named a value that other places refer to.
	Anchored bool
	// KeepFloats makes a float of a whole number that takes the place of one.
	KeepFloats bool

	layer int
	path  tree.Path
	// building is above 0 inside a new value, which counts as one change.
	building int
	// indexes holds the itemSet or names that a list's draft was last changed
	// through, for the next layer. Any other change to the list deletes it.
	indexes map[*tree.Node]any
}

// Apply merges the layer with this index into the roots, which it updates.
func (m *Merger) Apply(roots []*tree.Node, layer *tree.Node, index int) error {
	match := layer.Get("$match")
	if match != nil {
		layer = layer.Draft()
		layer.Set("$match", nil)
	}
	if match.Is(tree.Null) && m.IgnoreNulls {
		match = nil
	}
	if layer.IsEmpty() && match == nil {
		return nil
	}
	p, err := m.Compile(layer, index)
	if err != nil {
		return err
	}
	targets, err := m.targets(roots, match)
	if err != nil {
		return err
	}
	for _, i := range targets {
		if layer.IsEmpty() {
			break
		}
		if roots[i], err = m.applyRoot(roots[i], p); err != nil {
			return err
		}
		if match != nil && !tree.Contains(roots[i], match) {
			return m.Refuse("the layer changes what its $match matches on, so a second run would fail; match on another key")
		}
	}
	return nil
}

// ApplyDefaults merges a layer a second time for the sake of its $default
// directives, once aliases have followed the first. It resets Anchored.
func (m *Merger) ApplyDefaults(roots []*tree.Node, layer *tree.Node, index int) (err error) {
	found, _ := layer.Find(func(n *tree.Node) bool { return n.Get("$default") != nil })
	if warnings := m.Warnings; found != nil && !m.ListExtend {
		err, m.Warnings = m.Apply(roots, layer, index), warnings
	}
	m.Anchored = false
	return err
}

// targets returns the indexes of the roots that a layer is for.
func (m *Merger) targets(roots []*tree.Node, match *tree.Node) ([]int, error) {
	if match != nil && match.Kind != tree.Map {
		return nil, m.Refuse("$match takes a map of the keys and values that the wanted YAML documents have")
	}
	var targets []int
	for i, root := range roots {
		if match == nil && root.Kind != tree.Null || match != nil && tree.Contains(root, match) {
			targets = append(targets, i)
		}
	}
	switch {
	case match != nil && len(targets) == 0:
		return nil, m.Refuse("no document contains what $match asks for; check its keys, values and their types")
	case match == nil && len(targets) > 1:
		return nil, m.Refuse("the file holds %d documents; add $match to the layer to say which it is for", len(targets))
	case len(targets) == 0:
		return []int{0}, nil
	}
	return targets, nil
}

func (m *Merger) applyRoot(root *tree.Node, p *Patch) (*tree.Node, error) {
	isList := p.Operation == EditList || p.Operation == Set && p.Value.Kind == tree.List
	switch {
	case p.Operation == Keep:
		return root, nil
	case p.Operation == Remove:
		return nil, m.Refuse("$delete needs a key above it; to empty the document, use $replace")
	case p.Operation == Replace && p.Value.IsScalar():
		return nil, m.Refuse("$replace at the root of a layer takes a map or a list")
	case root.Kind == tree.Null:
		return m.applyToEmpty(root, p)
	case p.Operation == Replace || p.Operation == SetIfAbsent:
	case root.IsScalar():
		return nil, m.Refuse("the document is one scalar, with no keys to set; check config_type, or use $replace")
	case isList && root.Kind == tree.Map:
		return nil, m.Refuse("the layer is a list but the document is a map; give a map, or use $replace")
	case !isList && root.Kind == tree.List:
		return nil, m.Refuse("the layer is a map but the document is a list; give a list, or a list directive such as $append")
	}
	return m.apply(root, p)
}

// applyToEmpty counts each key or item of a first layer as a change of its own.
func (m *Merger) applyToEmpty(root *tree.Node, p *Patch) (*tree.Node, error) {
	var start *tree.Node
	if p.Operation == MergeMap {
		start = tree.NewMap(0)
	}
	merged, err := m.apply(start, p)
	if merged == nil || merged.IsEmpty() && p.Operation != Replace {
		return root, err
	}
	return merged, err
}

// apply returns old with the patch applied. Nil stands for an absent value.
func (m *Merger) apply(old *tree.Node, p *Patch) (*tree.Node, error) {
	m.Anchored = m.Anchored || old != nil && old.Anchored
	switch p.Operation {
	case Set:
		if m.ListExtend && p.Value.Kind == tree.List && p.Value.Tag == "" {
			return m.Extend(old, m.typedLike(old, p.Value)), nil
		}
		return m.Set(old, m.typedLike(old, p.Value)), nil
	case Replace:
		return m.Set(old, m.typedLike(old, p.Value)), nil
	case SetIfAbsent:
		if old == nil {
			return m.apply(nil, p.Fallback)
		}
	case Remove:
		return m.Set(old, nil), nil
	case MergeMap:
		return m.mergeMap(old, p.Fields)
	case Repeat:
		return nil, m.Refuse("$repeat is for INI files and the dialects; use a list here")
	case EditList:
		if p.List.Separator != "" {
			return nil, m.Refuse("$separator is for INI files; use a list here")
		}
		return m.EditList(old, m.itemsTypedLike(old, p.List), m.apply)
	case ExtendKeyed:
		return m.extendKeyed(old, p.keyed)
	case Keep:
	}
	return old, nil
}

// Set lists the change from old to value, and returns value.
func (m *Merger) Set(old, value *tree.Node) *tree.Node {
	if old != nil && !m.Anchored {
		anchored, _ := old.Find(func(n *tree.Node) bool { return n.Anchored })
		m.Anchored = anchored != nil
	}
	m.note(old, value)
	return value
}

func (m *Merger) mergeMap(old *tree.Node, fields []Field) (*tree.Node, error) {
	if !old.Is(tree.Map) {
		if old != nil && len(fields) == 0 {
			return old, nil
		}
		built, err := m.Build(func() (*tree.Node, error) { return m.mergeMap(tree.NewMap(0), fields) })
		// Deleting below a key is no reason to create it.
		if err != nil || built.IsEmpty() && len(fields) > 0 {
			return old, err
		}
		return m.Set(old, built), nil
	}
	draft := old.Draft()
	for _, f := range fields {
		m.Enter(f.Key)
		before := draft.Get(f.Key)
		after, err := m.apply(before, f.Patch)
		if err != nil {
			return nil, err
		}
		m.Leave()
		if after != before || f.Patch.Operation == Remove {
			draft.Put(tree.Entry{Key: f.Key, Raw: f.Raw, Value: after})
		}
	}
	return draft, nil
}

// Build makes a new value without listing the changes inside it.
func (m *Merger) Build(create func() (*tree.Node, error)) (*tree.Node, error) {
	m.building++
	defer func() { m.building-- }()
	return create()
}

// note lists the change from old to value at the current path, if there is one.
func (m *Merger) note(old, value *tree.Node) {
	if m.building > 0 || tree.Equal(old, value) {
		return
	}
	action := "set"
	if old == nil {
		action = "add"
	} else if value == nil {
		action = "delete"
	}
	m.Changes = append(m.Changes, Change{slices.Clone(m.path), action, m.layer})
}

func (m *Merger) noteItem(index int, old, value *tree.Node) {
	m.Enter(index)
	m.note(old, value)
	m.Leave()
}

// Enter adds a key or an index to the current path.
func (m *Merger) Enter(step any) { m.path = append(m.path, step) }

// Leave undoes the last Enter.
func (m *Merger) Leave() { m.path = m.path[:len(m.path)-1] }

// Path returns a copy of the current path.
func (m *Merger) Path() tree.Path { return slices.Clone(m.path) }
