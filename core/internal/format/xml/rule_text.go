package xml

import (
	"errors"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// textRule is for an attribute, or the text of an element.
type textRule struct {
	*view
	isAttribute bool
}

var (
	errOnlyText = errors.New("an attribute or a #text holds one text; give a string, or use $separator for the items in it")
	errNoText   = errors.New("this holds elements or entities, and cannot be edited inside; set it whole with $raw")
)

func (textRule) KeepsLists() bool { return false }

func (textRule) Route(_ *tree.Node, _ string, wish format.Wish) ([]format.Route, error) {
	if wish.Verb == format.Find {
		return nil, nil
	}
	return nil, errOnlyText
}

func (r textRule) Set(_ *tree.Node, request format.Request) (*tree.Node, error) {
	if r.removes(request.Wish) {
		return nil, nil
	}
	value, err := r.value(request.Value)
	if err == nil && !r.isAttribute && value.Text == "" && value.Style != tree.Verbatim {
		return nil, nil
	}
	return value, err
}

// value returns a scalar of a layer as it is held.
func (r textRule) value(given *tree.Node) (*tree.Node, error) {
	switch {
	case !given.IsScalar():
		return nil, errOnlyText
	case given.Kind == tree.Null && r.isAttribute:
		return nil, errors.New(`an attribute needs a value; give "" for an empty one, or use $delete`)
	case given.Kind == tree.Expression && r.isAttribute:
		return r.attributeValue(given.Text)
	case given.Kind == tree.Expression:
		return r.content(given.Text)
	}
	return tree.NewString(given.Text), r.doc.checkText(given.Text)
}

// checked returns a string that the rule of the nested formats has edited, or old if that left it alone.
func (r textRule) checked(old, edited *tree.Node) (*tree.Node, error) {
	if edited == old {
		return old, nil
	}
	edited.Style = tree.Bare
	return edited, r.doc.checkText(edited.Text)
}

func (r textRule) List(old *tree.Node, request format.Request) (format.List, error) {
	if old != nil && old.Kind != tree.String {
		return format.List{}, errNoText
	}
	if request.Items.Separator == "" {
		return format.List{}, errOnlyText
	}
	list, err := r.plain.List(old, request)
	join := list.Join
	list.Item, list.Join = r.plain, func(items *tree.Node) (*tree.Node, error) {
		edited, err := join(items)
		if err != nil {
			return nil, err
		}
		return r.checked(old, edited)
	}
	return list, err
}

func (r textRule) Text(old *tree.Node, request format.Request) (format.Text, error) {
	if old != nil && old.Kind != tree.String {
		return format.Text{}, errNoText
	}
	text, err := r.plain.Text(old, request)
	set := text.Set
	text.OneLine, text.Set = r.isAttribute, func(content string) (*tree.Node, error) {
		edited, _ := set(content)
		return r.checked(old, edited)
	}
	return text, err
}
