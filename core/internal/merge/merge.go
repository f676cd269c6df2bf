// Package merge applies layers to a tree and lists what they changed. It reads the
// directives, and knows no syntax: at each level it asks the format's rule.
//
// Whatever a layer names gets a new node, even if its value is the same, so that
// a format can tell it from what no layer named.
package merge

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Rules are a request's options, with the defaults filled in.
type Rules struct {
	SplitLines, SplitCommas, ListExtend, IgnoreNulls bool
	// Wipes lets a map replace a list or a text with no warning.
	Wipes bool
	// MergeBy names the field that identifies an item of a top-level list.
	MergeBy func(list string, item *tree.Node) string
}

// File is what the merge needs of the file that it works on.
type File struct {
	View format.View
	// Roots is what each document should hold, after the layers so far. A removed one is nil.
	Roots []*tree.Node
	// Streams reports that documents can be added and removed.
	Streams bool
	// FollowAliases is set for a file in which values may follow others. It returns Roots once they have.
	FollowAliases func() ([]*tree.Node, error)
	// Embed merges a layer into the document that the string at a path holds.
	Embed func(text format.Text, e *Embedding, path tree.Path) (Embedded, error)
}

// Merger applies the layers of one request to one file.
type Merger struct {
	Rules
	File
	Budget   *budget.Budget
	Changes  []Change
	Warnings []format.Warning
	// ItemsOnly judges the items of list directives and leaves the lists alone, for a document that only stands in.
	ItemsOnly bool

	layer int
	path  tree.Path
	// silent is above 0 inside a value that counts as one change.
	silent int
	// looks reports that the layer has a directive whose effect depends on what it finds.
	looks bool
	// anchored reports that the layer has named a value that other places refer to.
	anchored bool
	// retired holds the items that the layer has commented out of the document at hand.
	retired []*tree.Node
	// rehearsing is set during a second run that only tests the first.
	rehearsing bool
	lookups
}

// apply returns old with the patch applied. Nil stands for an absent value.
func (m *Merger) apply(old *tree.Node, p *patch, rule format.Rule) (*tree.Node, error) {
	m.anchored = m.anchored || old != nil && old.Anchored
	switch p.verb {
	case format.Keep:
		return old, nil
	case format.SetIfAbsent:
		if old != nil {
			return old, nil
		}
		return m.apply(nil, p.fallback, rule)
	case format.MergeMap:
		return m.mergeMap(old, p.fields, rule)
	case format.EditList:
		return m.editList(old, p, rule)
	case format.Embed:
		return m.embed(old, p, rule)
	}
	switch {
	case p.keyed != nil:
		return m.extendKeyed(old, p.keyed, rule)
	case p.verb == format.Set && m.ListExtend && p.value.Kind == tree.List && p.value.Tag == "" && rule.KeepsLists():
		return m.extend(old, p.value, rule)
	}
	return m.set(old, format.Wish{Verb: p.verb, Value: p.valueFor(old)}, rule)
}

// set gives a place a whole value, or takes it away.
func (m *Merger) set(old *tree.Node, wish format.Wish, rule format.Rule) (*tree.Node, error) {
	value, err := rule.Set(old, m.request(wish))
	if err != nil {
		return nil, m.locate(err)
	}
	return m.replace(old, value), nil
}

func (m *Merger) request(wish format.Wish) format.Request {
	return format.Request{Wish: wish, Path: m.path, Merge: m}
}
