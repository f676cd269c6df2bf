package lookup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
)

// typed returns an edit's value with a type for each text in it.
func (d *Document) typed(edit Edit) (*tree.Node, error) {
	if !edit.KeepType {
		return edit.Value, nil
	}
	places, err := d.find(edit.Steps, false)
	var old place
	if places = held(places); len(places) > 0 {
		old = places[0]
	}
	if edit.Value.Kind == tree.String {
		return d.inPlaceOf(old, edit.Value.Text, edit.GuessType), err
	}
	if edit.Value.Get("$separator") != nil || edit.Value.Kind != tree.Map {
		return edit.Value, err
	}
	asItem, directives := d.itemAmong(d.listAt(old).Held.Items, edit.GuessType), edit.Value.CopyAs(nil)
	for _, name := range []string{"$append", "$remove"} {
		if items := directives.Get(name); items.Is(tree.List) {
			directives.Set(name, items.WithMembers(func(item *tree.Node) *tree.Node {
				if item.Kind != tree.String {
					return item
				}
				return asItem(item.Text)
			}))
		}
	}
	return directives, err
}

// inPlaceOf returns a text as the type that a place holds, if it spells one.
func (d *Document) inPlaceOf(old place, text string, guesses bool) *tree.Node {
	plain := guess(text)
	switch textual, isTextual := old.rule.(format.Textual); {
	case d.Format.Untyped && plain.Kind == tree.Bool && (old.node == nil && guesses || isTextual && textual.HoldsBoolean(old.node)):
		return plain
	case d.Format.Untyped:
		return tree.NewString(text)
	case old.node == nil || old.node.Kind == tree.Null && text != "null":
		return d.among(nil, guesses)(text)
	}
	if data := dataLike(old.node, text); data != nil {
		return tree.NewPair("$replace", data) // under which nothing is a directive
	}
	return d.like(old, text)
}

// dataLike returns the map or the list that a text is in JSON, if the sample is one too, and else nil.
func dataLike(sample *tree.Node, text string) *tree.Node {
	if sample.IsScalar() {
		return nil
	}
	given, err := value.FromJSON([]byte(text))
	if err != nil {
		return nil
	}
	if data := tree.FromValue(given); data.Kind == sample.Kind {
		return data
	}
	return nil
}

// itemAmong is among for the items of a list, which may be maps or lists too. The merge refuses a directive inside one.
func (d *Document) itemAmong(items []*tree.Node, guesses bool) func(text string) *tree.Node {
	asScalar := d.among(items, guesses)
	i := slices.IndexFunc(items, func(item *tree.Node) bool { return !item.IsScalar() })
	if i < 0 || d.Format.Untyped {
		return asScalar
	}
	return func(text string) *tree.Node { return cmp.Or(dataLike(items[i], text), asScalar(text)) }
}

// among returns what types a text as a scalar among others: as the one that it spells, or else as the last.
func (d *Document) among(others []*tree.Node, guesses bool) func(text string) *tree.Node {
	var last *tree.Node
	bySpelling := map[string]*tree.Node{}
	for _, n := range others {
		if n.IsScalar() && n.Kind != tree.Null {
			last, bySpelling[n.Text] = n, n
			if n.Kind != tree.String {
				bySpelling[n.Raw] = n
			}
		}
	}
	return func(text string) *tree.Node {
		switch {
		case d.Format.Untyped || last == nil && !guesses:
			return tree.NewString(text)
		case last == nil:
			return guess(text)
		}
		return d.like(place{node: cmp.Or(bySpelling[text], last), rule: d.roots()[0].rule}, text)
	}
}

// like returns a text as a scalar of the type of the old one, or else as a string.
func (d *Document) like(old place, text string) *tree.Node {
	wanted := typeOf(old.node)
	if wanted == isText {
		return tree.NewString(text)
	}
	if plain := guess(text); typeOf(plain) == wanted {
		// The rule knows whether a whole number must become a float.
		if fitted, err := old.rule.Set(old.node, format.Request{Wish: format.Wish{Verb: format.Set, Value: plain}}); err == nil {
			return fitted
		}
	}
	// What readers differ on, such as YAML's no, is written only over its like.
	if own := d.scalar(text); own != nil && typeOf(own) == wanted && (own.Kind != tree.Opaque || old.node.Kind == tree.Opaque) {
		return own
	}
	return tree.NewString(text)
}

// guess returns the boolean or the number that a text is in JSON, or else the string.
func guess(text string) *tree.Node {
	if text == "true" || text == "false" {
		return &tree.Node{Kind: tree.Bool, Text: text}
	}
	if number, err := value.Number(text); err == nil {
		return tree.FromValue(number)
	}
	return tree.NewString(text)
}

// scalar returns what a text is as a value in the document's own syntax, such as a date or 0x1F. It is nil for all but one bare scalar.
func (d *Document) scalar(text string) *tree.Node {
	const longest = 100
	empty, err := d.Format.Open("")
	if err != nil || len(text) > longest {
		return nil
	}
	sample, err := empty.ApplyAndVerify([]*tree.Node{tree.NewPair("v", tree.NewNumber("1"))})
	if err != nil {
		return nil
	}
	file, err := d.Format.Open(strings.Replace(sample.Text, "1", text, 1))
	if err != nil {
		return nil
	}
	if n := file.Roots()[0].Get("v"); n != nil && n.IsScalar() && n.Raw == text && n.Tag == "" && !n.Anchored && text != "" {
		return n
	}
	return nil
}

type scalarType uint8

const (
	isText scalarType = iota
	isNull
	isBoolean
	isNumber
	isDate
)

func typeOf(n *tree.Node) scalarType {
	v11, v12 := n.Readings()
	switch {
	case n.Kind == tree.Null:
		return isNull
	case v11.Kind == tree.Bool:
		return isBoolean
	case v11.Kind == tree.Int || v11.Kind == tree.Float || v12.Kind == tree.Int || v12.Kind == tree.Float:
		return isNumber
	case n.Date || n.Kind == tree.Opaque:
		return isDate
	}
	return isText
}
