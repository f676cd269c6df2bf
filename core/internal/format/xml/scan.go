package xml

import (
	"fmt"
	"strings"
	"sync"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

type scanner struct {
	*document
	at    int
	maker tree.Maker
	// count is that of the keys and values so far.
	count int
	// pending holds the attributes of the open elements, and keys their names as keys.
	pending []tree.Entry
	keys    map[string]string
}

func scan(source string, c charset) (*document, error) {
	const manyParts = 1 << 18
	parts := make([]part, 1, 1+min(strings.Count(source, "<")-strings.Count(source, "</"), manyParts))
	d := &document{source: text.Source(source), charset: c, parts: parts, entities: map[string]string{}}
	d.isStrict = sync.OnceValue(d.libraryReads)
	s := &scanner{document: d, keys: map[string]string{}}
	if err := s.checkCharacters(); err != nil {
		return nil, err
	}
	if err := s.top(); err != nil {
		return nil, err
	}
	// This waits until only the outermost expressions are left, so that no text is copied once for each level.
	for i, hasCR := 1, strings.Contains(source, "\r"); hasCR && i < len(d.parts); i++ {
		if p := &d.parts[i]; p.isElement() && p.next == i+1 && textOf(p.data).Is(tree.Expression) {
			textOf(p.data).Text = withLF(p.data.Raw)
		}
	}
	return d, nil
}

func (s *scanner) has(prefix string) bool { return s.source.HasAt(s.at, prefix) }

func (s *scanner) refuse(at int, problem string) error {
	return fault.Syntax(s.source.Line(at), "XML", problem)
}

// spend counts a key with its value.
func (s *scanner) spend() error {
	if s.count += 2; s.count > tree.MaxNodes {
		return fault.TooMany(s.source.Line(s.at))
	}
	return nil
}

func (s *scanner) addInert(span text.Span) error {
	s.parts = tree.Push(s.parts, part{Span: span, next: len(s.parts) + 1})
	return s.spend()
}

const unendedSection = "a comment, a CDATA section or an instruction is not closed"

// section reads a comment, an instruction or a CDATA section.
func (s *scanner) section() error {
	start, length := s.at, sectionLength(string(s.source[s.at:]))
	switch {
	case length == 0:
		return s.refuse(start, "<! starts neither a comment nor CDATA")
	case length < 0:
		return s.refuse(start, unendedSection)
	case start > 0 && isDeclaration(s.source, start):
		return s.refuse(start, "something stands before the declaration, if only white space")
	case s.has("<?") && nameEnd(s.source, start+2) == start+2:
		return s.refuse(start, "an instruction has no name")
	case s.has(cdataOpen):
		s.at += length
		return nil
	}
	s.at += length
	return s.addInert(text.Span{Start: start, End: s.at})
}

// sorts says what an element's content has, besides comments and white space.
type sorts struct{ elements, text, entities bool }

func (s *scanner) element(depth int) (err error) {
	if depth > tree.MaxDepth {
		return fault.TooDeep(s.source.Line(s.at))
	}
	index, attributes := len(s.parts), len(s.pending)
	p := part{Span: text.Span{Start: s.at}, nameEnd: nameEnd(s.source, s.at+1)}
	if p.nameEnd == p.Start+1 {
		return s.refuse(s.at, "a < starts no tag, and is not written as &lt;")
	}
	s.parts = tree.Push(s.parts, p)
	if err := s.startTag(p.nameEnd); err != nil {
		return err
	}
	var has sorts
	p.content = text.Span{Start: s.at, End: s.at}
	if s.source[s.at-2] != '/' {
		if has, err = s.content(p.Start, depth); err != nil {
			return err
		}
		p.content.End = s.at
		if err := s.endTag(index); err != nil {
			return err
		}
	}
	if p.data, err = s.dataOf(index, s.source.Slice(p.content), has, s.pending[attributes:]); err != nil {
		return err
	}
	p.End, p.next = s.at, len(s.parts)
	s.parts[index], s.pending = p, s.pending[:attributes]
	return s.spend()
}

// startTag reads on from the end of its name.
func (s *scanner) startTag(at int) error {
	for {
		s.at = skipSpace(s.source, at)
		if s.has(">") || s.has("/>") {
			s.at += 1 + strings.IndexByte(string(s.source[s.at:]), '>')
			return nil
		}
		a, found := attributeAt(s.source, at)
		if !found {
			return s.refuse(s.at, `a tag is not closed, or an attribute is not a space and name="value" with no < in it`)
		}
		value, err := s.attributeValue(a.value)
		if err != nil {
			return err
		}
		name := s.source.Slice(a.name)
		key, known := s.keys[name]
		if !known {
			key = attributeMark + name
			s.keys[name] = key
		}
		s.pending, at = append(s.pending, tree.Entry{Key: key, Value: value}), a.value.End
		if err := s.spend(); err != nil {
			return err
		}
	}
}

var blanksToSpaces = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")

// attributeValue takes the span with its quotes.
func (s *scanner) attributeValue(span text.Span) (*tree.Node, error) {
	value, parts := s.maker.New(), len(s.parts)
	value.Kind, value.Raw = tree.String, s.source.Slice(span)
	value.Text = value.Raw[1 : len(value.Raw)-1]
	if !strings.ContainsAny(value.Text, "&\t\r\n") {
		return value, nil
	}
	var has sorts
	err := s.references(span, &has)
	if s.parts = s.parts[:parts]; has.entities {
		value.Kind, value.Text = tree.Expression, withLF(value.Text)
	} else if err == nil {
		value.Text = s.decode(blanksToSpaces.Replace(value.Text))
	}
	return value, err
}

// content reads up to an end tag. Start is that of the element.
func (s *scanner) content(start, depth int) (has sorts, err error) {
	for err == nil {
		first := skipSpace(s.source, s.at)
		length := strings.IndexByte(string(s.source[first:]), '<')
		if length < 0 {
			return has, s.refuse(start, "an element that starts here has no end tag")
		}
		if s.at = first + length; length > 0 {
			if at := strings.Index(string(s.source[first:s.at]), cdataClose); at >= 0 {
				return has, s.refuse(first+at, "]]> stands outside CDATA, and is not written as ]]&gt;")
			}
			if err := s.references(text.Span{Start: first, End: s.at}, &has); err != nil {
				return has, err
			}
		}
		switch s.source.At(s.at + 1) {
		case '/':
			return has, nil
		case '!', '?':
			has.text = has.text || s.has(cdataOpen)
			err = s.section()
		default:
			has.elements = true
			err = s.element(depth + 1)
		}
	}
	return has, err
}

// references checks those in a run of text.
func (s *scanner) references(run text.Span, has *sorts) error {
	for {
		plain, _, found := strings.Cut(s.source.Slice(run), "&")
		if has.text = has.text || !isBlank(plain); !found {
			return nil
		}
		run.Start += len(plain)
		r, length := s.reference(s.source.Slice(run))
		span := text.Span{Start: run.Start, End: run.Start + length}
		switch run.Start = span.End; {
		case length == 0:
			return s.refuse(span.Start, "an & starts no valid reference, and is not written as &amp;")
		case r != ofEntity:
			has.text = true
		default:
			has.entities, s.entities[strings.Trim(s.source.Slice(span), "&;")] = true, ""
			if err := s.addInert(span); err != nil {
				return err
			}
		}
	}
}

func (s *scanner) endTag(element int) error {
	start := s.at + len("</")
	end := nameEnd(s.source, start)
	if string(s.source[start:end]) != s.name(element) {
		return s.refuse(s.at, fmt.Sprintf("this end tag is not that of the element which starts on line %d", s.source.Line(s.parts[element].Start)))
	}
	if s.at = skipSpace(s.source, end); !s.has(">") {
		return s.refuse(start, "an end tag is not closed")
	}
	s.at++
	return nil
}

// dataOf returns that of an element which is read to its end. Its Raw is the content.
func (s *scanner) dataOf(element int, content string, has sorts, attributes []tree.Entry) (*tree.Node, error) {
	kind, held := tree.String, ""
	switch hasParts := len(s.parts) > element+1; {
	case has.elements && has.text || !has.elements && has.entities:
		kind, held, s.parts = tree.Expression, content, s.parts[:element+1]
	case has.elements:
		kind = tree.Map
	case has.text || !hasParts && !strings.ContainsAny(content, "\r\n"): // other white space is layout
		held = s.decode(content)
	}
	scalar := func() *tree.Node {
		n := s.maker.New()
		n.Kind, n.Text, n.Raw = kind, held, content
		return n
	}
	if kind != tree.Map && len(attributes) == 0 {
		return scalar(), nil
	}
	s.parts[element].next = len(s.parts)
	n := s.maker.Map(len(attributes) + min(len(held), 1) + s.countRuns(element))
	n.Raw = content
	for _, entry := range attributes {
		if n.Get(entry.Key) != nil {
			return nil, s.refuse(s.parts[element].Start, "a tag has the same attribute twice")
		}
		n.Add(entry)
	}
	if held != "" {
		n.Add(tree.Entry{Key: textKey, Value: scalar()})
	}
	for i := range s.inside(element) {
		if s.parts[i].isElement() {
			addRepeat(n, s.name(i), s.parts[i].data)
		}
	}
	return n, nil
}

// countRuns counts the children whose name is not that of the one before, which is enough room for their keys.
func (s *scanner) countRuns(element int) (count int) {
	last := ""
	for i := range s.inside(element) {
		if s.parts[i].isElement() && s.name(i) != last {
			count, last = count+1, s.name(i)
		}
	}
	return count
}

func addRepeat(parent *tree.Node, name string, child *tree.Node) {
	switch earlier := parent.Get(name); {
	case earlier == nil:
		parent.Add(tree.Entry{Key: name, Value: child})
	case earlier.Kind == tree.List:
		earlier.Items = tree.Push(earlier.Items, child)
	default:
		parent.Set(name, tree.NewList(earlier, child))
	}
}
