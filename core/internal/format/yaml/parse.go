// Package yaml reads and edits YAML.
//
// The library parses; it reports no end positions, so a scanner then follows
// its nodes through the source to find each one's bytes. In a large file the
// scanner reads the common forms by itself, several times as fast.
package yaml

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Format is YAML.
var Format = format.Format{Parse: Parse, Meaning: meaning, Oddities: []format.Oddity{
	{Pattern: `(?:^|[\r\n])[ ?:-]*(\t)`, What: "a tab as indentation; use spaces"},
	{Pattern: "([\u0085\u2028\u2029])", What: "a character that ends a line in YAML 1.1 but not in 1.2; write it as an escape"},
	{Pattern: `(?:^|[\s\[{,])(!)(?:\s|$)`, What: "a lone ! as a tag; use quotes or !!str"},
	{Pattern: `(?:[][{},]|[^\s[{,]["'])(#)`, What: "a comment with no space before it; add one"},
	{Pattern: "(\uFEFF)", What: "a byte order mark inside the text; remove it"},
}}

type document struct {
	source text.Source
	roots  []*node
	frames []frame // one for each root
	blocks []*node // every block scalar, in order
}

// Parse reads a stream of YAML documents.
func Parse(source string) (format.Document, error) {
	if len(source) >= large {
		if doc, read, err := skim(source); read {
			return doc, err
		}
	}
	return parse(source)
}

func parse(source string) (format.Document, error) {
	parsed, err := decode(source)
	if err != nil {
		return nil, explain(source, err)
	}
	s := scanner{Source: text.Source(source)}
	doc := &document{source: s.Source}
	for _, root := range parsed {
		doc.frames = append(doc.frames, s.startDocument())
		doc.roots = append(doc.roots, s.document(root))
		if s.err != nil {
			return nil, s.err
		}
	}
	if len(parsed) == 0 {
		doc.roots, doc.frames = []*node{emptyRoot(len(source))}, []frame{{len(source), tree.None}}
	}
	doc.blocks = s.blocks
	return doc, nil
}

// emptyRoot is the root of a document that holds nothing, and ends at offset.
func emptyRoot(offset int) *node {
	return &node{Span: text.Span{Start: offset, End: offset}, form: empty, size: 1, data: &tree.Node{}}
}

func (d *document) Roots() []*tree.Node {
	roots := make([]*tree.Node, len(d.roots))
	for i, root := range d.roots {
		roots[i] = root.data
	}
	return roots
}
