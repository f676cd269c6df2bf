package merge

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// nameEnd, as the field of $by, names each string by its text up to the first one.
const nameEnd = "="

// nameOf looks inside the quotes of an item that is one quoted phrase, as in "A=b c".
func nameOf(item *tree.Node) string {
	text := item.Text
	if len(text) > 2 && (text[0] == '"' || text[0] == '\'') && strings.IndexByte(text[1:], text[0]) == len(text)-2 {
		text = text[1 : len(text)-1]
	}
	name, _, _ := strings.Cut(text, nameEnd)
	return name
}

func holdsMaps(list *tree.Node) bool {
	return list != nil && slices.ContainsFunc(list.Items, func(item *tree.Node) bool { return item.Kind == tree.Map })
}

func (m *Merger) compileNamed(list *ListEdit, merge *tree.Node) (*ListEdit, error) {
	list.By, list.Named = "", true
	if merge != nil {
		var err error
		if list.Namesakes, err = m.items(tree.Entry{Key: "$merge", Value: merge}); err != nil {
			return nil, err
		}
	}
	for _, item := range slices.Concat(list.Remove, list.Namesakes) {
		if !item.IsScalar() || item.Kind == tree.Null {
			return nil, m.Refuse(`$by: "=" names strings such as NAME=value; give only strings`)
		}
	}
	return list, nil
}

// namedAmong returns the test for having the name of one of these items.
func namedAmong(items []*tree.Node) func(*tree.Node) bool {
	names := map[string]bool{}
	for _, item := range items {
		names[nameOf(item)] = true
	}
	return func(item *tree.Node) bool { return item.IsScalar() && names[nameOf(item)] }
}

// checkNames refuses $by: "=" on items whose names are not what the layer takes them for.
func (m *Merger) checkNames(items []*tree.Node, edit *ListEdit) error {
	if !edit.Named || len(items) == 0 {
		return nil
	}
	if !slices.ContainsFunc(items, (*tree.Node).IsScalar) {
		return m.Refuse(`$by: "=" names strings such as NAME=value, and this list holds none; for maps, give $by the field that names them`)
	}
	if !m.OpaqueIsSyntax || edit.Separator != "" {
		return nil
	}
	// One line of a key/value file may set several, as systemd's Environment does.
	named := namedAmong(slices.Concat(edit.Remove, edit.Namesakes))
	for _, item := range items {
		var pairs []*tree.Node
		for _, word := range separated.SplitQuoted(item.Text, " ").Items() {
			if strings.Contains(word, nameEnd) {
				pairs = append(pairs, tree.NewString(word))
			}
		}
		if len(pairs) > 1 && slices.ContainsFunc(pairs, named) {
			return m.Refuse(`an item to change shares its line with another NAME=value; add $separator: " ", or give each a line of its own`)
		}
	}
	return nil
}

// mergeNamesakes puts the given items in the places of those with their names,
// in order. Namesakes that are left over go, since one of them might win.
func (m *Merger) mergeNamesakes(list *tree.Node, given []*tree.Node) {
	if len(given) == 0 {
		return
	}
	m.pass(list)
	m.Forget(list)
	waiting := map[string][]int{}
	for i, item := range given {
		waiting[nameOf(item)] = append(waiting[nameOf(item)], i)
	}
	placed := make([]bool, len(given))
	kept := list.Items[:0]
	for i, item := range list.Items {
		queue, named := waiting[nameOf(item)]
		switch {
		case !named || !item.IsScalar():
			kept = append(kept, item)
		case len(queue) == 0:
			m.noteItem(i, item, nil)
		default:
			waiting[nameOf(item)], placed[queue[0]] = queue[1:], true
			if i+1 < len(list.Items) {
				m.warnOfStrayValue(item, list.Items[i+1], given[queue[0]])
			}
			kept = append(kept, m.replaceNamesake(len(kept), item, given[queue[0]]))
		}
	}
	list.Items = kept
	for i, item := range given {
		if !placed[i] {
			m.push(list, item)
		}
	}
	m.warnOfPartedValue(list.Items, given)
}

// replaceNamesake returns the item for the place of old, as an edit of it, so that its quotes and comment stay.
func (m *Merger) replaceNamesake(index int, old, item *tree.Node) *tree.Node {
	if m.same(old, item) {
		return old
	}
	m.anchored = m.anchored || old.Anchored
	m.noteItem(index, old, item)
	if m.OpaqueIsSyntax || !old.IsText() || !item.IsText() || item.Tag != "" || item.Date {
		return item
	}
	return old.WithText(item.Text)
}
