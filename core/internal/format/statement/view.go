package statement

import (
	"errors"
	"fmt"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// View is a document as the layers of one request see it.
type View struct {
	doc     *document
	options format.Options
	// edits lists what the layers did to each key that they named, and recorded where each stands in it.
	edits    []Edit
	recorded map[editOf]int
	// namesOfLines holds the naming words, which each named key of a layer asks of all its lines.
	namesOfLines map[*tree.Node][]string
	// hasRowEdits reports a layer for a table, which may name no cell. Warnings are those of its rules.
	hasRowEdits bool
	warnings    []format.Warning
	// These are made on demand.
	strays []scan.Statement
	// cellItems holds those of each list cell that was asked for, since rows are compared in pairs.
	cellItems map[*tree.Node][]string
	// named leads from the value of each entry that is only part of a line or a row to the whole.
	named   map[*tree.Node]*tree.Node
	reading *tree.Node
	editor  *editor
	places  map[*scope]*places
}

// NewView returns the view of a document that a [Dialect] has parsed.
func NewView(parsed format.Document, options format.Options) *View {
	doc, _ := parsed.(*document)
	return &View{doc: doc, options: options, recorded: map[editOf]int{}, namesOfLines: map[*tree.Node][]string{}, places: map[*scope]*places{}, named: map[*tree.Node]*tree.Node{}}
}

func (v *View) Root(_ *tree.Node, wish format.Wish) (format.Route, error) {
	switch {
	case wish.Verb == format.Remove:
		return format.Route{}, errors.New("$delete needs a key above it; to empty the document, use $replace")
	case v.doc.Rules.Table != nil:
		return v.toRows(wish)
	case wish.Verb != format.MergeMap && (wish.Verb != format.Replace || wish.Value.Kind != tree.Map):
		return format.Route{}, errors.New("overrides for a file of keys and values are a map of sections and top-level keys")
	}
	return format.Route{Rule: &mapRule{View: v, isTop: true}, Kind: format.ToHolder}, nil
}

func (v *View) Sections(root *tree.Node) (names []string, err error) {
	switch {
	case v.doc.Rules.Table != nil:
		return nil, errors.New("to pick rows, put $match into an item of $merge")
	case v.doc.Rules.Block == nil:
		return nil, fmt.Errorf("$match picks sections, and a file of type %s has none; give its keys at the top level", v.doc.Name)
	}
	for entry := range root.Entries() {
		if holdsBlocks(entry) {
			names = append(names, entry.Raw)
		}
	}
	return names, nil
}

// Layer makes an expression of each {$raw: TEXT}.
func (v *View) Layer(data, _ *tree.Node) *tree.Node {
	if v.doc.Rules.NoSyntax {
		return data
	}
	return withRepeatsAsValues(format.WithExpressions(data), false)
}

// withRepeatsAsValues makes a value of each $repeat in a list's item, since a block there may be written whole. It changes data.
func withRepeatsAsValues(data *tree.Node, isInItem bool) *tree.Node {
	if data.Get("$as") != nil {
		return data
	}
	for i, item := range data.Items {
		data.Items[i] = withRepeatsAsValues(item, true)
	}
	for entry := range data.Entries() {
		if value := withRepeatsAsValues(entry.Value, isInItem); value != entry.Value {
			data.Set(entry.Key, value)
		}
	}
	if lines := data.Get("$repeat"); isInItem && data.Len() == 1 && lines.Is(tree.List) && !lines.IsEmpty() && lines.Items[0].Kind != tree.Map {
		lines.Style = tree.Repeated
		return lines
	}
	return data
}

func (v *View) UnreadableLine() int {
	d := v.doc
	s, found := d.first(func(s site) bool {
		return s.Kind >= scan.Unreadable || d.stopsAt(s) || s.Kind == scan.Setting && d.keyOf(s).isMalformed(s.value())
	})
	if !found {
		return 0
	}
	return d.source.Line(s.Start)
}

func isFatal(s site) bool { return s.Kind == scan.Fatal }

// holdsNoData reports a statement that is neither data nor a comment.
func holdsNoData(s site) bool { return s.Kind >= scan.Include }
