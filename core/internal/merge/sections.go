package merge

import (
	"cmp"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// applyToSections merges the rest of a layer into every section that contains its $match.
func (m *Merger) applyToSections(source *tree.Node, view format.Sectioned) error {
	if isHeld(source, m.View.Reading(m.Roots[0])) {
		return nil
	}
	item, err := m.compileItem(source)
	if err != nil {
		return err
	}
	names, err := view.Sections(m.Roots[0])
	if err != nil {
		return err
	}
	each := &patch{verb: format.EditList, list: &listEdit{merges: []itemPatch{item}, ofSections: true}}
	all := &patch{verb: format.MergeMap}
	for _, name := range names {
		all.fields = append(all.fields, field{key: name, patch: each})
	}
	m.Roots[0], err = m.applyRoot(m.Roots[0], all)
	return cmp.Or(err, m.Budget.Spend(0))
}
