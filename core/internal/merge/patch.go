package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// patch is a part of a layer, with its directives read and checked.
type patch struct {
	verb      format.Verb
	value     *tree.Node  // of Set, Replace, Repeat and MergeMap
	fallback  *patch      // of SetIfAbsent
	fields    []field     // of MergeMap
	list      *listEdit   // of EditList
	embedding *Embedding  // of Embed
	keyed     []keyedItem // of a Set under Rules.MergeBy
	// commentsOut leaves the text that the place loses as a comment.
	commentsOut bool
	// dropsTags is set for $replace. Its value is copied into untagged once it meets an old one.
	dropsTags bool
	untagged  *tree.Node
}

// field is the patch of one key. Raw is the key's spelling, if it came from text.
type field struct {
	key, raw string
	patch    *patch
}

// listEdit is the list directives of one key.
type listEdit struct {
	format.Items
	// merges is nil unless $merge gives maps.
	merges []itemPatch
	// ofSections marks the edit that a $match at the root stands for. It names a lone section by no index.
	ofSections bool
	// ItemRules are the place's, once the edit has met one.
	format.ItemRules
}

// itemPatch is one item of $merge, as the layer gave it and compiled.
type itemPatch struct {
	source *tree.Node
	patch  *patch
	// match is the item's $match, or nil.
	match *tree.Node
}

// valueFor returns the value that is to stand in the place of old.
func (p *patch) valueFor(old *tree.Node) *tree.Node {
	if !p.dropsTags || old == nil {
		return p.value
	}
	if p.untagged == nil {
		p.untagged = tree.Untagged(p.value)
	}
	return p.untagged
}

// anyMap is the sample of a patch that is for maps.
var anyMap = tree.NewMap(0)

// wish returns what a format gets to see of a patch.
func (p *patch) wish() format.Wish {
	wish := format.Wish{Verb: p.verb, Value: p.value, Sample: p.value}
	switch {
	case p.fallback != nil:
		wish.Value, wish.Sample = p.fallback.value, p.fallback.wish().Sample
	case p.verb == format.MergeMap:
		wish.Sample = anyMap
	case p.list != nil:
		wish.Items, wish.Sample = &p.list.Items, cmp.Or(p.list.All()...)
		if p.list.merges != nil || p.list.By != nil {
			wish.Sample = anyMap
		}
	case p.value.Is(tree.List):
		wish.Sample = cmp.Or(p.value.Items...)
	}
	return wish
}

// compile reads one value of a layer. Strings split only outside lists.
func (m *Merger) compile(n *tree.Node, inList bool) (*patch, error) {
	switch {
	case m.skips(n):
		return &patch{}, nil
	case n.Kind == tree.String && !inList:
		return m.split(n)
	case n.Kind == tree.List && n.Tag == "" && m.ListExtend && m.MergeBy != nil && len(m.path) == 1:
		return m.compileKeyed(n)
	case n.Kind != tree.Map || n.Tag != "":
		data, err := m.data(n)
		return &patch{verb: format.Set, value: data}, err
	case IsEmbedding(n):
		return m.compileEmbedding(n)
	}
	var given, plain []tree.Entry
	for entry := range n.Entries() {
		if err := m.checkSpelling(entry.Key); err != nil {
			return nil, err
		}
		if !IsDirective(entry.Key) {
			plain = append(plain, entry)
		} else if !m.skips(entry.Value) {
			given = append(given, entry)
		}
	}
	if slices.ContainsFunc(given, isListDirective) {
		given = append(given, slices.DeleteFunc(slices.Clone(plain), func(entry tree.Entry) bool { return !isPosition(entry) || m.skips(entry.Value) })...)
		plain = slices.DeleteFunc(plain, isPosition)
	}
	if m.IgnoreNulls && len(given) > 0 {
		plain = slices.DeleteFunc(plain, func(entry tree.Entry) bool { return entry.Value.Kind == tree.Null })
	}
	switch {
	case len(given) == 0 && len(plain) == 0 && !n.IsEmpty():
		return &patch{}, nil
	case len(given) == 0:
		return m.compileMap(n, plain, inList)
	case len(plain) > 0:
		return nil, m.refuse("%s stands beside plain keys; give it a map or a layer of its own", given[0].Key)
	}
	return m.compileDirectives(given, inList)
}

// skips reports whether n is a null to ignore.
func (m *Merger) skips(n *tree.Node) bool { return m.IgnoreNulls && n.Kind == tree.Null }

func (m *Merger) compileMap(n *tree.Node, entries []tree.Entry, inList bool) (*patch, error) {
	p := &patch{verb: format.MergeMap, value: n, fields: make([]field, len(entries))}
	for i, entry := range entries {
		m.enter(entry.Key)
		inner, err := m.compile(entry.Value, inList)
		if err != nil {
			return nil, err
		}
		m.leave()
		p.fields[i] = field{entry.Key, entry.Raw, inner}
	}
	return p, nil
}

// data returns a value that is written as it is. A directive in it could not
// act, and would end up in the file.
func (m *Merger) data(n *tree.Node) (*tree.Node, error) {
	if n.IsScalar() {
		return n, nil
	}
	result := &tree.Node{Kind: n.Kind, Style: n.Style, Tag: n.Tag}
	for i, item := range n.Items {
		m.enter(i)
		item, err := m.data(item)
		if err != nil {
			return nil, err
		}
		m.leave()
		result.Items = append(result.Items, item)
	}
	for entry := range n.Entries() {
		if m.skips(entry.Value) {
			continue
		}
		if IsDirective(entry.Key) {
			return nil, m.refuse("%s cannot act inside an item that is written whole; use $by and $merge, or $replace if it is data", entry.Key)
		}
		if err := m.checkSpelling(entry.Key); err != nil {
			return nil, err
		}
		m.enter(entry.Key)
		value, err := m.data(entry.Value)
		if err != nil {
			return nil, err
		}
		m.leave()
		entry.Value = value
		result.Put(entry)
	}
	return result, nil
}
