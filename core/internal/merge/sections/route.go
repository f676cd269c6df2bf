// Package sections merges layers into documents of keys and values, where
// sections and keys may repeat. All that it knows of one is its [format.KeyRules].
package sections

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Merger applies the layers of one request to one document.
type Merger struct {
	*merge.Merger
	Keys format.KeyRules
	// NullRemoves makes null remove a key, rather than write it bare.
	NullRemoves bool
	// DefaultSection, if set, is for top-level keys where those go in a section.
	DefaultSection string
	// Edits lists what the layers did to each key that they named.
	Edits []format.KeyEdit
	// ListBytes is the size of the lists that the last layer edited. Each layer reads them anew.
	ListBytes int

	// section is the ID of the section being merged, and label the label that the layer named.
	section, label string
	recorded       map[editOf]int
	allKeys        map[string][]int
}

// Apply returns root with the layer that has this index merged in.
func (m *Merger) Apply(root, layer *tree.Node, index int) (*tree.Node, error) {
	m.ListBytes = 0
	if match := layer.Get("$match"); match != nil && (!m.IgnoreNulls || match.Kind != tree.Null) {
		return nil, fault.At(nil, "$match takes a map of the keys and values that the wanted YAML documents have")
	}
	if m.Keys.TakesRaw() {
		layer = withSyntax(layer)
	}
	p, err := m.Compile(layer, index)
	switch {
	case err != nil:
		return nil, err
	case layer.IsEmpty() || p.Operation == merge.Keep:
		return root, nil
	case p.Operation == merge.Remove:
		return nil, m.Refuse("$delete needs a key above it; to empty the document, use $replace")
	case p.Operation == merge.Replace && p.Value.Kind == tree.Map:
		built, err := m.Build(func() (*tree.Node, error) { return m.applyFields(tree.NewMap(0), m.exactRoot(p.Value)) })
		return m.Set(root, built), err
	case p.Operation != merge.MergeMap:
		return nil, m.Refuse("overrides for a file of keys and values are a map of sections and top-level keys")
	}
	return m.applyFields(root, p.Fields)
}

// exactRoot returns the fields that build a document from plain data.
func (m *Merger) exactRoot(data *tree.Node) []merge.Field {
	fields := exactly(data).Fields
	for i, f := range fields {
		if f.Patch.Value.Kind == tree.Map && m.Keys.Section(f.Key).Repeats == format.Label {
			fields[i].Patch = exactly(f.Patch.Value)
		}
	}
	return fields
}

func (m *Merger) applyFields(root *tree.Node, fields []merge.Field) (*tree.Node, error) {
	// Where a top-level name leads depends on the file as the layer found it.
	var routed []merge.Field
	m.allKeys = nil
	for _, f := range fields {
		sections, err := m.route(root, f)
		if err != nil {
			return nil, err
		}
		for _, section := range sections {
			// Keys that stand in no section are merged in one go.
			if last := len(routed) - 1; last >= 0 && section.Key == format.Preamble && routed[last].Key == format.Preamble {
				routed[last].Patch.Fields = append(routed[last].Patch.Fields, section.Patch.Fields...)
			} else {
				routed = append(routed, section)
			}
		}
	}
	root = root.Draft()
	for _, f := range routed {
		section := m.Keys.Section(f.Key)
		if f.Key != format.Preamble {
			m.Enter(f.Key)
		}
		repeats, err := m.applySection(section, f.Key, root.Get(section.ID), f.Patch)
		if err != nil {
			return nil, err
		}
		if f.Key != format.Preamble {
			m.Leave()
		}
		if repeats != nil && repeats.IsEmpty() {
			repeats = nil
		}
		root.Put(tree.Entry{Key: section.ID, Raw: f.Key, Value: repeats})
	}
	return root, nil
}

