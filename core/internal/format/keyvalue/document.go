package keyvalue

import (
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

type document struct {
	*Dialect
	source text.Source
	lines  []Line
	// values holds the data of each line that is an entry.
	values []*tree.Node
	// parts starts with the preamble, even if that is empty. So does sections.
	parts    []*part
	sections []*section
	root     *tree.Node

	// Indexes that few requests need, made on demand.
	origins map[*tree.Node]*Line
	inside  map[int]int
}

// part is a header and the lines up to the next one.
type part struct {
	// header is nil for the preamble. The lines are those from first up to end.
	header     *Line
	first, end int
	section    *section
}

// section is one repeat of a section, as its program sees it.
type section struct {
	Section
	name string
	// repeat is its index among those with its ID.
	repeat int
	parts  []*part
	data   *tree.Node
}

// negated is the tag of a line whose key is [Key.Negated].
const negated = "negated"

func (d *Dialect) parse(content string) (*document, error) {
	doc := &document{Dialect: d, source: text.Source(content)}
	if doc.lines = d.scan(doc.source); len(doc.lines) > MaxLines {
		return nil, fault.Limit(doc.source.Line(doc.lines[MaxLines].Start), "the file has more than the limit of 2 million lines with text; split it")
	}
	doc.divide()
	doc.gather()
	// With no one program to go by, a broken header could mean anything.
	if line := doc.firstOf(Fatal); line != nil && !doc.takesRaw() {
		return nil, fault.Syntax(doc.source.Line(line.Start), strings.ToUpper(d.Name), "a section's header lacks its ]")
	}
	return doc, nil
}

// divide groups the lines into parts, and the parts into sections.
func (d *document) divide() {
	preamble := &section{Section: d.section(format.Preamble), name: format.Preamble}
	// Where the section for top-level keys may come in pieces, they are its first.
	if top := d.section(d.Top); d.Top != "" && top.Repeats == format.Fused {
		preamble.Section, preamble.name = top, d.Top
	}
	size := 1 + d.count(Header)
	d.parts, d.sections = make([]*part, 0, size), make([]*section, 0, size)
	current := &part{section: preamble}
	d.parts, d.sections, preamble.parts = append(d.parts, current), append(d.sections, preamble), []*part{current}
	var (
		parts    tree.Slab[part]
		sections tree.Slab[section]
		firsts   tree.Slab[*part]
	)
	latest := make(map[string]*section, size)
	latest[preamble.ID] = preamble
	for i := range d.lines {
		if d.lines[i].Kind != Header {
			continue
		}
		current.end = i
		name := d.source.Slice(d.lines[i].Name)
		rules := d.section(name)
		s := latest[rules.ID]
		switch {
		case rules.Repeats == format.Label:
			s = current.section
		case s == nil || rules.Repeats != format.Fused:
			next := sections.New()
			*next = section{Section: rules, name: name, parts: firsts.Make(1)[:0]}
			if s != nil {
				next.repeat = s.repeat + 1
			}
			s = next
			d.sections, latest[s.ID] = append(d.sections, s), s
		}
		current = parts.New()
		*current = part{header: &d.lines[i], first: i + 1, section: s}
		d.parts, s.parts = append(d.parts, current), append(s.parts, current)
	}
	current.end = len(d.lines)
}

// gather builds the data from the lines.
func (d *document) gather() {
	d.root, d.values = tree.NewMap(len(d.sections)), make([]*tree.Node, len(d.lines))
	// A few allocations a file, rather than three a key.
	var maker tree.Maker
	total := d.count(Entry)
	nodes, firsts := make([]tree.Node, 2*total), make([]*tree.Node, total)
	for _, s := range d.sections {
		count := 0
		for range d.entries(s) {
			count++
		}
		s.data = maker.Map(count)
		for i := range d.entries(s) {
			name := d.nameOf(&d.lines[i])
			key := d.Key(s.ID, name)
			d.values[i], nodes[0] = &nodes[0], d.read(&d.lines[i], key)
			if lines := s.data.Get(key.ID); lines != nil {
				lines.Items = append(lines.Items, d.values[i])
			} else {
				firsts[0], nodes[1] = d.values[i], tree.Node{Kind: tree.List, Items: firsts[:1:1]}
				s.data.Add(tree.Entry{Key: key.ID, Raw: name, Value: &nodes[1]})
			}
			nodes, firsts = nodes[2:], firsts[1:]
		}
		switch {
		case s.repeat > 0:
			repeats := d.root.Get(s.ID)
			repeats.Items = append(repeats.Items, s.data)
		case count > 0 || s.ID != format.Preamble && s.parts[len(s.parts)-1].header != nil:
			d.root.Add(tree.Entry{Key: s.ID, Raw: s.name, Value: tree.NewList(s.data)})
		}
	}
}

// entries yields the indexes of a section's entries.
func (d *document) entries(s *section) func(func(int) bool) {
	return func(yield func(int) bool) {
		for _, p := range s.parts {
			for i := p.first; i < p.end; i++ {
				if d.lines[i].Kind == Entry && !yield(i) {
					return
				}
			}
		}
	}
}

func (d *document) nameOf(line *Line) string {
	name := d.source.Slice(line.Name)
	if d.Names != nil {
		name, _ = d.Names.Read(name)
	}
	return name
}

func (d *document) read(line *Line, key Key) tree.Node {
	if line.isBare() && len(line.More()) == 0 {
		return tree.Node{}
	}
	return key.read(spellingOf(d.source, line))
}

// read returns the line that a value's spelling makes.
func (k Key) read(spelling string) tree.Node {
	n := tree.Node{Kind: tree.String, Raw: spelling}
	var literal bool
	if n.Text, literal = k.Syntax.Read(spelling); !literal {
		n.Kind, n.Text = tree.Opaque, spelling
	}
	if k.Negated {
		n.Tag = negated
	}
	return n
}

func (k Key) isMalformed(line *tree.Node) bool { return k.Syntax.Static && line.Kind == tree.Opaque }

// spellingOf returns an entry's value as it is spelt, with LF between its lines.
func spellingOf(source text.Source, line *Line) string {
	if len(line.More()) == 0 {
		return strings.ReplaceAll(source.Slice(line.Value), "\r\n", "\n")
	}
	pieces := []string{source.Slice(line.Value)}
	for _, span := range line.More() {
		pieces = append(pieces, source.Slice(span))
	}
	return strings.Join(pieces, "\n")
}

func (d *document) count(kind Kind) (count int) {
	for i := range d.lines {
		if d.lines[i].Kind == kind {
			count++
		}
	}
	return count
}

// firstOf returns the first line of this kind or a later one, or nil.
func (d *document) firstOf(kind Kind) *Line {
	for i := range d.lines {
		if d.lines[i].Kind >= kind {
			return &d.lines[i]
		}
	}
	return nil
}

// lineAt returns the index of the last line that starts at or before offset, or -1.
func (d *document) lineAt(offset int) int {
	return sort.Search(len(d.lines), func(i int) bool { return d.lines[i].Start > offset }) - 1
}

func (d *document) partOf(line int) *part {
	return d.parts[sort.Search(len(d.parts)-1, func(i int) bool { return d.parts[i].end > line })]
}

// takesRaw reports whether values have a syntax, which needs a known program.
func (d *Dialect) takesRaw() bool { return !d.Key(format.Preamble, "").Syntax.Plain }

func (d *document) Roots() []*tree.Node { return []*tree.Node{d.root} }
