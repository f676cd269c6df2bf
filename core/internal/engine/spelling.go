package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// spellings gives a key/value file's data the names that a schema uses, where
// the file's program takes them for the same. Otherwise a key in another letter
// case would escape its rules.
type spellings struct {
	keys format.KeyRules
	// names is sorted, and byMeaning holds one of them for each meaning.
	names     []string
	byMeaning map[meaning]string
}

// meaning is a name's ID with its letters, since a synonym may have the opposite sense.
type meaning struct {
	id, letters string
	isSection   bool
}

func newSpellings(keys format.KeyRules, names []string) spellings {
	s := spellings{keys, names, map[meaning]string{}}
	for _, name := range names {
		s.byMeaning[s.meaningOf(name, true)], s.byMeaning[s.meaningOf(name, false)] = name, name
	}
	return s
}

func (s spellings) meaningOf(name string, isSection bool) meaning {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" \t-_./", r) })
	if isSection {
		return meaning{s.keys.Section(name).ID, strings.Join(words, ""), true}
	}
	return meaning{s.keys.Key(format.Preamble, name).ID(), strings.Join(words, ""), false}
}

// respell returns the data, or a section or a value in it, with those names.
func (s spellings) respell(n *tree.Node) *tree.Node {
	if n.IsScalar() {
		return n
	}
	respelt := &tree.Node{Kind: n.Kind}
	for _, item := range n.Items {
		respelt.Items = append(respelt.Items, s.respell(item))
	}
	for entry := range n.Entries() {
		name := entry.Key
		if _, known := slices.BinarySearch(s.names, name); !known {
			name = cmp.Or(s.byMeaning[s.meaningOf(name, isSection(entry.Value))], name)
		}
		respelt.Set(name, s.respell(entry.Value))
	}
	return respelt
}

func isSection(n *tree.Node) bool {
	if len(n.Items) > 0 {
		n = n.Items[0]
	}
	return n.Kind == tree.Map && n.Get("$raw") == nil
}
