// Package merge applies layers to a tree and lists what they changed. It knows
// no syntax. What it exports besides [Merger.Apply] is for package sections.
//
// Whatever a layer names gets a new node, even if its value is the same, so that
// a format can tell it from what no layer named.
package merge

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Rules are a request's options, with the defaults filled in.
type Rules struct {
	SplitLines, SplitCommas, ListExtend, IgnoreNulls bool
	// Wipes lets a map replace a list or a text with no warning.
	Wipes bool
	// MergeBy names the field that identifies an item of a top-level list.
	MergeBy func(list string, item *tree.Node) string
}

// File is what the merge needs of the file that it works on.
type File struct {
	// Roots is what each document should hold, after the layers so far. A removed one is nil.
	Roots []*tree.Node
	// Streams reports that documents can be added and removed.
	Streams bool
	// OpaqueIsSyntax keeps an opaque value apart from the string of its spelling.
	OpaqueIsSyntax bool
	// KeepFloats makes a float of a whole number that takes the place of one.
	KeepFloats bool
	// Settle is set for a file in which values may follow others. It returns Roots once they have.
	Settle func() ([]*tree.Node, error)
	// Embed merges a layer into the document that the string at a path holds.
	Embed func(text string, e *Embedding, path tree.Path) (Embedded, error)
}

// Merger applies the layers of one request to one file.
type Merger struct {
	Rules
	File
	Budget   *budget.Budget
	Changes  []Change
	Warnings []string

	layer int
	path  tree.Path
	// building is above 0 inside a new value, which counts as one change.
	building int
	// inside holds the changes within the string that is about to be set.
	inside []Change
	// looks reports that the layer has a directive whose effect depends on what it finds.
	looks bool
	// anchored reports that the layer has named a value that other places refer to.
	anchored bool
	lookups
}

// apply returns old with the patch applied. Nil stands for an absent value.
func (m *Merger) apply(old *tree.Node, p *Patch) (*tree.Node, error) {
	m.anchored = m.anchored || old != nil && old.Anchored
	switch p.Operation {
	case Set:
		if m.ListExtend && p.Value.Kind == tree.List && p.Value.Tag == "" {
			return m.Extend(old, m.typedLike(old, p.Value)), nil
		}
		return m.Set(old, m.typedLike(old, p.Value)), nil
	case Replace:
		return m.Set(old, m.typedLike(old, p.exactly(old))), nil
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
			return m.editSeparated(old, p.List)
		}
		return m.EditList(old, m.itemsTypedLike(old, p.List), m.apply)
	case ExtendKeyed:
		return m.extendKeyed(old, p.keyed)
	case Embed:
		return m.embed(old, p.Embedding)
	case Keep:
	}
	return old, nil
}

func (m *Merger) mergeMap(old *tree.Node, fields []Field) (*tree.Node, error) {
	if !old.Is(tree.Map) {
		return m.newMap(old, fields)
	}
	draft := old.Draft()
	for _, f := range fields {
		m.Enter(f.Key)
		before := draft.Get(f.Key)
		after, err := m.apply(before, f.Patch)
		if err != nil {
			return nil, err
		}
		if before == nil && after != nil && m.building == 0 {
			m.warnOfTwin(draft, f.Key)
		}
		m.Leave()
		if after != before || f.Patch.Operation == Remove {
			draft.Put(tree.Entry{Key: f.Key, Raw: f.Raw, Value: after})
		}
	}
	return draft, nil
}

// newMap returns the map that the fields make in the place of old, which is no map.
func (m *Merger) newMap(old *tree.Node, fields []Field) (*tree.Node, error) {
	if old != nil && len(fields) == 0 {
		return old, nil
	}
	built, err := m.Build(func() (*tree.Node, error) { return m.mergeMap(tree.NewMap(0), fields) })
	// Deleting below a key is no reason to create it.
	if err != nil || built.IsEmpty() && len(fields) > 0 {
		return old, err
	}
	m.warnOfWipe(old)
	return m.Set(old, built), nil
}
