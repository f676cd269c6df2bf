package xml

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// elementRule is for the elements of one name in their parent.
type elementRule struct{ *view }

func (elementRule) KeepsLists() bool { return true }

var errListInList = errors.New("a list stands for the repeats of an element, and one repeat cannot be a list; give a text or a map")

func errRepeated(repeats *tree.Node) error {
	return fmt.Errorf("this element stands %d times; pick one with $by or $match, or give a list of them all", len(repeats.Items))
}

func (r elementRule) Route(holder *tree.Node, name string, wish format.Wish) ([]format.Route, error) {
	route := format.Route{Name: name, ID: name, Rule: r}
	switch content := holder.Get(textKey); {
	case name == textKey && wish.Value.Is(tree.Expression) && r.hasContent(holder, wish.Value.Text):
		return nil, nil
	case content.Is(tree.Map) && name == textKey && wish.Verb == format.Remove: // an earlier $raw gave elements, and no text
		return nil, nil
	case content.Is(tree.Map) && name == textKey && !wish.Value.Is(tree.Expression):
		return nil, errMixed
	case name == textKey:
		route.Rule = textRule{view: r.view}
		return []format.Route{route}, nil
	case isAttribute(name):
		route.Rule = textRule{view: r.view, isAttribute: true}
	case content != nil && (content.Kind == tree.Map || content.Kind == tree.Expression && strings.Contains(content.Text, "<")):
		return nil, errMixed
	}
	if wish.Verb == format.Remove || wish.Verb == format.Find || holder.Get(name) != nil {
		return []format.Route{route}, nil
	}
	r.warnOfLookalike(holder, name)
	return []format.Route{route}, r.admit(name)
}

// hasContent reports whether an element's children are those of a fragment, and are spelt like it.
func (r elementRule) hasContent(element *tree.Node, raw string) bool {
	if withLF(element.Raw) != withLF(raw) || !hasChildren(element) {
		return false
	}
	content, err := r.content(raw)
	return err == nil && tree.Equal(contentOf(element), content)
}

func (elementRule) Unfold(held *tree.Node) (*tree.Node, error) {
	if held.Kind == tree.List {
		return nil, errRepeated(held)
	}
	return unfold(held), nil
}

func (elementRule) Fold(m *tree.Node) (*tree.Node, error) { return fold(m) }

func (r elementRule) Set(old *tree.Node, request format.Request) (*tree.Node, error) {
	switch given := request.Value; {
	case r.removes(request.Wish):
		return nil, nil
	case request.Verb == format.MergeMap:
		return fold(given)
	case request.Verb == format.Extend:
		added, err := r.buildEach(given, request.Path)
		if err != nil || old.Is(tree.List) {
			return added, err
		}
		return asHeld(tree.NewList(append(repeatsOf(old), added.Items...)...)), nil
	case request.Verb == format.Replace || !given.IsScalar():
		return r.buildRepeats(given, request.Path)
	case old == nil:
		return r.build(given, request.Path)
	case old.Kind != tree.List && given.Kind != tree.Expression && hasChildren(old):
		return nil, errors.New("this element holds others, which a text would remove; name one of them, or use $replace")
	}
	content, err := r.textRule().value(request.Value)
	if err != nil {
		return nil, err
	}
	return r.withContent(old, content)
}

func (r elementRule) textRule() textRule { return textRule{view: r.view} }

// withContent returns an element with other content, and the attributes that it has. Old may be nil.
func (r elementRule) withContent(old, content *tree.Node) (*tree.Node, error) {
	if old = cmp.Or(old, tree.NewString("")); old.Kind == tree.List {
		return nil, errRepeated(old)
	}
	if err := r.budget.SpendOnPass(old.Len()); err != nil {
		return nil, err
	}
	m := unfold(old.CopyAs(old.Origin()))
	if content.Style == tree.Verbatim { // it replaces the children, whatever an earlier layer made of them
		for entry := range m.Entries() {
			if isChild(entry.Key) {
				m.Set(entry.Key, nil)
			}
		}
	}
	m.Set(textKey, content)
	return fold(m)
}

// buildRepeats returns what a key holds for an element or a list of them, given as data.
func (r elementRule) buildRepeats(given *tree.Node, path tree.Path) (*tree.Node, error) {
	if given.Kind != tree.List {
		return r.build(given, path)
	}
	repeats, err := r.buildEach(given, path)
	return asHeld(repeats), err
}

func (r elementRule) buildEach(given *tree.Node, path tree.Path) (repeats *tree.Node, err error) {
	repeats = tree.NewList(make([]*tree.Node, len(given.Items))...)
	for i := 0; i < len(given.Items) && err == nil; i++ {
		repeats.Items[i], err = r.build(given.Items[i], append(path, i))
	}
	return repeats, err
}

// build returns one element that is given as data.
func (r elementRule) build(given *tree.Node, path tree.Path) (_ *tree.Node, err error) {
	defer func() { err = fault.Locate(err, path) }()
	switch given.Kind {
	case tree.List:
		return nil, errListInList
	case tree.Map:
	default:
		return r.textRule().value(given)
	}
	m := tree.NewMap(given.Len())
	for entry := range given.Entries() {
		var value *tree.Node
		if entry.Key != textKey {
			err = r.admit(entry.Key)
		}
		if err == nil && isChild(entry.Key) {
			value, err = r.buildRepeats(entry.Value, append(path, entry.Key))
		} else if err == nil {
			value, err = textRule{r.view, isAttribute(entry.Key)}.value(entry.Value)
		}
		if err != nil {
			return nil, fault.Locate(err, path.With(entry.Key))
		}
		m.Add(tree.Entry{Key: entry.Key, Value: value})
	}
	if held := m.Get(textKey); held != nil && held.Style == tree.Verbatim && hasChildren(m) {
		return nil, errMixed
	}
	return fold(m)
}

func (r elementRule) Text(old *tree.Node, request format.Request) (format.Text, error) {
	held, err := r.soleText(old)
	if err != nil {
		return format.Text{}, err
	}
	text, err := r.textRule().Text(held, request)
	set := text.Set
	text.Set = func(content string) (*tree.Node, error) {
		edited, err := set(content)
		if err != nil || edited == held {
			return old, err
		}
		return r.withContent(old, edited)
	}
	return text, err
}

// soleText returns the text of an element for a directive that edits inside it.
func (elementRule) soleText(old *tree.Node) (*tree.Node, error) {
	switch {
	case old == nil:
		return nil, nil
	case old.Kind == tree.List:
		return nil, errRepeated(old)
	case hasChildren(old):
		return nil, errors.New("$as and $separator are for a text, and this element holds others; name one of them")
	}
	return textOf(old), nil
}
