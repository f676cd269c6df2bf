package format

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// Rule is what a format makes of one place in a document. The merge reads the
// directives, and asks the rule of each place how it holds what they wish.
// Old is what the place holds now, or nil.
type Rule interface {
	// Route returns where a name leads in the map that the place holds. It may lead nowhere, or to several keys.
	Route(holder *tree.Node, name string, wish Wish) ([]Route, error)
	// Set returns what the place holds once it is given the request's Value, or nil for nothing.
	Set(old *tree.Node, request Request) (*tree.Node, error)
	// List returns the place as a list, for the request's Items.
	List(old *tree.Node, request Request) (List, error)
	// Text returns the place as a text that holds a document.
	Text(old *tree.Node, request Request) (Text, error)
	// KeepsLists reports whether a list stays a list of its items there.
	KeepsLists() bool
}

// Repeated is the [Rule] for a map that may stand several times. The place holds the list of those repeats.
type Repeated interface {
	// Each returns the rule for one repeat.
	Each() Rule
	// Pick returns the indexes of the repeats that a name is meant for.
	Pick(repeats *tree.Node, name string, wish Wish) ([]int, error)
}

// Folding is the [Rule] for a map that the place may hold in a shorter form.
type Folding interface {
	// Unfold returns what the place holds as a draft of a map.
	Unfold(held *tree.Node) (*tree.Node, error)
	// Fold returns what the place holds once that draft is edited.
	Fold(draft *tree.Node) (*tree.Node, error)
}

// Textual is a [Rule] that holds a value in another form than its data has.
type Textual interface {
	// Data returns what the program reads from the place.
	Data(held *tree.Node) *tree.Node
	// HoldsBoolean reports whether the program takes what the place holds for true or false. Held may be nil.
	HoldsBoolean(held *tree.Node) bool
}

// Route leads from a map to one of its keys.
type Route struct {
	// Name is the step in the paths of messages and changes.
	Name string
	// ID is the key in the map, and Raw its spelling if the format gives one.
	ID, Raw string
	// Rule is that of the key. Nil stands for the rule of the map.
	Rule Rule
	// Part, if set, is the share of the key that the name stands for. Rule is then for that share.
	Part Part
	Note tree.Note
	Kind RouteKind
}

// Part is a share of what a key holds, such as those of its lines that start with one word. Nil stands for nothing.
type Part interface {
	Take(whole *tree.Node) *tree.Node
	Put(whole, share *tree.Node) (*tree.Node, error)
}

// RouteKind says how the place that a route leads to stands to the layer's name.
type RouteKind uint8

// The kinds.
const (
	// ToKey leads to the key that the layer named.
	ToKey RouteKind = iota
	// ToParent leads to a map that the layer left out, in which the name is sought again.
	ToParent
	// ToHolder leads back to the same map: the name is only a heading.
	ToHolder
)

// Verb is what a layer does to a place.
type Verb uint8

// The verbs.
const (
	Keep        Verb = iota
	Set              // a scalar or a list as the layer gave it
	Replace          // $replace
	SetIfAbsent      // $default
	Remove           // $delete
	MergeMap         // a map; to Rule.Set, a new one that is in the format's terms already
	EditList         // the list directives
	Repeat           // $repeat
	Embed            // $as
	Extend           // items that go behind those which the place holds
	Find             // a value that is only compared, and never written
)

// Wish is what a layer wants of a place.
type Wish struct {
	Verb Verb
	// Value is what the layer gives, where that is no directive.
	Value *tree.Node
	// Items are those of EditList.
	Items *Items
	// Sample is the value or its first item, from which a format tells a block from a setting. It may be nil.
	Sample *tree.Node
}

// Request is a wish that the merge puts to a rule.
type Request struct {
	Wish
	// Path is valid only during the request.
	Path  tree.Path
	Merge Merge
}

// Merge is what a rule may ask of the merge in return.
type Merge interface {
	// Build returns a map of plain data as a rule holds it, by asking that rule about each key.
	Build(data *tree.Node, verb Verb, rule Rule) (*tree.Node, error)
	// ReportItem lists a change that a rule makes to an item by itself.
	ReportItem(index int, old, value *tree.Node)
}

