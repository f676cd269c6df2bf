package sections

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// applySection returns the repeats of a section with the patch applied.
func (m *Merger) applySection(section format.Section, name string, repeats *tree.Node, p *merge.Patch) (*tree.Node, error) {
	m.section, m.label = section.ID, ""
	if section.Repeats == format.Label {
		m.label = name
	}
	if section.ID == format.Preamble {
		return m.applyPreamble(repeats, p)
	}
	merged, err := m.patchRepeats(section, repeats, p)
	if err == nil && section.Repeats == format.Fused && merged != nil && len(merged.Items) > 1 {
		return nil, m.Refuse("this file's reader takes the repeats of a section for one; give one map of keys")
	}
	return merged, err
}

// applyPreamble merges the keys that stand in no section, which exists only through them.
func (m *Merger) applyPreamble(repeats *tree.Node, p *merge.Patch) (*tree.Node, error) {
	if p.Operation != merge.MergeMap {
		return nil, m.Refuse("this section is only a label, and its keys count for the whole file; set or delete them one by one")
	}
	keys := tree.NewMap(0)
	if repeats != nil {
		keys = repeats.Items[0]
	}
	keys, err := m.applyToSection(keys, p)
	if err != nil || keys.IsEmpty() {
		return nil, err
	}
	return tree.NewList(keys), nil
}

func (m *Merger) patchRepeats(section format.Section, repeats *tree.Node, p *merge.Patch) (*tree.Node, error) {
	switch p.Operation {
	case merge.Keep:
		return repeats, nil
	case merge.Remove:
		return m.Set(repeats, nil), nil
	case merge.SetIfAbsent:
		if repeats != nil {
			return repeats, nil
		}
		return m.patchRepeats(section, nil, p.Fallback)
	case merge.MergeMap:
		if repeats != nil {
			return m.mergeRepeats(section, repeats.Draft(), p.Fields)
		}
		built, err := m.applyToSection(nil, p)
		if built == nil {
			return nil, err
		}
		return tree.NewList(built), err
	case merge.EditList:
		edit, err := m.sectionEdit(p.List)
		if err != nil {
			return nil, err
		}
		return m.EditList(repeats, edit, m.applyToSection)
	default:
		return m.setRepeats(repeats, p)
	}
}

func (m *Merger) setRepeats(repeats *tree.Node, p *merge.Patch) (*tree.Node, error) {
	items := p.Value.Items
	if p.Value.Kind == tree.Map {
		items = []*tree.Node{p.Value}
	} else if len(items) == 0 && p.Operation == merge.Set && !m.ListExtend {
		return nil, m.Refuse("an empty list does not remove a section; use $delete")
	}
	sections, err := m.newSections(items)
	switch {
	case err != nil:
		return nil, err
	case p.Operation == merge.Set && m.ListExtend:
		return m.Extend(repeats, tree.NewList(sections...)), nil
	case len(sections) == 0:
		return m.Set(repeats, nil), nil
	case p.Value.Tag == fromText && repeats != nil:
		sections = append(withOtherKeys(repeats.Items, sections), sections...)
	}
	return m.Set(repeats, tree.NewList(sections...)), nil
}

// withOtherKeys returns the repeats that hold a key which none of the given ones does.
func withOtherKeys(repeats, given []*tree.Node) []*tree.Node {
	named := placesOfKeys(given)
	return slices.DeleteFunc(slices.Clone(repeats), func(repeat *tree.Node) bool {
		for entry := range repeat.Entries() {
			if named[entry.Key] == nil {
				return false
			}
		}
		return true
	})
}

// placesOfKeys returns the indexes of the repeats that hold each key.
func placesOfKeys(repeats []*tree.Node) map[string][]int {
	places := map[string][]int{}
	for i, repeat := range repeats {
		for entry := range repeat.Entries() {
			places[entry.Key] = append(places[entry.Key], i)
		}
	}
	return places
}

// mergeRepeats changes each key where it stands, and puts a new one into the last repeat.
func (m *Merger) mergeRepeats(section format.Section, repeats *tree.Node, fields []merge.Field) (*tree.Node, error) {
	m.Forget(repeats)
	last := len(repeats.Items) - 1
	var places map[string][]int
	if last > 0 {
		places = placesOfKeys(repeats.Items)
	}
	for _, f := range fields {
		found := places[m.Keys.Key(m.section, f.Key).ID()]
		changes := f.Patch.Operation != merge.Keep && f.Patch.Operation != merge.SetIfAbsent
		switch {
		case len(found) == 0:
			found = []int{last}
		case len(found) > 1 && changes && section.Repeats == format.Apart:
			m.Enter(f.Key)
			return nil, m.Refuse("the key stands in %d repeats of its section; pick one with $by and $merge", len(found))
		}
		for _, i := range found {
			if last > 0 {
				m.Enter(i)
			}
			repeats.Items[i] = repeats.Items[i].Draft()
			if err := m.applyField(repeats.Items[i], f); err != nil {
				return nil, err
			}
			if last > 0 {
				m.Leave()
			}
		}
	}
	return repeats, nil
}

// applyToSection merges a map into one section, or into a new one for nil.
func (m *Merger) applyToSection(section *tree.Node, p *merge.Patch) (*tree.Node, error) {
	if p.Operation != merge.MergeMap {
		return nil, m.Refuse("a section is a map of keys")
	}
	if section == nil {
		built, err := m.Build(func() (*tree.Node, error) { return m.applyToSection(tree.NewMap(0), p) })
		if err != nil || built.IsEmpty() && len(p.Fields) > 0 {
			return nil, err
		}
		return m.Set(nil, built), nil
	}
	section = section.Draft()
	for _, f := range p.Fields {
		if err := m.applyField(section, f); err != nil {
			return nil, err
		}
	}
	return section, nil
}

// newSections turns maps of plain data into sections.
func (m *Merger) newSections(items []*tree.Node) ([]*tree.Node, error) {
	sections := make([]*tree.Node, len(items))
	for i, item := range items {
		if item.Kind != tree.Map {
			return nil, m.Refuse("a list of sections holds only maps")
		}
		var err error
		sections[i], err = m.Build(func() (*tree.Node, error) { return m.applyToSection(tree.NewMap(0), exactly(item)) })
		if err != nil {
			return nil, err
		}
	}
	return sections, nil
}

// exactly returns the patch that sets each key of a map to its value, as plain data.
func exactly(data *tree.Node) *merge.Patch {
	p := &merge.Patch{Operation: merge.MergeMap}
	for entry := range data.Entries() {
		p.Fields = append(p.Fields, merge.Field{Key: entry.Key, Patch: &merge.Patch{Operation: merge.Replace, Value: entry.Value}})
	}
	return p
}

// sectionEdit returns list directives with their items in the shape of sections.
func (m *Merger) sectionEdit(edit *merge.ListEdit) (*merge.ListEdit, error) {
	if edit.Separator != "" || edit.Named {
		return nil, m.Refuse(`$separator and $by: "=" are for the value of a key, not for sections`)
	}
	shaped, err := reshape(edit, m.newSections)
	if err != nil || edit.By == "" {
		return shaped, err
	}
	key := m.Keys.Key(m.section, edit.By)
	shaped.By = key.ID()
	for _, item := range edit.Merge {
		name, err := m.setLines(key, nil, item.Name, format.Replace)
		if err != nil {
			return nil, err
		}
		shaped.Merge = append(shaped.Merge, merge.NamedPatch{Name: tree.NewList(name...), Patch: item.Patch})
	}
	return shaped, nil
}
