package xml

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/tree"
)

// An element with only text is held as that text, and one that stands once is no list.
// An edit works on the long forms, and what is here goes from one to the other.

const (
	attributeMark = "@"
	textKey       = "#text"
)

func isAttribute(key string) bool { return strings.HasPrefix(key, attributeMark) }
func isChild(key string) bool     { return key != textKey && !isAttribute(key) }

func hasChildren(element *tree.Node) bool {
	for entry := range element.Entries() {
		if isChild(entry.Key) {
			return true
		}
	}
	return false
}

// textOf returns an element's text or expression, or nil if it has none.
func textOf(element *tree.Node) *tree.Node {
	if element.Kind == tree.Map {
		element = element.Get(textKey)
	}
	if element == nil || element.Text == "" {
		return nil
	}
	return element
}

// repeatsOf returns the elements that a key holds.
func repeatsOf(held *tree.Node) []*tree.Node {
	switch {
	case held == nil:
		return nil
	case held.Kind == tree.List:
		return held.Items
	}
	return []*tree.Node{held}
}

// asHeld returns what a key holds for a list of elements.
func asHeld(repeats *tree.Node) *tree.Node {
	switch len(repeats.Items) {
	case 0:
		return nil
	case 1:
		return repeats.Items[0]
	}
	return repeats
}

// long returns an element as a map.
func long(element *tree.Node) *tree.Node {
	if !element.IsScalar() {
		return element
	}
	// A copy keeps the notes on the children that it has lost.
	m := element.CopyAs(element.Origin())
	m.Kind, m.Text = tree.Map, ""
	m.Set(textKey, element)
	return m
}

// short undoes long for a map that has only text, or nothing.
func short(element *tree.Node) *tree.Node {
	if element.Kind != tree.Map {
		return element
	}
	for entry := range element.Entries() {
		if entry.Key != textKey {
			return element
		}
	}
	held := element.Get(textKey)
	if held != nil && held == element.Base && !element.Relocated {
		return held
	}
	scalar := element.CopyAs(element.Base)
	scalar.Set(textKey, nil)
	if scalar.Kind = tree.String; held != nil {
		scalar.Kind, scalar.Text = held.Kind, held.Text
	}
	return scalar
}

// Unfold makes the document a [format.Folded].
func (*document) Unfold(element *tree.Node) *tree.Node { return long(element) }

// unfold returns a draft of an element that keys can be merged into.
// Content that is to be written as it is stands under textKey there, even if it is a map.
func unfold(element *tree.Node) *tree.Node {
	m := long(element).Draft()
	if m.Style == tree.Verbatim {
		content := contentOf(m)
		content.Style = tree.Verbatim
		for entry := range content.Entries() {
			m.Set(entry.Key, nil)
		}
		m.Style = tree.Bare
		m.Set(textKey, content)
	} else if textOf(m) == nil && m.Get(textKey) != nil {
		m.Set(textKey, nil)
	}
	return m
}

// contentOf returns an element less its attributes.
func contentOf(element *tree.Node) *tree.Node {
	content := tree.NewMap(0)
	content.Raw = element.Raw
	for entry := range element.Entries() {
		if !isAttribute(entry.Key) {
			content.Add(entry)
		}
	}
	return short(content)
}

var errMixed = errors.New("text beside elements can only be set whole; give all the content as $raw, or the whole element under $replace")

// fold undoes unfold, and changes its argument.
func fold(m *tree.Node) (*tree.Node, error) {
	switch held := m.Get(textKey); {
	case held == nil:
	case held.Style == tree.Verbatim:
		for entry := range m.Entries() {
			if !isChild(entry.Key) {
				continue
			}
			if entry.Value != m.Origin().Get(entry.Key) {
				return nil, errMixed
			}
			m.Set(entry.Key, nil)
		}
		for entry := range held.Entries() {
			m.Put(entry)
		}
		if m.Style, m.Raw = tree.Verbatim, held.Raw; held.Text == "" {
			m.Set(textKey, nil)
		}
	case held.Text == "" || hasChildren(m) && isBlank(held.Text) && held == textOf(m.Origin()):
		m.Set(textKey, nil)
	case hasChildren(m):
		return nil, errMixed
	}
	return short(m), nil
}
