package toml

import (
	"slices"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/nested"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func view(doc format.Document, options format.Options) format.View {
	var rule format.Rule = nested.NewRule(options.Budget)
	if options.KeepFloats {
		rule = keepingFloats{rule}
	}
	return nested.View{Document: doc, Rule: rule, Language: "TOML"}
}

// keepingFloats is the rule for callers whose data cannot spell 1.0. A whole
// number becomes a float where it replaces one, or joins a list of them.
type keepingFloats struct{ format.Rule }

func (r keepingFloats) Set(old *tree.Node, request format.Request) (*tree.Node, error) {
	if request.Value != nil {
		request.Value = typedLike(old, request.Value)
	}
	return r.Rule.Set(old, request)
}

func (r keepingFloats) List(old *tree.Node, request format.Request) (format.List, error) {
	list, err := r.Rule.List(old, request)
	if err == nil && holdsOnlyFloats(old) {
		list.Given, err = list.Given.Convert(func(item *tree.Node, _ format.Verb) (*tree.Node, error) { return typedLike(old.Items[0], item), nil })
	}
	return list, err
}

func holdsOnlyFloats(list *tree.Node) bool {
	return list != nil && len(list.Items) > 0 && !slices.ContainsFunc(list.Items, func(item *tree.Node) bool { return item.Kind != tree.Float })
}

// typedLike returns value with a float for each whole number in the place of one.
// A number from a text layer stays as it is spelt.
func typedLike(old, value *tree.Node) *tree.Node {
	switch {
	case old.Is(tree.Float) && value.Kind == tree.Int && value.Raw == "":
		return tree.NewNumber(value.Text + ".0")
	case value.IsScalar() || !old.Is(value.Kind):
		return value
	}
	value, floats := value.CopyAs(nil), holdsOnlyFloats(old)
	for i, item := range value.Items {
		if floats {
			value.Items[i] = typedLike(old.Items[0], item)
		} else if i < len(old.Items) {
			value.Items[i] = typedLike(old.Items[i], item)
		}
	}
	for entry := range value.Entries() {
		value.Set(entry.Key, typedLike(old.Get(entry.Key), entry.Value))
	}
	return value
}