// Items are the list directives that take whole items.
type Items struct {
	Remove, Prepend, Append []*tree.Node
	// By names the fields that tell items apart.
	By []string
	// ByName is set by $by: "=". The items of $merge are then texts such as NAME=value, in Assign.
	ByName bool
	Assign []*tree.Node
	// Separator, if set, cuts a text into items.
	Separator string
	// Before and After hold the item of $before or $after, if there is one.
	Before, After []*tree.Node
}

// Added returns the items that the list must hold afterwards.
func (i Items) Added() []*tree.Node { return slices.Concat(i.Assign, i.Prepend, i.Append) }

// All returns every item that the directives name.
func (i Items) All() []*tree.Node { return slices.Concat(i.Remove, i.Added(), i.Before, i.After) }

// Convert returns the directives with each item converted, or left out where that gives nil.
// The verb is Replace for an item to add, and Find for any other.
func (i Items) Convert(convert func(item *tree.Node, verb Verb) (*tree.Node, error)) (_ Items, failure error) {
	each := func(items []*tree.Node, verb Verb) (all []*tree.Node) {
		for _, item := range items {
			converted, err := convert(item, verb)
			failure = cmp.Or(failure, err)
			if converted != nil {
				all = append(all, converted)
			}
		}
		return all
	}
	i.Remove, i.Before, i.After = each(i.Remove, Find), each(i.Before, Find), each(i.After, Find)
	i.Assign, i.Prepend, i.Append = each(i.Assign, Replace), each(i.Prepend, Replace), each(i.Append, Replace)
	return i, failure
}

// List is a place seen as a list.
type List struct {
	// Held is the list now, or nil.
	Held *tree.Node
	// Given is the request's items, in the form of those that are held.
	Given Items
	// Item is the rule for an item. Nil stands for the rule of the list.
	Item Rule
	// Join returns what the place holds once the list is edited.
	Join func(edited *tree.Node) (*tree.Node, error)
	// IsOneValue makes the edit count as one change, and not as one an item.
	IsOneValue bool
	ItemRules
}

// ItemRules are what a list knows of its items by itself. Each may be nil.
type ItemRules struct {
	Aliases Aliases
	// Name returns what tells an item from the others, so that $merge needs no $by. It refuses one that lacks a part of that.
	Name func(item *tree.Node) (string, error)
	// Pick returns the index that $merge is for, of several items with one name.
	Pick func(indexes []int) (int, error)
	// Group returns the part of the list in which an item's position is sought, or "" for one that is in every part.
	Group func(item *tree.Node) string
	// GoesAbove reports whether a new item that has no position belongs above another.
	GoesAbove func(item, other *tree.Node) bool
}

// Aliases returns the other values by which a field of an item is found. It may be nil.
type Aliases func(item *tree.Node, field string) []*tree.Node

// Forms returns the value of an item's field, and then its aliases.
func (a Aliases) Forms(item *tree.Node, field string) []*tree.Node {
	value := item.Get(field)
	switch {
	case value == nil:
		return nil
	case a == nil:
		return []*tree.Node{value}
	}
	return append([]*tree.Node{value}, a(item, field)...)
}

// Contains is [tree.Contains], where a field of the pattern may be an alias of the item's.
func (a Aliases) Contains(item, pattern *tree.Node) bool {
	if a == nil || !item.Is(tree.Map) || !pattern.Is(tree.Map) {
		return tree.Contains(item, pattern)
	}
	for entry := range pattern.Entries() {
		if !slices.ContainsFunc(a.Forms(item, entry.Key), func(form *tree.Node) bool { return tree.Contains(form, entry.Value) }) {
			return false
		}
	}
	return true
}

// Text is a place seen as a text.
type Text struct {
	Content string
	// OneLine says that the place has room for one line.
	OneLine bool
	// Set returns what the place holds once the text is edited.
	Set func(content string) (*tree.Node, error)
}
