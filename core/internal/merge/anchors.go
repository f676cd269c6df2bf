package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// applyAmongAnchors applies a layer to documents in which values follow others.
// They do so only in the text, so what a directive finds in the tree may be out
// of date. Hence the anchors go first, and the layer is then applied until it holds.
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
		if err := m.settle(l); err != nil {
			return err
		}
		// Under ListExtend a layer never holds.
		if m.ListExtend || round > 0 && len(m.Changes) == changes {
			return nil
		}
	}
	return m.Refuse("through an alias, the layer undoes its own change, so every run would change the file; name the anchor or its alias, not both")
}

// applyToAnchors applies the parts of a layer that change anchored values where those stand.
func (m *Merger) applyToAnchors(l *layer) (err error) {
	changes := len(m.Changes)
	for _, i := range l.targets {
		finder := anchorFinder{Merger: m, root: m.Roots[i]}
		if part := finder.partOf(l.patch, m.Roots[i], place{}, false); part != nil {
			if m.Roots[i], err = m.apply(m.Roots[i], part); err != nil {
				return err
			}
		}
	}
	if len(m.Changes) > changes {
		// This may fail for an alias that the rest of the layer removes. If not, it fails again then.
		_ = m.settle(l)
	}
	return nil
}

// settle has the aliases follow. Removed documents go, so the targets move.
func (m *Merger) settle(l *layer) error {
	roots, err := m.Settle()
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

func origin(n *tree.Node) *tree.Node { return cmp.Or(n.Base, n) }

// anchorFinder tells anchors from their aliases, which share their nodes, in one document.
type anchorFinder struct {
	*Merger
	root *tree.Node
}

// partOf returns what a patch of old does within anchors, or nil.
func (f anchorFinder) partOf(p *Patch, old *tree.Node, at place, within bool) *Patch {
	if old != nil && old.Anchored {
		if p.Operation == Remove || f.homeOf(old) != at {
			return nil
		}
		within = true
	}
	switch {
	case p.Operation == MergeMap && old.Is(tree.Map):
		return f.fieldsOf(p, old, within)
	case p.Operation == EditList && old.Is(tree.List) && (!within || slices.ContainsFunc(old.Items, holdsAnchor)):
		return f.itemsOf(p.List, old, within)
	case within:
		return p
	}
	return nil
}

func (f anchorFinder) fieldsOf(p *Patch, old *tree.Node, within bool) *Patch {
	var fields []Field
	for _, field := range p.Fields {
		field.Patch = f.partOf(field.Patch, old.Get(field.Key), place{origin(old), field.Key}, within)
		if field.Patch != nil {
			fields = append(fields, field)
		}
	}
	if fields == nil {
		return nil
	}
	return &Patch{Operation: MergeMap, Fields: fields}
}

func (f anchorFinder) itemsOf(edit *ListEdit, old *tree.Node, within bool) *Patch {
	if len(edit.Merge) == 0 {
		return nil
	}
	part, names := &ListEdit{By: edit.By}, f.namesOf(old, edit.By)
	for _, item := range edit.Merge {
		if found := names.find(item.Name); len(found) == 1 {
			item.Patch = f.partOf(item.Patch, old.Items[found[0]], place{holder: origin(old)}, within)
			if item.Patch != nil {
				part.Merge = append(part.Merge, item)
			}
		}
	}
	if part.Merge == nil {
		return nil
	}
	return &Patch{Operation: EditList, List: part}
}

// homeOf returns where an anchored value first stands, which is where its anchor is.
func (f anchorFinder) homeOf(anchored *tree.Node) place {
	root := origin(f.root)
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
