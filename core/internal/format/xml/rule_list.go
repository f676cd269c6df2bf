package xml

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func (r elementRule) List(old *tree.Node, request format.Request) (list format.List, err error) {
	if request.Items.Separator != "" {
		return r.listInText(old, request)
	}
	if list.Held = old; old != nil && old.Kind != tree.List {
		list.Held = tree.NewList(old).CopyAs(tree.NewList(old.Origin()))
	}
	for i := 0; i < len(request.Items.By) && old != nil; i++ {
		r.warnOfLookalike(repeatsOf(old)[0], request.Items.By[i])
	}
	// Where maps take part, all are maps, so that a text finds an element that has attributes too.
	isMap := func(n *tree.Node) bool { return n.Kind == tree.Map }
	areMaps := !request.Items.ByName && (request.Sample == nil || isMap(request.Sample) ||
		slices.ContainsFunc(repeatsOf(old), isMap) || slices.ContainsFunc(request.Items.All(), isMap))
	list.Given, err = request.Items.Convert(func(item *tree.Node, verb format.Verb) (*tree.Node, error) {
		if !areMaps {
			return r.build(item, request.Path)
		}
		return itemRule{r}.Set(nil, format.Request{Wish: format.Wish{Verb: verb, Value: item}, Path: request.Path})
	})
	if areMaps && old != nil {
		list.Held = r.withEach(list.Held, long)
	}
	list.Item, list.Join = itemRule{r}, func(edited *tree.Node) (*tree.Node, error) { return asHeld(r.withEach(edited, short)), nil }
	list.Aliases = aliases
	return list, cmp.Or(err, r.budget.SpendOnPass(len(repeatsOf(old))))
}

// withEach returns a list with what change makes of each item, and leaves the given one alone.
func (r elementRule) withEach(list *tree.Node, change func(*tree.Node) *tree.Node) *tree.Node {
	const copyCost = 16
	changed := list
	for i, item := range list.Items {
		if other := change(item); other != item {
			if changed == list {
				changed = list.CopyAs(list.Origin())
			}
			changed.Items[i] = other
			_ = r.budget.Spend(copyCost) // a budget that is spent fails its next use
		}
	}
	return changed
}

// aliases finds an item by any one repeat of a child, and by that child's text less the white space around it.
func aliases(item *tree.Node, field string) (forms []*tree.Node) {
	if isAttribute(field) {
		return nil
	}
	held := item.Get(field)
	for _, child := range repeatsOf(held) {
		if child != held {
			forms = append(forms, child)
		}
		own := textOf(child)
		if own != nil && own != child {
			forms = append(forms, own)
		}
		if own.Is(tree.String) && trimSpace(own.Text) != own.Text {
			forms = append(forms, tree.NewString(trimSpace(own.Text)))
		}
	}
	return forms
}

func (r elementRule) listInText(old *tree.Node, request format.Request) (format.List, error) {
	held, err := r.soleText(old)
	if err != nil {
		return format.List{}, err
	}
	list, err := r.textRule().List(held, request)
	join := list.Join
	list.Join = func(items *tree.Node) (*tree.Node, error) {
		edited, err := join(items)
		if err != nil || edited == held {
			return old, err
		}
		return r.withContent(old, edited)
	}
	return list, err
}

// itemRule is for one repeat of an element, which is in its long form while list directives work on it.
type itemRule struct{ elementRule }

func (itemRule) KeepsLists() bool { return false }

func (r itemRule) Fold(m *tree.Node) (*tree.Node, error) { return inLongForm(fold(m)) }

func (r itemRule) Set(old *tree.Node, request format.Request) (*tree.Node, error) {
	switch {
	case request.Verb == format.Find && request.Value.IsEmpty() && request.Value.Kind == tree.Map:
		return request.Value, nil // every item contains it
	case request.Verb == format.Find || request.Value.Is(tree.List):
		return inLongForm(r.build(request.Value, request.Path))
	}
	return inLongForm(r.elementRule.Set(old, request))
}

func (itemRule) List(*tree.Node, format.Request) (format.List, error) {
	return format.List{}, errListInList
}

// Data and HoldsBoolean make the rule a [format.Textual].
func (itemRule) Data(item *tree.Node) *tree.Node { return short(item) }
func (itemRule) HoldsBoolean(*tree.Node) bool    { return false }

func inLongForm(element *tree.Node, err error) (*tree.Node, error) {
	if err != nil || element == nil {
		return nil, err
	}
	return long(element), nil
}
