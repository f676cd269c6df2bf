// Package toml reads and edits TOML.
//
// The library's parser supplies the tokens and their spans. Its decoder takes
// quadratic time on wide tables, so it judges only single values here, and this
// package applies the rules on defining a table or key twice.
package toml

import (
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Format is TOML.
var Format = format.Format{Name: "toml", Files: []string{"*.toml"}, Parse: parse, View: view}

type parser struct {
	text.Source
	library, runReader unstable.Parser
	runs               []text.Span // that are still to be read
	count              int         // of the keys and values that tables stand for
	maker              tree.Maker
	words              *[]format.Word // if set, gathers them
}

func parse(source string) (format.Document, error) { return read(source, nil) }

func read(source string, words *[]format.Word) (*document, error) {
	p := parser{Source: text.Source(source), words: words}
	comments, err := p.prescan()
	if err != nil {
		return nil, err
	}
	current := &node{form: headed, data: tree.NewMap(0), depth: 1}
	doc := &document{source: p.Source, root: current, tables: []*node{current}, comments: comments}
	for p.library.Reset(p.withoutRuns()); p.library.NextExpression(); {
		if expression := p.library.Expression(); expression.Kind == unstable.KeyValue {
			_, err = p.pair(current, expression)
		} else {
			current, err = p.header(doc.root, expression)
			doc.tables = tree.Push(doc.tables, current)
		}
		if err != nil {
			return nil, err
		}
	}
	if p.library.Error() != nil {
		return nil, p.explain(&p.library, 0)
	}
	if len(p.runs) > 0 { // its bracket opened no array
		return nil, fault.Syntax(p.Line(p.runs[0].Start), "TOML", "a header lacks its ]")
	}
	return doc, nil
}

func (d *document) Roots() []*tree.Node { return []*tree.Node{d.root.data} }

func spanOf(n *unstable.Node) text.Span {
	return text.Span{Start: int(n.Raw.Offset), End: int(n.Raw.Offset + n.Raw.Length)}
}

// key returns one part of a key as an entry with no value yet.
func (p *parser) key(part *unstable.Node) (tree.Entry, text.Span) {
	span := spanOf(part)
	entry := tree.Entry{Key: p.Slice(span), Raw: p.Slice(span)}
	quoted := len(part.Data) != len(entry.Raw)
	if quoted {
		entry.Key = string(part.Data)
	}
	p.note(format.Word{Span: span, Text: entry.Key, Role: format.Key, Enclosed: quoted})
	return entry, span
}

func (p *parser) note(word format.Word) {
	if p.words != nil {
		*p.words = append(*p.words, word)
	}
}

func (p *parser) twice(at text.Span) error {
	return fault.Syntax(p.Line(at.Start), "TOML", "a key or table is defined twice")
}

// addTable gives parent a new table, or list of them: under a key, or as an item.
func (p *parser) addTable(parent *node, entry tree.Entry, name text.Span, form form) (*node, error) {
	n := &node{form: form, name: name, depth: parent.depth + 1, data: p.maker.Map(0)}
	if form == repeated {
		n.data = tree.NewList()
	}
	if p.count += 2; p.count > tree.MaxNodes {
		return nil, fault.TooMany(p.Line(name.Start))
	}
	if n.depth > tree.MaxDepth {
		return nil, fault.TooDeep(p.Line(name.Start))
	}
	parent.add(entry, n)
	return n, nil
}

func (n *node) add(entry tree.Entry, child *node) {
	n.children = tree.Push(n.children, child)
	entry.Value = child.data
	if n.data.Kind == tree.List {
		n.data.Items = tree.Push(n.data.Items, child.data)
	} else {
		n.data.Put(entry)
	}
}

// header returns the table that a [header] or [[header]] opens.
func (p *parser) header(table *node, expression *unstable.Node) (*node, error) {
	var name text.Span
	isItem := expression.Kind == unstable.ArrayTable
	for parts := expression.Key(); parts.Next(); {
		entry, span := p.key(parts.Node())
		if name.End == 0 {
			name = span
		}
		name.End = span.End
		form := implicit
		if parts.IsLast() && isItem {
			form = repeated
		}
		var err error
		switch known := table.child(entry.Key); {
		case known == nil:
			table, err = p.addTable(table, entry, name, form)
		case known.form <= inline || parts.IsLast() && known.form != form:
			err = p.twice(span)
		default:
			table = known
		}
		switch {
		case err == nil && parts.IsLast() && isItem:
			table, err = p.addTable(table, entry, name, headed)
		case err == nil && table.form == repeated:
			table = table.children[len(table.children)-1]
		}
		if err != nil {
			return nil, err
		}
	}
	table.form, table.name, table.Span = headed, name, name
	return table, nil
}

// pair adds a key = value to a table, and returns its end.
func (p *parser) pair(table *node, expression *unstable.Node) (int, error) {
	added := &node{}
	for parts := expression.Key(); parts.Next(); {
		entry, span := p.key(parts.Node())
		if added.name.End == 0 {
			added.name = span
		}
		added.name.End = span.End
		table.pairs = append(table.pairs, added)
		var err error
		switch known := table.child(entry.Key); {
		case known == nil && parts.IsLast():
			added.depth = table.depth + 1
			if err = p.value(added, expression.Value(), p.SkipBlanks(p.SkipBlanks(span.End)+len("="))); err == nil {
				table.add(entry, added)
			}
		case known == nil:
			table, err = p.addTable(table, entry, added.name, dotted)
		case known.form != dotted || parts.IsLast():
			err = p.twice(span)
		default:
			table = known
		}
		if err != nil {
			return 0, err
		}
	}
	return added.End, nil
}

// value reads the value at start into n. The library gives no span for those in brackets.
func (p *parser) value(n *node, parsed *unstable.Node, start int) error {
	var err error
	switch parsed.Kind {
	case unstable.Array:
		n.form, n.data = array, tree.NewList()
	case unstable.InlineTable:
		n.form, n.data = inline, tree.NewMap(0)
	default:
		n.Span = spanOf(parsed)
		n.data, err = p.scalar(parsed, n.Span)
		return err
	}
	if n.depth > tree.MaxDepth {
		return fault.TooDeep(p.Line(start))
	}
	end := start + 1
	for members := parsed.Children(); members.Next() && err == nil; {
		if n.form == inline {
			end, err = p.pair(n, members.Node())
		} else {
			end, err = p.item(n, members.Node(), end)
		}
	}
	if n.form == array && err == nil {
		end, err = p.readRuns(n, end)
	}
	n.Span = text.Span{Start: start, End: skip(p.Source, end) + 1}
	return err
}

// item adds an item to an array whose last one ends at end, and returns the new end.
func (p *parser) item(array *node, parsed *unstable.Node, end int) (int, error) {
	end, err := p.readRuns(array, end)
	if err != nil {
		return 0, err
	}
	if isScalar(parsed) {
		return spanOf(parsed).End, p.scalarItem(array, parsed, spanOf(parsed))
	}
	item := &node{depth: array.depth + 1}
	if err := p.value(item, parsed, skip(p.Source, end)); err != nil {
		return 0, err
	}
	array.children, array.data.Items = append(array.children, item), tree.Push(array.data.Items, item.data)
	return item.End, nil
}

func (p *parser) scalarItem(array *node, parsed *unstable.Node, span text.Span) (err error) {
	recent, found := p.maker.Recent(p.Slice(span))
	if !found || p.words != nil {
		*recent, err = p.scalar(parsed, span)
	}
	array.data.Items = tree.Push(array.data.Items, *recent)
	return err
}

// skip passes white space, commas and comments.
func skip(source text.Source, at int) int {
	for ; ; at++ {
		if c := source.At(at); c == '#' {
			at = source.LineEnd(at)
		} else if c != ',' && !text.IsBlank(c) && !text.IsBreak(c) {
			return at
		}
	}
}
