// Package json reads and edits JSON, with comments and trailing commas.
//
// Those are blanked out first, which keeps every offset. The standard library
// then judges the syntax, and a scanner that trusts it finds the values.
package json

import (
	library "encoding/json"
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/nested"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Format is JSON.
var Format = format.Format{Name: "json", Files: []string{"*.json"}, Parse: parse, View: view, OneLine: oneLine}

func view(doc format.Document, options format.Options) format.View {
	return nested.View{Document: doc, Rule: nested.NewRule(options.Budget), Language: "JSON"}
}

func oneLine(root *tree.Node) string { return layout{colon: ":"}.spell(root) }

type document struct {
	source text.Source
	// strict is the source with its comments and trailing commas blanked out.
	strict   text.Source
	root     *tree.Node
	comments []text.Span
}

func parse(source string) (format.Document, error) {
	doc := &document{source: text.Source(source), strict: text.Source(source), root: &tree.Node{}}
	strict, err := doc.blank()
	if err != nil {
		return nil, err
	}
	if string(strict) != source {
		doc.strict = text.Source(strict)
	}
	s := scanner{Source: doc.strict, maker: &tree.Maker{}}
	if strings.Trim(string(doc.strict), " \t\r\n") == "" {
		return doc, nil
	}
	if !library.Valid(strict) {
		return nil, explain(doc.source, library.Unmarshal(strict, new(library.RawMessage)))
	}
	doc.root = s.value(false)
	return doc, nil
}

func (d *document) Roots() []*tree.Node { return []*tree.Node{d.root} }

// rootSpan is empty where the source holds no value.
func (d *document) rootSpan() text.Span {
	s := scanner{Source: d.strict}
	return text.Span{Start: s.skip(), End: max(s.at, len(strings.TrimRight(string(d.strict), " \t\r\n")))}
}

// blank returns the source with spaces for its comments, which it notes, and its trailing commas. It checks the limits.
func (d *document) blank() ([]byte, error) {
	source, strict := d.source, []byte(d.source)
	depth, count, comma, previous := 0, 0, tree.None, byte(0)
	for at := 0; at < len(source); at++ {
		c := source[at]
		switch c {
		case ' ', '\t', '\r', '\n':
			continue
		case '/':
			if end := commentEnd(source, at); end > at {
				copy(strict[at:end], strings.Repeat(" ", end-at))
				d.comments = tree.Push(d.comments, text.Span{Start: at, End: source.BackBlanks(end)})
				at = end - 1
				continue
			}
			return strict, nil // for the library to refuse
		case '"':
			at = format.QuoteEnd(string(source), at) - 1
		case ',', ':':
			if count++; count > tree.MaxNodes {
				return nil, fault.TooMany(source.Line(at))
			}
		case '[', '{':
			count++
			if depth++; depth > tree.MaxDepth {
				return nil, fault.TooDeep(source.Line(at))
			}
		case ']', '}':
			depth--
			if comma != tree.None {
				strict[comma] = ' '
			}
		}
		comma = tree.None
		if c == ',' && previous != '[' && previous != '{' {
			comma = at
		}
		previous = c
	}
	return strict, nil
}

// commentEnd returns the end of the comment at offset, or offset if there is none.
func commentEnd(source text.Source, offset int) int {
	if source.HasAt(offset, "//") {
		return source.LineEnd(offset)
	}
	if source.HasAt(offset, "/*") {
		if length := strings.Index(string(source[offset+2:]), "*/"); length >= 0 {
			return offset + length + len("/**/")
		}
	}
	return offset
}

// explain drops the character that the library's message quotes.
func explain(source text.Source, err error) error {
	syntax, ok := errors.AsType[*library.SyntaxError](err)
	if !ok {
		return fault.Syntax(0, "JSON", "it cannot be read")
	}
	problem := "it ends too early"
	for context, meaning := range map[string]string{
		"beginning of value": "a value is missing, or a string lacks its double quotes",
		"object key string":  "a key in double quotes is missing",
		"after object key":   "a colon, a comma or a closing brace is missing",
		"after array":        "a comma or a closing bracket is missing",
		"after top-level":    "text follows the top-level value",
		"in string":          "a string holds a line break, a control character or a bad escape",
		"hexadecimal":        "a string holds a bad escape",
		"numeric":            "a number is malformed",
		" in literal":        "a string lacks its double quotes",
	} {
		if strings.Contains(syntax.Error(), context) {
			problem = meaning
		}
	}
	return fault.Syntax(source.Line(max(int(syntax.Offset)-1, 0)), "JSON", problem)
}
