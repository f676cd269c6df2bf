// Package xml reads and edits XML.
//
// The tree is the data as a layer spells it: an element is its text, or a map of
// its attributes, text and children, and a list only where it is repeated. Content
// that has no such form, as text beside elements, is an expression in XML's own syntax.
package xml

import (
	"iter"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Format is XML. It takes any bytes in order to refuse another encoding by its name.
var Format = format.Format{
	Name: "xml", Files: []string{"*.xml"}, Parse: parse, View: newView, Meaning: meaning, OneLine: oneLine,
	TextKey: textKey, Untyped: true, AnyBytes: true, Fallback: true,
}

type document struct {
	source text.Source
	charset
	// parts are in the order of the source. The first is the whole of it, which holds the root as a child.
	parts   []part
	doctype string
	// entities holds the names of those in use that are not XML's own, each with an empty text.
	entities map[string]string
	// isStrict reports whether encoding/xml reads all of it.
	isStrict func() bool
}

// part is an element, or text that holds no data: a comment, an instruction, the
// DOCTYPE, or an entity among elements. Nothing inside an expression is a part.
type part struct {
	text.Span
	nameEnd int
	// content is what stands between the tags. For <a/> it is empty, and at the end.
	content text.Span
	// next is the index of the first part that is not inside this one.
	next int
	// data is nil for all but elements.
	data *tree.Node
}

func (p *part) isElement() bool    { return p.data != nil }
func (p *part) closesItself() bool { return p.content.End == p.End && p.nameEnd > 0 }

func (d *document) Roots() []*tree.Node { return []*tree.Node{d.parts[0].data} }

func (d *document) name(i int) string {
	return string(d.source[d.parts[i].Start+1 : d.parts[i].nameEnd])
}

func (d *document) isComment(i int) bool { return d.source.HasAt(d.parts[i].Start, commentOpen) }

// inside yields the indexes of the parts that stand directly in one.
func (d *document) inside(parent int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := parent + 1; i < d.parts[parent].next; i = d.parts[i].next {
			if !yield(i) {
				return
			}
		}
	}
}

// stretches returns the pieces of an element's content that the parts which hold no data leave between them.
func (d *document) stretches(element int) (spans []text.Span) {
	rest := d.parts[element].content
	for i := range d.inside(element) {
		if p := &d.parts[i]; !p.isElement() {
			spans, rest.Start = append(spans, text.Span{Start: rest.Start, End: p.Start}), p.End
		}
	}
	return append(spans, rest)
}

// attributes yields those of an element.
func (d *document) attributes(element int) iter.Seq[attribute] {
	return func(yield func(attribute) bool) {
		a, found := attributeAt(d.source, d.parts[element].nameEnd)
		for element > 0 && found && yield(a) {
			a, found = attributeAt(d.source, a.value.End)
		}
	}
}

// tagRest returns what follows the last attribute in a start tag.
func (d *document) tagRest(element int) text.Span {
	rest := text.Span{Start: d.parts[element].nameEnd, End: d.parts[element].content.Start}
	for a := range d.attributes(element) {
		rest.Start = a.value.End
	}
	return rest
}

// meaning adds to the data what else a program may heed: the order of the elements, the DOCTYPE, instructions and entities.
func meaning(rendered, other format.Document) (a, b []*tree.Node) {
	withOrder := func(parsed format.Document) []*tree.Node {
		d, _ := parsed.(*document)
		var names []string
		for i := 1; i < len(d.parts); i++ {
			if p := &d.parts[i]; p.isElement() {
				names = append(names, d.name(i))
			} else if !d.isComment(i) && !isDeclaration(d.source, p.Start) {
				names = append(names, withLF(d.source.Slice(p.Span)))
			}
		}
		return append(d.Roots(), tree.NewStrings(names))
	}
	return withOrder(rendered), withOrder(other)
}
