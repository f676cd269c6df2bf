// Package lookup follows one key through a document, to read what stands there or to make the
// layer that changes it. It asks the rules that the merge asks, so both mean the same place.
package lookup

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/keypath"
)

// Document is what keys are looked up in.
type Document struct {
	Format format.Format
	// View must be one of its own, since a view takes note of what it is asked.
	View  format.View
	Roots []*tree.Node
	Merge format.Merge
}

// place is a value as its rule holds it. The node is nil where a key leads to nothing yet, and the rule for plain data.
type place struct {
	node *tree.Node
	rule format.Rule
	// isPreferred marks the row that counts, of several with one name.
	isPreferred bool
}

// Get returns the data at each place that a key leads to.
func (d *Document) Get(steps []keypath.Step) (found []*tree.Node, err error) {
	places, err := d.find(steps, false)
	for _, p := range held(places) {
		if textual, is := p.rule.(format.Textual); is {
			p.node = textual.Data(p.node)
		}
		found = append(found, p.node)
	}
	return found, err
}

func held(places []place) []place {
	return slices.DeleteFunc(slices.Clone(places), func(p place) bool { return p.node == nil })
}

// find follows the steps. With goesOn, the last of them is taken as one that more follow.
func (d *Document) find(steps []keypath.Step, goesOn bool) (places []place, err error) {
	places = d.roots()
	for i, step := range steps {
		switch {
		case i == 0 && d.picksDocuments(step):
			places = d.pickDocuments(step)
		case step.Kind == keypath.ByName:
			places, err = eachOf(places, func(p place) ([]place, error) { return enter(p, step.Name, wishBefore(steps[i+1:], goesOn)) })
		default:
			places, err = eachOf(places, func(p place) ([]place, error) { return d.pick(p, step) })
		}
		if err != nil {
			return nil, err
		}
	}
	return places, nil
}

func eachOf(places []place, follow func(place) ([]place, error)) (all []place, err error) {
	for _, p := range held(places) {
		found, err := follow(p)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

var (
	anyMap  = format.Wish{Verb: format.MergeMap, Value: tree.NewMap(0), Sample: tree.NewMap(0)}
	anyList = format.Wish{Verb: format.EditList, Items: &format.Items{}}
)

// wishBefore tells a rule whether a name is meant for a block, given the steps that follow it.
func wishBefore(rest []keypath.Step, goesOn bool) format.Wish {
	if len(rest) == 0 && goesOn || len(rest) > 0 && rest[0].Kind != keypath.ByIndex {
		return anyMap
	}
	return format.Wish{Verb: format.Find}
}

// roots returns the place of each document that holds something.
func (d *Document) roots() (places []place) {
	for _, root := range d.Roots {
		if root == nil || root.Kind == tree.Null {
			continue
		}
		route, err := d.View.Root(root, anyMap)
		if err != nil {
			route, err = d.View.Root(root, anyList)
		}
		if err == nil && route.Kind != format.ToHolder {
			root = cmp.Or(root.Get(route.ID), tree.NewList())
		}
		places = append(places, place{node: root, rule: route.Rule})
	}
	return places
}

// enter returns where a name leads from a map, or from each repeat of a block.
func enter(p place, name string, wish format.Wish) ([]place, error) {
	if repeated, is := p.rule.(format.Repeated); is {
		return enterEach(p.node, repeated.Each(), name, wish)
	}
	if p.rule == nil {
		return nil, nil
	}
	if folding, is := p.rule.(format.Folding); is && p.node.IsScalar() {
		p.node, _ = folding.Unfold(p.node) // only a list is refused
	} else if is && p.node.Kind == tree.List {
		return enterEach(p.node, p.rule, name, wish)
	}
	routes, err := p.rule.Route(p.node, name, wish)
	if err != nil && wish.Verb == format.Find { // where no key may stand, a block still could
		routes, err = p.rule.Route(p.node, name, anyMap)
	}
	if err != nil || len(routes) == 0 {
		return nil, err
	}
	route := routes[0]
	next := place{node: p.node.Get(route.ID), rule: cmp.Or(route.Rule, p.rule)}
	switch {
	case route.Kind == format.ToHolder:
		next.node = p.node
	case route.Kind == format.ToParent:
		return eachOf([]place{next}, func(parent place) ([]place, error) { return enter(parent, name, wish) })
	case route.Part != nil:
		next.node = route.Part.Take(next.node)
	}
	return []place{next}, nil
}

func enterEach(list *tree.Node, each format.Rule, name string, wish format.Wish) ([]place, error) {
	var repeats []place
	for _, repeat := range list.Items {
		repeats = append(repeats, place{node: repeat, rule: each})
	}
	return eachOf(repeats, func(repeat place) ([]place, error) { return enter(repeat, name, wish) })
}
