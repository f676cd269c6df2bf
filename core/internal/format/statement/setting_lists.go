package statement

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// List returns the key's lines as a list, or the items in their values.
func (s *setting) List(old *tree.Node, request format.Request) (list format.List, err error) {
	given, lines := *request.Items, linesOf(old)
	if given.By != nil {
		return list, errors.New(`$by takes a field of repeated sections, or "=" for items such as NAME=value`)
	}
	if added := given.Added(); s.Reset != nil && s.Repeats == AddsUp && given.Separator == "" && slices.ContainsFunc(added[min(len(added), 1):], IsEmpty) {
		return list, errors.New("an empty item resets the list, and so undoes those before it; give it first, or leave it out")
	}
	if given.Separator != "" && !s.IsList {
		s = s.withPlainItems()
	}
	separator := cmp.Or(given.Separator, s.values.Separator(lines, format.EditList))
	if given.Separator == "" && s.Repeats == EachApplies && s.Syntax.CutsAtSpaces && slices.ContainsFunc(given.All(), HasSpace) {
		separator = ""
	}
	var inherited *tree.Node
	if old == nil && separator != "" {
		inherited = s.inherited()
	}
	if inherited != nil {
		lines = []*tree.Node{inherited}
	}
	size := len(lines)
	for _, line := range lines {
		size += len(line.Text)
	}
	// Each layer cuts the lines anew.
	if err := cmp.Or(checkItems(given.All()), s.options.Budget.SpendOnParse(size)); err != nil {
		return list, err
	}
	start, end := s.listed(lines, separator)
	var join joiner
	switch {
	case separator == "":
		list, join, err = s.listOfLines(lines[start:end], s.resetOf(lines, format.EditList), given)
	case end-start > 1 && s.Repeats == EachApplies && given.Separator == "":
		err = fmt.Errorf("a list is the words of one line, but the key stands on %d lines; give them all with $repeat", len(lines))
	case end-start > 1 && s.Repeats != AddsUp:
		err = fmt.Errorf("$separator edits one value, but the key stands on %d lines; leave it out to edit the lines", len(lines))
	default:
		list, join, err = s.listInValues(lines[start:end], separator, given)
	}
	if err != nil {
		return list, err
	}
	list.IsOneValue = true
	list.Join = func(edited *tree.Node) (*tree.Node, error) {
		joined, err := join(edited.Items)
		if len(joined) == 1 && tree.Equal(inherited, joined[0]) { // what is in force needs no line here
			joined = nil
		}
		return s.record(request, old, slices.Concat(lines[:start], joined, lines[end:])), err
	}
	return list, refuseSharedPairs(list.Held.Items, list.Given)
}

// HasSpace reports whether the text of a line or an item holds one.
func HasSpace(n *tree.Node) bool { return strings.Contains(n.Text, " ") }

// withPlainItems returns the rule for a text that is a list only by a layer's word, so that the program's ways with lists do not apply.
func (s *setting) withPlainItems() *setting {
	if !s.OrBlanks {
		return s
	}
	plain, syntax := *s, *s.Syntax
	syntax.Item = nil
	plain.OrBlanks, plain.Syntax, plain.values = false, &syntax, inSyntax{&plain}
	return &plain
}

// joiner returns the lines that hold a list's items.
type joiner func(items []*tree.Node) ([]*tree.Node, error)

// listed returns the range of the lines that make the key's list. What stands above a reset line has no effect.
func (s *setting) listed(lines []*tree.Node, separator string) (start, end int) {
	reset := s.resetOf(lines, format.EditList)
	start = max(slices.Index(lines, reset), 0)
	switch {
	case len(lines) == 0 || separator == "":
	case s.Repeats.HasOneValue():
		start = s.Repeats.InForce(len(lines))
		return start, start + 1
	case reset != nil && (s.Repeats == AddsUp || len(lines) > 1):
		start++
	}
	return start, len(lines)
}

// listOfLines is for a list that is a line an item. Its reset line stays first.
func (s *setting) listOfLines(old []*tree.Node, reset *tree.Node, given format.Items) (format.List, joiner, error) {
	held := map[string]*tree.Node{}
	for i := 0; i < len(old) && s.Syntax.Fold != nil; i++ {
		held[s.Syntax.Fold(old[i].Text)] = old[i]
	}
	given, err := given.Convert(func(value *tree.Node, _ format.Verb) (*tree.Node, error) {
		if len(held) > 0 && value.Kind == tree.String && held[s.Syntax.Fold(value.Text)].Is(tree.String) {
			return tree.NewString(held[s.Syntax.Fold(value.Text)].Text), nil
		}
		return s.values.Line(nil, value)
	})
	return format.List{Held: tree.NewList(old...), Given: given}, func(lines []*tree.Node) ([]*tree.Node, error) {
		if s.Repeats.HasOneValue() && len(lines) > max(len(old), 1) {
			return nil, errOneValue
		}
		if at := slices.Index(lines, reset); at > 0 {
			lines = slices.Insert(slices.Delete(lines, at, at+1), 0, reset)
		}
		return lines, nil
	}, err
}

