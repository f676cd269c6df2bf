package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// layer is a compiled layer, and the documents that it is for.
type layer struct {
	source  *tree.Node
	patch   *patch
	match   *tree.Node
	targets []int
}

// Apply merges the layer with this index into Roots. The caller has paid for one use of it.
func (m *Merger) Apply(source *tree.Node, index int) error {
	m.layer, m.path, m.looks = index, m.path[:0], false
	if sectioned, is := m.View.(format.Sectioned); is && source.Get("$match") != nil && !m.skips(source.Get("$match")) {
		return m.applyToSections(source, sectioned)
	}
	l, err := m.aim(source)
	if err != nil || l.source.IsEmpty() && l.match == nil {
		return err
	}
	if l.patch, err = m.compile(l.source, false); err != nil {
		return err
	}
	switch {
	case l.match == nil && len(l.targets) > 1:
		return m.refuse("the file holds %d documents; add $match to the layer to say which it is for", len(l.targets))
	case l.match == nil:
	case l.patch.commentsOut:
		return m.refuse("a whole document cannot be commented out; use $delete: true")
	case l.patch.verb == format.Remove:
		return m.removeDocuments(l.targets)
	case len(l.targets) == 0:
		return m.addDocument(l)
	}
	if l.source.IsEmpty() {
		return nil
	}
	if len(l.targets) == 0 {
		l.targets = []int{m.blankDocument()}
	}
	for range l.targets[1:] {
		if err := m.Budget.SpendOnData(l.source); err != nil {
			return err
		}
	}
	if m.FollowAliases != nil {
		return m.applyAmongAnchors(l)
	}
	return m.applyToTargets(l)
}

// aim parts a layer from its $match, and finds its documents.
func (m *Merger) aim(source *tree.Node) (*layer, error) {
	l := &layer{source: source, match: source.Get("$match")}
	if l.match != nil {
		if len(m.Roots) == 1 && m.Roots[0] != nil && isHeld(source, m.View.Reading(m.Roots[0])) {
			return &layer{source: tree.NewMap(0)}, nil
		}
		l.source = source.CopyAs(nil)
		l.source.Set("$match", nil)
	}
	switch {
	case l.match == nil || m.skips(l.match):
		l.match, l.targets = nil, filled(m.Roots)
	case l.match.Kind != tree.Map:
		return nil, m.refuse("$match takes a map of the keys and values that the wanted YAML documents have")
	default:
		l.targets = m.matching(l.match)
	}
	if len(l.targets) == 1 {
		l.source = withoutHeld(l.source, m.View.Reading(m.Roots[l.targets[0]]))
	}
	return l, nil
}

// filled returns the indexes of the documents that hold something.
func filled(roots []*tree.Node) (indexes []int) {
	for i, root := range roots {
		if root != nil && root.Kind != tree.Null {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// blankDocument returns the index of an empty document, which it adds if all were removed.
func (m *Merger) blankDocument() int {
	if i := slices.IndexFunc(m.Roots, func(root *tree.Node) bool { return root != nil }); i >= 0 {
		return i
	}
	m.Roots = append(m.Roots, &tree.Node{})
	return len(m.Roots) - 1
}

func (m *Merger) applyToTargets(l *layer) (err error) {
	for _, i := range l.targets {
		if m.Roots[i], err = m.applyRoot(m.Roots[i], l.patch); err != nil {
			return err
		}
		m.refile(i, l.patch)
	}
	if err := m.checkMatch(l); err != nil {
		return err
	}
	return m.Budget.Spend(0)
}

func (m *Merger) checkMatch(l *layer) error {
	if l.match != nil && slices.ContainsFunc(l.targets, func(i int) bool { return !tree.Contains(m.Roots[i], l.match) }) {
		return m.refuse("the layer changes what its $match matches on, so a second run would fail; match on another key")
	}
	return nil
}

func (m *Merger) removeDocuments(targets []int) error {
	if !m.Streams {
		return m.refuse("only a YAML file has documents to remove; to empty this one, use $replace")
	}
	for _, i := range targets {
		m.report(m.Roots[i], nil)
		m.Roots[i] = nil
	}
	return nil
}

// addDocument is for a layer whose $match finds nothing.
func (m *Merger) addDocument(l *layer) error {
	switch {
	case l.patch.verb == format.Keep && l.source.Get("$delete") != nil:
		return nil
	case l.patch.verb != format.SetIfAbsent || !m.Streams:
		return m.refuse("no document contains what $match asks for; check its keys, values and their types")
	}
	root, err := m.silently(func() (*tree.Node, error) { return m.applyRoot(nil, l.patch) })
	if err != nil {
		return err
	}
	if !tree.Contains(root, l.match) {
		return m.refuse("the document under $default lacks what $match asks for, so every run would add it again; put those keys in it")
	}
	m.Roots = append(m.Roots, m.replace(nil, root))
	m.refile(len(m.Roots)-1, nil)
	return nil
}

// applyRoot patches a document's root, or makes one for nil.
func (m *Merger) applyRoot(root *tree.Node, p *patch) (*tree.Node, error) {
	m.retired = nil
	root, err := m.patchRoot(root, p)
	if err != nil {
		return nil, err
	}
	for _, item := range m.retired {
		root = root.Draft()
		root.Retire(item)
	}
	return root, nil
}

func (m *Merger) patchRoot(root *tree.Node, p *patch) (*tree.Node, error) {
	if p.verb == format.Keep {
		return root, nil
	}
	route, err := m.View.Root(cmp.Or(root, &tree.Node{}), p.wish())
	switch {
	case err != nil:
		return nil, err
	case route.Kind != format.ToHolder:
		root = root.Draft()
		return root, m.follow(root, route, field{patch: p}, route.Rule)
	case !root.Is(tree.Null):
		return m.apply(root, p, route.Rule)
	}
	// Each key of a first layer counts as a change of its own.
	var start *tree.Node
	if p.verb == format.MergeMap {
		start = tree.NewMap(0)
	}
	merged, err := m.apply(start, p, route.Rule)
	if merged == nil || merged.IsEmpty() && p.verb != format.Replace {
		return root, err
	}
	return merged, err
}
