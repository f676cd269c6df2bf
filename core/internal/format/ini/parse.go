// Package ini reads and edits INI files in the dialects of configparser,
// oslo.config, systemd, MySQL, PHP, Samba and git.
package ini

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Format is INI.
var Format = format.Format{Parse: parse, Sectioned: true, Meaning: meaning, Oddities: []format.Oddity{
	{Pattern: `(?:^|\s)(\\)[ \t]*(?:\r\n|\r|\n|$)(?:[ \t]*[#;][^\r\n]*(?:\r\n|\r|\n|$))*[ \t]*(?:[\r\n]|$)`, What: "a last backslash with no line to continue; remove it"},
	{Pattern: `(?:^|[\r\n])[ \t]+(\[)`, What: "an indented header, which may continue the key above; move it to the margin"},
	{Pattern: `(?:^|[\r\n])\[[^\r\n]*\][ \t]*([^\s#;\]])`, What: "text after a section's header; give it a line of its own"},
	{Pattern: `!include.*\s*\n(?:[ \t]*[#;].*\s*\n)*[ \t]+(\S)`, What: "an indented line after !include; move it to the margin"},
}}

const (
	commentMarks = "#;"
	include      = "!include" // and !includedir
)

type document struct {
	source text.Source
	// sections starts with the preamble, even if that has no keys.
	sections []*section
	root     *tree.Node
}

type section struct {
	name     string
	header   text.Span // of the name
	body     text.Span // the lines up to the next header
	entries  []entry
	includes []text.Span
	data     *tree.Node
}

// entry is a key and its value.
type entry struct {
	key text.Span
	// value is the part on the key's line. For a bare key it is empty, at the key's end.
	value text.Span
	// more holds the continuation lines, without their indentation.
	more []text.Span
	data *tree.Node
}

func (e *entry) isBare() bool { return e.value.Start == e.key.End }

func (e *entry) span() text.Span {
	if len(e.more) > 0 {
		return text.Span{Start: e.key.Start, End: e.more[len(e.more)-1].End}
	}
	return text.Span{Start: e.key.Start, End: e.value.End}
}

func parse(content string) (format.Document, error) {
	source := text.Source(content)
	current := &section{name: format.Preamble}
	doc := &document{source: source, sections: []*section{current}}
	var entries []entry // of the current section, until its size is known
	var open *entry     // the entry that a line may continue
	depth, continued := 0, false
	for line, next := 0, 0; line < len(source); line = next {
		start, end := source.SkipBlanks(line), source.LineEnd(line)
		span := text.Span{Start: start, End: max(start, source.BackBlanks(end))}
		bare := source.Slice(span)
		next = source.NextLine(end)
		switch {
		case bare == "":
			continued = false
			continue
		case bare[0] == '#' || bare[0] == ';':
			continue
		case open != nil && (continued || start-line > depth && !strings.HasPrefix(bare, include)):
			open.more = append(open.more, span)
		case bare[0] == '[':
			closer := headerEnd(bare)
			if closer < 0 {
				return nil, fault.Syntax(source.Line(line), "INI", "a section's header lacks its ]")
			}
			current.body.End, current.entries, entries = line, slices.Clone(entries), entries[:0]
			current = &section{name: bare[1:closer], header: text.Span{Start: start + 1, End: start + closer}, body: text.Span{Start: next}}
			doc.sections, open = append(doc.sections, current), nil
		case strings.HasPrefix(bare, include):
			current.includes, open = append(current.includes, span), nil
		default:
			key, value := splitEntry(bare)
			entries = append(entries, entry{key: shift(key, start), value: shift(value, start)})
			open, depth = &entries[len(entries)-1], start-line
		}
		continued = continues(bare)
	}
	current.body.End, current.entries = len(source), entries
	doc.gather()
	return doc, nil
}

func shift(span text.Span, by int) text.Span {
	return text.Span{Start: span.Start + by, End: span.End + by}
}

// gather builds the data from the lines.
func (d *document) gather() {
	d.root = tree.NewMap(len(d.sections))
	for _, s := range d.sections {
		s.data = tree.NewMap(len(s.entries))
		for i := range s.entries {
			e := &s.entries[i]
			e.data = d.read(e)
			addRepeat(s.data, d.source.Slice(e.key), e.data)
		}
		if s.name != format.Preamble || len(s.entries) > 0 {
			addRepeat(d.root, s.name, s.data)
		}
	}
}

func (d *document) read(e *entry) *tree.Node {
	n := &tree.Node{Kind: tree.String, Text: d.source.Slice(e.value), Raw: d.source.Slice(e.span())}
	if len(e.more) > 0 {
		n.Text = strings.Join(d.lines(e), "\n")
	} else if e.isBare() {
		n.Kind = tree.Null
	}
	return n
}

func (d *document) lines(e *entry) []string {
	lines := []string{d.source.Slice(e.value)}
	for _, span := range e.more {
		lines = append(lines, d.source.Slice(span))
	}
	return lines
}

func addRepeat(parent *tree.Node, name string, repeat *tree.Node) {
	if repeats := parent.Get(name); repeats != nil {
		repeats.Items = append(repeats.Items, repeat)
	} else {
		parent.Set(name, tree.NewList(repeat))
	}
}

func (d *document) Roots() []*tree.Node { return []*tree.Node{d.root} }

func (d *document) Inert(text.Spans) []format.Inert { return nil }

func (d *document) Locate(int, tree.Path) int { return 0 }
