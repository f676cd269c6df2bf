package nested

import (
	"cmp"
	"errors"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// listInString returns the items of one string, cut at $separator.
func (r Rule) listInString(old *tree.Node, given format.Items) (list format.List, err error) {
	before, err := r.textToCut(old)
	if err != nil {
		return list, err
	}
	if len(given.By) > 0 {
		return list, errors.New(`beside $separator, $by takes only "=", for items such as NAME=value`)
	}
	list.Given, err = given.Convert(func(item *tree.Node, _ format.Verb) (*tree.Node, error) { return asItem(item, given.Separator) })
	if err = cmp.Or(err, separated.CheckCount(given.Separator, tree.NewString(before)), r.Budget.Spend(len(before))); err != nil {
		return list, err
	}
	pieces := separated.SplitQuoted(before, given.Separator)
	held := tree.NewStrings(pieces.Items())
	list.Held, list.IsOneValue = held, true
	list.Join = func(edited *tree.Node) (*tree.Node, error) {
		if slices.Equal(edited.Items, held.Items) {
			return old, nil
		}
		after, err := pieces.Join(separated.Place(edited.Items, held.Items), r.Budget)
		if err != nil {
			return nil, err
		}
		if !tree.Equal(tree.NewStrings(separated.SplitQuoted(after, given.Separator).Items()), edited) {
			return nil, errors.New("the items would run together, as an open quote makes them; close it, or set the whole string")
		}
		return withText(old, before, after), nil
	}
	return list, nil
}

func (r Rule) textToCut(old *tree.Node) (string, error) {
	switch {
	case old == nil || old.Kind == tree.Null:
		return "", nil
	case old.Kind == tree.List:
		return "", errors.New("$separator cuts a string, and the value here is a list already; leave it out")
	case old.Kind == tree.Map || old.Kind == tree.Bool:
		return "", errors.New("$separator needs a string, and the value here is not one; set it with $replace")
	case slices.Contains(r.EncodedTags, old.Tag):
		return "", errEncoded
	}
	return asWritten(old), nil
}

// asWritten returns a scalar's text, and a number in the spelling that it came in.
func asWritten(n *tree.Node) string {
	if n.Kind == tree.String || n.Style != tree.Bare {
		return n.Text
	}
	return cmp.Or(n.Raw, n.Text)
}

// asItem returns a scalar as a string that can be found again between separators.
func asItem(item *tree.Node, separator string) (*tree.Node, error) {
	if !item.IsScalar() || item.Kind == tree.Null {
		return nil, errors.New("beside $separator, an item is a string or a number; leave out nulls, lists and maps")
	}
	text := asWritten(item)
	if !slices.Equal(separated.SplitQuoted(text, separator).Items(), []string{text}) {
		return nil, separated.ErrNoItem
	}
	return tree.NewString(text), nil
}