// listInValues is for the list that the values of some lines make together. Each
// item stays on its line, and a new one joins the item before it.
func (s *setting) listInValues(old []*tree.Node, separator string, given format.Items) (format.List, joiner, error) {
	given, err := given.Convert(func(value *tree.Node, _ format.Verb) (*tree.Node, error) { return s.values.Item(value, separator) })
	if err = cmp.Or(err, separated.CheckCount(separator, old...)); err != nil {
		return format.List{}, nil, err
	}
	if len(given.Added()) > separated.MaxItems {
		return format.List{}, nil, separated.TooMany()
	}
	if len(old) == 0 {
		old = []*tree.Node{nil}
	}
	cuts, held, lineOf, all := make([]Cut, len(old)), tree.NewList(), map[*tree.Node]int{}, &Given{Items: given.All()}
	for i, line := range old {
		cuts[i] = s.values.Split(line, separator, all)
		for _, item := range cuts[i].Items() {
			if held.Items = append(held.Items, item); i > 0 { // 0 needs no note, and one line may be long
				lineOf[item] = i
			}
		}
	}
	return format.List{Held: held, Given: given}, func(items []*tree.Node) ([]*tree.Node, error) {
		shares, at := make([][]*tree.Node, len(old)), 0
		for _, item := range items {
			at = max(at, lineOf[item])
			shares[at] = append(shares[at], item)
		}
		// An empty line among others is of no use, and one that adds up may be a reset.
		return joinEach(old, cuts, shares, len(items) > 0 || s.Reset != nil && s.Repeats == AddsUp)
	}, nil
}

// joinEach returns the lines once each holds its share of the items.
func joinEach(old []*tree.Node, cuts []Cut, shares [][]*tree.Node, dropsEmpty bool) (lines []*tree.Node, err error) {
	for i, line := range old {
		switch {
		case slices.Equal(shares[i], cuts[i].Items()):
		case len(shares[i]) == 0 && dropsEmpty:
			line = nil
		default:
			if line, err = cuts[i].Join(shares[i]); err != nil {
				return nil, err
			}
			if line != nil && old[i] != nil {
				line = inPlaceOf(old[i], line)
			}
		}
		if line != nil {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func checkItems(values []*tree.Node) error {
	for _, value := range values {
		if !value.IsScalar() {
			return errNested
		}
		if value.Kind == tree.Null {
			return errors.New("a list in this file cannot hold null; leave that item out")
		}
	}
	return nil
}

// refuseSharedPairs refuses $by: "=" for a name on a line that sets several, as systemd's Environment may.
func refuseSharedPairs(items []*tree.Node, given format.Items) error {
	if !given.ByName || given.Separator != "" {
		return nil
	}
	named := map[string]bool{}
	for _, item := range slices.Concat(given.Remove, given.Assign) {
		named[separated.NameOf(item.Text)] = true
	}
	for _, item := range items {
		pairs := slices.DeleteFunc(separated.SplitQuoted(item.Text, " ").Items(), func(word string) bool { return !strings.Contains(word, "=") })
		if len(pairs) > 1 && slices.ContainsFunc(pairs, func(pair string) bool { return named[separated.NameOf(pair)] }) {
			return errors.New(`an item to change shares its line with another NAME=value; add $separator: " ", or give each a line of its own`)
		}
	}
	return nil
}

// spreadsItems reports whether each line holds a part of one list.
func (s *setting) spreadsItems(lines []*tree.Node) bool {
	return s.Repeats == AddsUp && s.values.Separator(lines, format.Set) != ""
}

// itemsOf returns the items in the values of some lines.
func (s *setting) itemsOf(lines []*tree.Node) (items []*tree.Node) {
	for _, line := range lines {
		items = append(items, s.values.Split(line, s.Separator, nil).Items()...)
	}
	return items
}

// holdsAlready reports whether several lines spread this list between them.
func (s *setting) holdsAlready(lines []*tree.Node, list *tree.Node) bool {
	if len(lines) < 2 || list.Kind != tree.List || !s.spreadsItems(lines) || checkItems(list.Items) != nil {
		return false
	}
	return slices.EqualFunc(s.itemsOf(lines), list.Items, func(held, value *tree.Node) bool {
		item, err := s.values.Item(value, s.Separator)
		return err == nil && tree.Equal(held, item)
	})
}