// route returns the patches of sections that a top-level field comes to.
func (m *Merger) route(root *tree.Node, f merge.Field) ([]merge.Field, error) {
	within := func(section string) merge.Field {
		return merge.Field{Key: section, Patch: &merge.Patch{Operation: merge.MergeMap, Fields: []merge.Field{f}}}
	}
	home, named := m.home(root, f.Key), m.Keys.Section(f.Key)
	isKey, isSection := m.HasTopKey(root, f.Key), root.Get(named.ID) != nil && named.Repeats != format.Label
	isNull := f.Patch.Operation == merge.Set && f.Patch.Value.Kind == tree.Null
	switch {
	case f.Key == format.Preamble:
		return nil, fault.At(tree.Path{f.Key}, "a name cannot be a line break; give another")
	case isNull && !isKey && isSection:
		return nil, fault.At(tree.Path{f.Key}, "null does not remove a section; use $delete, or ignore_nulls to skip it")
	case f.Patch.Operation == merge.Remove && isKey && isSection:
		return nil, fault.At(tree.Path{f.Key}, "this names both a section and a top-level key; remove the section with $replace: [] first")
	case isForSection(f.Patch, isSection && !isKey):
		return []merge.Field{f}, nil
	case home == "" && (f.Patch.Operation == merge.Keep || f.Patch.Operation == merge.Remove && !m.standsAnywhere(root, f.Key)):
		return nil, nil
	case home == "":
		return nil, fault.At(tree.Path{f.Key}, "a key in this file needs a section; put it under the section's name, or set default_section")
	case home == format.Preamble && m.removes(f.Patch) && m.top() != "" && m.top() != home:
		return []merge.Field{within(home), within(m.top())}, nil
	}
	return []merge.Field{within(home)}, nil
}

// top returns the name of the section for top-level keys, as [format.KeyRules] does.
func (m *Merger) top() string {
	if m.Keys.Top() == format.Preamble {
		return format.Preamble
	}
	return cmp.Or(m.DefaultSection, m.Keys.Top())
}

// home returns the name of the section for a top-level key. A key that stands
// above the first section changes there. A new one joins such keys only if the
// section for it is missing.
func (m *Merger) home(root *tree.Node, key string) string {
	top := m.top()
	missing := m.Keys.Top() != "" && root.Get(m.Keys.Section(top).ID) == nil
	if root.Get(format.Preamble) != nil && (missing || m.holds(root, format.Preamble, key)) {
		return format.Preamble
	}
	return top
}

// HasTopKey reports whether a layer's top-level name is that of a key which exists.
func (m *Merger) HasTopKey(root *tree.Node, name string) bool {
	home := m.home(root, name)
	return home != "" && m.holds(root, m.Keys.Section(home).ID, name)
}

// standsAnywhere reports whether any section has the key, as the layer found the file.
func (m *Merger) standsAnywhere(root *tree.Node, key string) bool {
	if m.allKeys == nil {
		var all []*tree.Node
		for section := range root.Entries() {
			all = append(all, section.Value.Items...)
		}
		m.allKeys = placesOfKeys(all)
	}
	return m.allKeys[m.Keys.Key(format.Preamble, key).ID()] != nil
}

func (m *Merger) holds(root *tree.Node, section, key string) bool {
	repeats, id := root.Get(section), m.Keys.Key(section, key).ID()
	return repeats != nil && slices.ContainsFunc(repeats.Items, func(repeat *tree.Node) bool { return repeat.Get(id) != nil })
}

// isForSection tells a top-level patch for a section from one for a key. Where
// its shape could be either, it is for the section if that exists.
func isForSection(p *merge.Patch, exists bool) bool {
	items := []*tree.Node{p.Value}
	switch p.Operation {
	case merge.MergeMap:
		return true
	case merge.SetIfAbsent:
		return isForSection(p.Fallback, exists)
	case merge.EditList:
		if p.List.By != "" {
			return true
		}
		items = allItems(p.List)
	case merge.Set, merge.Replace, merge.Repeat:
		if p.Value.Kind == tree.List {
			items = p.Value.Items
		}
	default:
		return exists
	}
	if len(items) == 0 {
		return exists
	}
	return items[0].Kind == tree.Map
}
