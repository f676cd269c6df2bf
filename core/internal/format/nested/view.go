// Package nested is the view and the rule for formats that hold any data as it
// is given: YAML, TOML and JSON.
package nested

import (
	"errors"
	"fmt"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// View is a [format.View] in which one rule serves every place.
type View struct {
	Document format.Document
	Rule     format.Rule
	// Language is what messages call the format.
	Language string
}

func (v View) Root(root *tree.Node, wish format.Wish) (format.Route, error) {
	isList := wish.Verb == format.EditList || wish.Verb == format.Set && wish.Value.Kind == tree.List
	var err error
	switch {
	case wish.Verb == format.Remove:
		err = errors.New("$delete needs a key above it, or $match to remove YAML documents; to empty the document, use $replace")
	case wish.Verb == format.Embed || wish.Verb == format.EditList && wish.Items.Separator != "":
		err = errors.New("$as and $separator are for a string, and need its key above them")
	case wish.Verb == format.Replace && wish.Value.IsScalar():
		err = errors.New("$replace at the root of a layer takes a map or a list")
	case root.Kind == tree.Null || wish.Verb == format.Replace || wish.Verb == format.SetIfAbsent:
	case root.IsScalar():
		err = fault.MaybeOtherType(0, "the document is one scalar, with no keys to set; use $replace")
	case isList && root.Kind == tree.Map:
		err = errors.New("the layer is a list but the document is a map; give a map, or use $replace")
	case !isList && root.Kind == tree.List:
		err = errors.New("the layer is a map but the document is a list; give a list, or a list directive such as $append")
	}
	return format.Route{Rule: v.Rule, Kind: format.ToHolder}, err
}

func (View) Layer(data, _ *tree.Node) *tree.Node         { return data }
func (View) Review(*tree.Node) ([]format.Warning, error) { return nil, nil }
func (v View) Data(*format.Audit) ([]*tree.Node, error)  { return v.Document.Roots(), nil }
func (View) Reading(root *tree.Node) *tree.Node          { return root }
func (View) UnreadableLine() int                         { return 0 }

func (v View) AsLayers() (layers []*tree.Node, err error) {
	for _, root := range v.Document.Roots() {
		switch {
		case !root.IsScalar():
			layers = append(layers, root)
		case root.Kind != tree.Null:
			return nil, fmt.Errorf("the text is one scalar; a layer is a map or a list in %s, not a file's name", v.Language)
		}
	}
	return layers, nil
}

func (v View) Fill(placeholders format.Placeholders) (roots []*tree.Node, err error) {
	roots = v.Document.Roots()
	for i := 0; i < len(roots) && err == nil; i++ {
		roots[i], err = roots[i].Rewrite(placeholders.Scalar)
	}
	return roots, err
}
