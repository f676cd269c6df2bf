package merge

import (
	"cmp"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// mergeMap applies the fields to the map in a place, or to its repeats.
func (m *Merger) mergeMap(old *tree.Node, fields []field, rule format.Rule) (*tree.Node, error) {
	repeated, mayRepeat := rule.(format.Repeated)
	switch folding, folds := rule.(format.Folding); {
	case mayRepeat && old != nil:
		return m.mergeRepeats(old.Draft(), fields, repeated)
	case folds && old != nil && len(fields) > 0:
		return m.mergeFolded(old, fields, rule, folding)
	case old.Is(tree.Map):
		return m.mergeFields(old.Draft(), fields, rule)
	case old != nil && len(fields) == 0:
		return old, nil
	}
	each := rule
	if mayRepeat {
		each = repeated.Each()
	}
	built, err := m.silently(func() (*tree.Node, error) { return m.mergeFields(tree.NewMap(0).Draft(), fields, each) })
	// Deleting below a key is no reason to create it.
	if err != nil || built.IsEmpty() && len(fields) > 0 {
		return old, err
	}
	m.warnOfWipe(old)
	return m.set(old, format.Wish{Verb: format.MergeMap, Value: built}, rule)
}

func (m *Merger) mergeFolded(old *tree.Node, fields []field, rule format.Rule, folding format.Folding) (*tree.Node, error) {
	draft, err := folding.Unfold(old)
	if err == nil {
		draft, err = m.mergeFields(draft, fields, rule)
	}
	if err == nil {
		draft, err = folding.Fold(draft)
	}
	return draft, m.locate(err)
}

func (m *Merger) mergeFields(draft *tree.Node, fields []field, rule format.Rule) (*tree.Node, error) {
	// Where a name leads depends on the map as the layer found it.
	routes := make([][]format.Route, len(fields))
	for i, f := range fields {
		var err error
		if routes[i], err = rule.Route(draft, f.key, f.patch.wish()); err != nil {
			return nil, fault.Locate(err, m.path.With(f.key))
		}
	}
	for i, f := range fields {
		for _, route := range routes[i] {
			m.enter(route.Name)
			if err := m.follow(draft, route, f, cmp.Or(route.Rule, rule)); err != nil {
				return nil, err
			}
			m.leave()
		}
	}
	return draft, nil
}

// follow applies a field to the place that a route leads to from a draft.
func (m *Merger) follow(draft *tree.Node, route format.Route, f field, rule format.Rule) error {
	switch route.Kind {
	case format.ToHolder:
		_, err := m.apply(draft, f.patch, rule)
		return err
	case format.ToParent:
		f.patch = &patch{verb: format.MergeMap, fields: []field{f}}
	}
	before := draft.Get(route.ID)
	after, err := m.applyToPart(before, route.Part, f.patch, rule)
	if err != nil || after == before && f.patch.verb != format.Remove {
		return err
	}
	if before == nil && after != nil && m.silent == 0 {
		m.warnOfNoBreakSpace(draft, route.ID)
	}
	draft.Put(tree.Entry{Key: route.ID, Raw: cmp.Or(route.Raw, f.raw), Value: after})
	// The other shares of a key may have been commented out before.
	route.Note.CommentOut = f.patch.commentsOut || route.Part != nil && draft.Note(route.ID).CommentOut
	if route.Note != draft.Note(route.ID) {
		draft.SetNote(route.ID, route.Note)
	}
	return nil
}

// applyToPart patches a share of a value, or all of it for no part.
func (m *Merger) applyToPart(whole *tree.Node, part format.Part, p *patch, rule format.Rule) (*tree.Node, error) {
	if part == nil {
		return m.apply(whole, p, rule)
	}
	share, err := m.apply(part.Take(whole), p, rule)
	if err != nil {
		return nil, err
	}
	whole, err = part.Put(whole, share)
	return whole, m.locate(err)
}

// mergeRepeats applies each field to the repeats that the rule picks for it.
func (m *Merger) mergeRepeats(repeats *tree.Node, fields []field, rule format.Repeated) (*tree.Node, error) {
	m.forget(repeats)
	depth := len(m.path)
	for _, f := range fields {
		picked, err := rule.Pick(repeats, f.key, f.patch.wish())
		if err != nil {
			return nil, fault.Locate(err, m.path.With(f.key))
		}
		for _, i := range picked {
			if len(repeats.Items) > 1 {
				m.enter(i)
			}
			if repeats.Items[i], err = m.mergeFields(repeats.Items[i].Draft(), []field{f}, rule.Each()); err != nil {
				return nil, err
			}
			m.path = m.path[:depth]
		}
	}
	return repeats, nil
}

// Build is [format.Merge.Build].
func (m *Merger) Build(data *tree.Node, verb format.Verb, rule format.Rule) (*tree.Node, error) {
	return m.silently(func() (*tree.Node, error) { return m.mergeFields(tree.NewMap(0).Draft(), asFields(data, verb), rule) })
}

// asFields returns the fields that give each key of a map its value as plain data.
func asFields(data *tree.Node, verb format.Verb) (fields []field) {
	for entry := range data.Entries() {
		p := &patch{verb: verb, value: entry.Value}
		if entry.Value.Kind == tree.Map {
			p = &patch{verb: format.MergeMap, value: entry.Value, fields: asFields(entry.Value, verb)}
		}
		fields = append(fields, field{key: entry.Key, patch: p})
	}
	return fields
}
