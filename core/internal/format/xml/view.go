package xml

import (
	"errors"
	"fmt"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/nested"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// view reads as the nested formats do, since the tree is the data.
type view struct {
	nested.View
	doc         *document
	nullRemoves bool
	budget      *budget.Budget
	// plain is the rule for what a text holds.
	plain nested.Rule
	// prefixes are those of the names that the layers bring.
	prefixes map[string]bool
	warnings []format.Warning
	// declarations holds the words of the DOCTYPE, once they are needed.
	declarations map[string]bool
}

func newView(parsed format.Document, options format.Options) format.View {
	doc, _ := parsed.(*document)
	return &view{
		View: nested.View{Document: doc}, doc: doc, nullRemoves: options.NullRemoves, budget: options.Budget,
		plain: nested.NewRule(options.Budget), prefixes: map[string]bool{},
	}
}

func (v *view) Layer(data, _ *tree.Node) *tree.Node { return format.WithExpressions(data) }

// AsLayers takes an empty root, as in a site's file that is yet to be filled, for a layer that sets nothing.
func (v *view) AsLayers() ([]*tree.Node, error) {
	for root := range v.doc.parts[0].data.Entries() {
		if root.Value.IsScalar() && root.Value.Text == "" {
			return []*tree.Node{tree.NewPair(root.Key, tree.NewMap(0))}, nil
		}
	}
	return v.View.AsLayers()
}

func (v *view) Root(_ *tree.Node, wish format.Wish) (format.Route, error) {
	givesWhole := wish.Verb == format.Replace || wish.Verb == format.SetIfAbsent
	if wish.Verb != format.MergeMap && !givesWhole || !wish.Sample.Is(tree.Map) || wish.Value.Is(tree.List) {
		return format.Route{}, errors.New("overrides for XML are a map whose one key is the root element")
	}
	return format.Route{Rule: documentRule{elementRule{v}}, Kind: format.ToHolder}, nil
}

// documentRule is for the map that holds the root element.
type documentRule struct{ elementRule }

var errOneRoot = errors.New("an XML document has one root element, which is its one top-level key; put all else below that")

func (r documentRule) Route(holder *tree.Node, name string, wish format.Wish) ([]format.Route, error) {
	routes, err := r.elementRule.Route(holder, name, wish)
	for root := range holder.Entries() {
		if root.Key != name && wish.Verb != format.Remove && wish.Verb != format.Find {
			return nil, fmt.Errorf("the root element is %s, and a document has only one; start with that key", tree.Path{root.Key})
		}
	}
	return routes, err
}

// checkRoot refuses data that is no document.
func checkRoot(data *tree.Node) error {
	for entry := range data.Entries() {
		if data.Len() == 1 && isChild(entry.Key) && entry.Value.Kind != tree.List {
			return nil
		}
	}
	return errOneRoot
}

func (v *view) removes(wish format.Wish) bool {
	return wish.Verb == format.Remove || wish.Verb == format.Set && wish.Value.Kind == tree.Null && v.nullRemoves
}
