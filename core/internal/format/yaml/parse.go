// Package yaml reads and edits YAML.
//
// The library parses; it reports no end positions, so a scanner then follows
// its nodes through the source to find each one's bytes. In a large file the
// scanner reads the common forms by itself, several times as fast.
package yaml

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Format is YAML.
var Format = format.Format{
	Name: "yaml", Files: []string{"*.yaml", "*.yml"}, Parse: Parse, View: view, Oddities: oddities, Streams: true,
	Compat: &format.Format{Name: "yaml", Parse: Parse, View: view, Oddities: oddities, Streams: true, Meaning: meaningIn11},
}

// Frozen is YAML for userdata, whose bytes must be the same in every release. It
// writes plain what only Ruby misreads, and reads y and n as strings, as cloud-init does.
var Frozen = format.Format{Name: "yaml", Parse: speller{frozen: true}.read, View: view, Oddities: oddities, Streams: true}

var oddities = []format.Oddity{
	{Pattern: `(?:^|[\r\n])[ ?:-]*(\t)`, What: "a tab as indentation; use spaces"},
	{Pattern: "([\u0085\u2028\u2029])", What: "a character that ends a line in YAML 1.1 but not in 1.2; write it as an escape"},
	{Pattern: `(?:^|[\s\[{,])(!)(?:\s|$)`, What: "a lone ! as a tag; use quotes or !!str"},
	{Pattern: `(?:[][{},]|[^\s[{,]["'])(#)`, What: "a comment with no space before it; add one"},
	{Pattern: `[\[{,]\s*(\?)\s*,`, What: "a lone ? in brackets; put it in quotes"},
	{Pattern: "(\uFEFF)", What: "a byte order mark inside the text; remove it"},
}

// maxDocuments is needed since an empty one holds no value to count.
const maxDocuments = 500_000

type document struct {
	speller
	source text.Source
	roots  []*node
	frames []frame // one for each root
	blocks []*node // every block scalar, in order
}

// Parse reads a stream of YAML documents.
func Parse(source string) (format.Document, error) { return speller{}.read(source) }

func (sp speller) read(source string) (format.Document, error) {
	if len(source) >= large {
		if strings.Count(source, "\n---")+strings.Count(source, "\r---") > maxDocuments {
			return nil, fault.Limit(0, "it holds more than the limit of 500,000 documents; split it")
		}
		if doc, read, err := skim(source, sp); read {
			return doc, err
		}
	}
	return parse(source, sp)
}

func parse(source string, sp speller) (format.Document, error) {
	doc, err := scan(source, source, sp)
	if refusal, refused := errors.AsType[libraryError](err); refused {
		if doc, read := parseWithTabs(text.Source(source), sp); read {
			return doc, nil
		}
		err = explain(source, refusal.error)
	}
	if err != nil {
		return nil, err
	}
	return doc, nil
}

// scan follows the nodes that the library makes of input, a copy that it can read, through the source.
func scan(source, input string, sp speller) (*document, error) {
	parsed, err := decode(input)
	if err != nil {
		return nil, err
	}
	s := scanner{Source: text.Source(source), speller: sp, storage: &storage{}}
	doc := &document{speller: sp, source: s.Source}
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
	return &node{Span: text.Span{Start: offset, End: offset}, details: noDetails, form: empty, size: 1, data: &tree.Node{}}
}

func (d *document) Roots() []*tree.Node {
	roots := make([]*tree.Node, len(d.roots))
	for i, root := range d.roots {
		roots[i] = root.data
	}
	return roots
}
