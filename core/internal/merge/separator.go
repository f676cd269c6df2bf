package merge

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// editSeparated applies list directives to the items of one string.
func (m *Merger) editSeparated(old *tree.Node, edit *ListEdit) (*tree.Node, error) {
	before, err := m.separatedText(old)
	if err != nil {
		return nil, err
	}
	if edit, err = m.asTexts(edit); err != nil {
		return nil, err
	}
	if err := m.SpendOnCut(before, edit.Separator); err != nil {
		return nil, err
	}
	list, held, places := separated.SplitQuoted(before, edit.Separator), tree.NewList(), map[*tree.Node]int{}
	for i, text := range list.Items() {
		item := tree.NewString(text)
		held.Items, places[item] = append(held.Items, item), i
	}
	edited, err := m.Build(func() (*tree.Node, error) { return m.EditList(held, edit, nil) })
	if err != nil || slices.Equal(edited.Items, held.Items) {
		return old, err
	}
	items, texts := make([]separated.Item, len(edited.Items)), make([]string, len(edited.Items))
	for i, item := range edited.Items {
		items[i], texts[i] = separated.Item{Text: item.Text, Index: separated.New}, item.Text
		if place, had := places[origin(item)]; had {
			items[i].Index = place
		}
	}
	after := list.Join(items)
	if !slices.Equal(separated.SplitQuoted(after, edit.Separator).Items(), texts) {
		return nil, m.Refuse("the items would run together, as an open quote makes them; close it, or set the whole string")
	}
	return m.setText(old, before, after), nil
}

// SpendOnCut pays for cutting a text into items, and refuses more than would fit in memory.
func (m *Merger) SpendOnCut(text, separator string) error {
	const most = 1_000_000
	if len(text) > most && separated.Count(text, separator) > most {
		return m.Refuse("this string holds more than the limit of one million items; split it")
	}
	return m.Budget.Spend(len(text))
}

func (m *Merger) separatedText(old *tree.Node) (string, error) {
	switch {
	case old == nil || old.Kind == tree.Null:
		return "", nil
	case old.Kind == tree.List:
		return "", m.Refuse("$separator cuts a string, and the value here is a list already; leave it out")
	case old.Kind == tree.Map || old.Kind == tree.Bool:
		return "", m.Refuse("$separator needs a string, and the value here is not one; set it with $replace")
	case isEncoded(old):
		return "", m.refuseEncoded()
	}
	return spelt(old), nil
}

// spelt returns a scalar as an item of a string: a number as it was written.
func spelt(n *tree.Node) string {
	if n.Kind == tree.String || n.Style != tree.Bare {
		return n.Text
	}
	return cmp.Or(n.Raw, n.Text)
}

// asTexts returns the directives with each item as a string that can be found again.
func (m *Merger) asTexts(edit *ListEdit) (*ListEdit, error) {
	if edit.By != "" {
		return nil, m.Refuse(`beside $separator, $by takes only "=", for items such as NAME=value`)
	}
	shaped := *edit
	for _, items := range []*[]*tree.Node{&shaped.Remove, &shaped.Namesakes, &shaped.Prepend, &shaped.Append} {
		*items = slices.Clone(*items)
		for i, item := range *items {
			if !item.IsScalar() || item.Kind == tree.Null {
				return nil, m.Refuse("beside $separator, an item is a string or a number; leave out nulls, lists and maps")
			}
			text := spelt(item)
			if !slices.Equal(separated.SplitQuoted(text, edit.Separator).Items(), []string{text}) {
				return nil, m.Refuse("an item is empty, holds the separator or has spaces around it; give each item on its own")
			}
			(*items)[i] = tree.NewString(text)
		}
	}
	return &shaped, nil
}
