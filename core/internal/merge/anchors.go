package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// applyAmongAnchors applies a layer to documents in which values follow others.
// They do so only in the text, so what a directive finds in the tree may be out
// of date. Hence the anchors go first, and the layer is then applied until it changes nothing more.
func (m *Merger) applyAmongAnchors(l *layer) error {
	const rounds = 8 // each serves one more link in a chain of anchors
	if m.looks && !m.ListExtend {
		if err := m.applyToAnchors(l); err != nil {
			return err
		}
	}
	for round := range rounds {
		changes := len(m.Changes)
		if err := m.applyToTargets(l); err != nil || !m.anchored {
			return err
		}
		if err := m.followAliases(l); err != nil {
			return err
		}
		// ListExtend adds its items on each round, so it gets only one.
		if m.ListExtend || round > 0 && len(m.Changes) == changes {
			return nil
		}
	}
	return m.refuse("through an alias, the layer undoes its own change, so every run would change the file; name the anchor or its alias, not both")
}

// applyToAnchors applies the parts of a layer that change anchored values where those stand.
func (m *Merger) applyToAnchors(l *layer) (err error) {
	changes := len(m.Changes)
	for _, i := range l.targets {
		finder := anchorFinder{Merger: m, root: m.Roots[i]}
		if part := finder.partOf(l.patch, m.Roots[i], place{}, false); part != nil {
			if m.Roots[i], err = m.applyRoot(m.Roots[i], part); err != nil {
				return err
			}
		}
	}
	if len(m.Changes) > changes {
		// This may fail for an alias that the rest of the layer removes. If not, it fails again then.
		_ = m.followAliases(l)
	}
	return nil
}

// followAliases has the aliases follow. Removed documents go, so the targets move.
func (m *Merger) followAliases(l *layer) error {
	roots, err := m.FollowAliases()
	if err != nil {
		return err
	}
	before, after := filled(m.Roots), filled(roots)
	for i, target := range l.targets {
		rank, _ := slices.BinarySearch(before, target)
		l.targets[i] = after[rank]
	}
	m.Roots, m.anchored, m.lookups = roots, false, lookups{}
	return m.checkMatch(l)
}

// place is a key of a map, or any item of a list.
type place struct {
	holder *tree.Node
	key    string
}

// anchorFinder tells anchors from their aliases, which share their nodes, in one document.
type anchorFinder struct {
	*Merger
	root *tree.Node
}

// partOf returns what a patch of old does within anchors, or nil.
func (f anchorFinder) partOf(p *patch, old *tree.Node, at place, within bool) *patch {
	if old != nil && old.Anchored {
		if p.verb == format.Remove || f.homeOf(old) != at {
			return nil
		}
		within = true
	}
	switch {
	case p.verb == format.MergeMap && old.Is(tree.Map):
		return f.fieldsOf(p, old, within)
	case p.verb == format.EditList && old.Is(tree.List) && (!within || slices.ContainsFunc(old.Items, holdsAnchor)):
		return f.itemsOf(p.list, old, within)
	case within:
		return p
	}
	return nil
}

func (f anchorFinder) fieldsOf(p *patch, old *tree.Node, within bool) *patch {
	var fields []field
	for _, part := range p.fields {
		part.patch = f.partOf(part.patch, old.Get(part.key), place{old.Origin(), part.key}, within)
		if part.patch != nil {
			fields = append(fields, part)
		}
	}
	if fields == nil {
		return nil
	}
	return &patch{verb: format.MergeMap, fields: fields}
}

func (f anchorFinder) itemsOf(edit *listEdit, old *tree.Node, within bool) *patch {
	if len(edit.merges) == 0 || edit.By == nil {
		return nil
	}
	part, names := &listEdit{Items: format.Items{By: edit.By}}, f.newNames(old, edit.By, &listEdit{}, nil)
	for _, item := range edit.merges {
		if found := names.find(item.source); len(found) == 1 {
			item.patch = f.partOf(item.patch, old.Items[found[0]], place{holder: old.Origin()}, within)
			if item.patch != nil {
				part.merges = append(part.merges, item)
			}
		}
	}
	if part.merges == nil {
		return nil
	}
	return &patch{verb: format.EditList, list: part}
}

// homeOf returns where an anchored value first stands, which is where its anchor is.
func (f anchorFinder) homeOf(anchored *tree.Node) place {
	root := f.root.Origin()
	if _, walked := f.homes[root]; !walked {
		f.noteHomes(root, place{})
		f.homes = with(f.homes, root, place{})
	}
	return f.homes[anchored]
}

func (f anchorFinder) noteHomes(n *tree.Node, at place) {
	if n.Anchored {
		if _, seen := f.homes[n]; seen {
			return
		}
		f.homes = with(f.homes, n, at)
	}
	for _, item := range n.Items {
		f.noteHomes(item, place{holder: n})
	}
	for entry := range n.Entries() {
		f.noteHomes(entry.Value, place{n, entry.Key})
	}
}

func holdsAnchor(n *tree.Node) bool {
	found, _ := n.Find(func(n *tree.Node) bool { return n.Anchored })
	return found != nil
}
