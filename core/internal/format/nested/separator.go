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
	if err != nil {
		return list, err
	}
	cut, err := r.cut(old, before, given)
	if err != nil {
		return list, err
	}
	held := cut.held.Items
	list.Held, list.IsOneValue = cut.held, true
	list.Join = func(edited *tree.Node) (*tree.Node, error) {
		after, err := before, error(nil)
		if !slices.Equal(edited.Items, held) {
			after, err = r.join(cut, before, held, edited)
		}
		value := withText(old, before, after)
		if cut.appender != nil {
			r.growing.cuts[value] = cut
		}
		return value, err
	}
	return list, nil
}

// cutString is a string that is cut into items.
type cutString struct {
	separator string
	held      *tree.Node
	// pieces serve one edit. A string that layers keep adding to has an appender instead.
	pieces   separated.List
	appender *separated.Appender
}

// growing keeps the strings that layer after layer appends to, so that each is cut only once.
type growing struct {
	cuts map[*tree.Node]*cutString
	// items counts those that were ever kept, which the merge indexes until the request ends.
	items int
}

func (r Rule) cut(old *tree.Node, text string, given format.Items) (*cutString, error) {
	grows := old != nil && old.Base != nil && len(given.All()) == len(given.Append)
	kept := r.growing.cuts[old]
	delete(r.growing.cuts, old)
	if grows && kept != nil && kept.separator == given.Separator {
		return kept, nil
	}
	if err := cmp.Or(separated.CheckCount(given.Separator, tree.NewString(text)), r.budget.Spend(len(text))); err != nil {
		return nil, err
	}
	pieces := separated.SplitQuoted(text, given.Separator)
	cut := &cutString{separator: given.Separator, held: tree.NewStrings(pieces.Items()), pieces: pieces}
	if grows && r.growing.items < separated.MaxItems {
		cut.appender = pieces.Appender(given.Separator)
	}
	if cut.appender != nil {
		// The merge edits a draft in place, and keeps its index for the next layer.
		cut.held, cut.pieces = cut.held.Draft(), separated.List{}
		r.growing.items += len(cut.held.Items)
	}
	return cut, nil
}

// join returns the text that holds the edited items, where before had the held ones.
func (r Rule) join(cut *cutString, before string, held []*tree.Node, edited *tree.Node) (string, error) {
	if cut.appender != nil {
		var added []string
		for _, item := range edited.Items[len(held):] {
			added = append(added, item.Text)
		}
		if after, err := cut.appender.Append(added, r.budget); after != "" || err != nil {
			return after, err
		}
		cut.appender, cut.pieces = nil, separated.SplitQuoted(before, cut.separator)
	}
	after, err := cut.pieces.Join(separated.Place(edited.Items, held), r.budget)
	if err != nil {
		return "", err
	}
	isText := func(text string, item *tree.Node) bool { return text == item.Text }
	if !slices.EqualFunc(separated.SplitQuoted(after, cut.separator).Items(), edited.Items, isText) {
		return "", errors.New("the items would run together, as an open quote makes them; close it, or set the whole string")
	}
	return after, nil
}

func (r Rule) textToCut(old *tree.Node) (string, error) {
	switch {
	case old == nil || old.Kind == tree.Null:
		return "", nil
	case old.Kind == tree.List:
		return "", errors.New("$separator cuts a string, and the value here is a list already; leave it out")
	case old.Kind == tree.Map || old.Kind == tree.Bool:
		return "", errors.New("$separator needs a string, and the value here is not one; set it with $replace")
	case slices.Contains(r.encodedTags, old.Tag):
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
