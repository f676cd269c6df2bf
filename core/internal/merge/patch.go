package merge

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Operation is what a patch does to a value.
type Operation uint8

// The operations.
const (
	Keep        Operation = iota
	Set                   // a scalar or list as the layer gave it
	Replace               // exactly this value
	SetIfAbsent           // $default
	Remove
	MergeMap
	EditList
	Repeat
	ExtendKeyed // a list under Rules.MergeBy
	Embed       // $as
)

// Patch is a part of a layer, with its directives read and checked.
type Patch struct {
	Operation Operation
	Value     *tree.Node  // of Set, Replace and Repeat
	Fallback  *Patch      // of SetIfAbsent
	Fields    []Field     // of MergeMap
	List      *ListEdit   // of EditList
	Embedding *Embedding  // of Embed
	keyed     []keyedItem // of ExtendKeyed
	// dropsTags is set for $replace. Its Value is copied into untagged once it meets an old value.
	dropsTags bool
	untagged  *tree.Node
}

// exactly returns the value of a Replace, to stand in the place of old.
func (p *Patch) exactly(old *tree.Node) *tree.Node {
	if !p.dropsTags || old == nil {
		return p.Value
	}
	if p.untagged == nil {
		p.untagged = tree.Untagged(p.Value)
	}
	return p.untagged
}

// Field is the patch of one key. Raw is the key's spelling, if it came from text.
type Field struct {
	Key, Raw string
	Patch    *Patch
}

// ListEdit is the list directives of one key.
type ListEdit struct {
	Remove, Prepend, Append []*tree.Node
	By                      string
	Merge                   []NamedPatch
	Separator               string
	// Named is set by $by: "=". The items of $merge are then strings, in Namesakes.
	Named     bool
	Namesakes []*tree.Node
}

// NamedPatch is one item of $merge, and the value of its $by field.
type NamedPatch struct {
	Name  *tree.Node
	Patch *Patch
}

// Compile reads the layer with this index, whose changes follow.
func (m *Merger) Compile(layer *tree.Node, index int) (*Patch, error) {
	m.layer, m.path, m.looks = index, m.path[:0], false
	return m.compile(layer, false)
}

// compile reads one value of a layer. Strings split only outside lists.
func (m *Merger) compile(n *tree.Node, inList bool) (*Patch, error) {
	switch {
	case m.skips(n):
		return &Patch{}, nil
	case n.Kind == tree.String && !inList:
		return m.split(n)
	case n.Kind == tree.List && n.Tag == "" && m.ListExtend && m.MergeBy != nil && len(m.path) == 1:
		return m.compileKeyed(n)
	case n.Kind != tree.Map || n.Tag != "":
		data, err := m.data(n)
		return &Patch{Operation: Set, Value: data}, err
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
	if m.IgnoreNulls && len(given) > 0 {
		plain = slices.DeleteFunc(plain, func(entry tree.Entry) bool { return entry.Value.Kind == tree.Null })
	}
	switch {
	case len(given) == 0 && len(plain) == 0 && !n.IsEmpty():
		return &Patch{}, nil
	case len(given) == 0:
		return m.compileMap(plain, inList)
	case len(plain) > 0:
		return nil, m.Refuse("%s stands beside plain keys; give it a map or a layer of its own", given[0].Key)
	}
	return m.compileDirectives(given, inList)
}

// skips reports whether n is a null to ignore.
func (m *Merger) skips(n *tree.Node) bool { return m.IgnoreNulls && n.Kind == tree.Null }

func (m *Merger) compileMap(entries []tree.Entry, inList bool) (*Patch, error) {
	p := &Patch{Operation: MergeMap, Fields: make([]Field, len(entries))}
	for i, entry := range entries {
		m.Enter(entry.Key)
		inner, err := m.compile(entry.Value, inList)
		if err != nil {
			return nil, err
		}
		m.Leave()
		p.Fields[i] = Field{entry.Key, entry.Raw, inner}
	}
	return p, nil
}

// data returns a value that is written as it is. A directive in it could not
// act, and would end up in the file.
func (m *Merger) data(n *tree.Node) (*tree.Node, error) {
	if n.IsScalar() {
		return n, nil
	}
	result := &tree.Node{Kind: n.Kind, Tag: n.Tag}
	for i, item := range n.Items {
		m.Enter(i)
		item, err := m.data(item)
		if err != nil {
			return nil, err
		}
		m.Leave()
		result.Items = append(result.Items, item)
	}
	for entry := range n.Entries() {
		if m.skips(entry.Value) {
			continue
		}
		if IsDirective(entry.Key) {
			return nil, m.Refuse("%s cannot act inside an item that is written whole; use $by and $merge, or $replace if it is data", entry.Key)
		}
		err := m.checkSpelling(entry.Key)
		if m.Enter(entry.Key); err == nil {
			entry.Value, err = m.data(entry.Value)
		}
		if err != nil {
			return nil, err
		}
		m.Leave()
		result.Put(entry)
	}
	return result, nil
}
