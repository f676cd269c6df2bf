package keyvalue

import (
	"cmp"
	"slices"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

type editor struct {
	*text.Editor
	doc      *document
	sections text.Sections
	habit    layout // of the file as a whole
	// open holds the entries that would take in a line put at each offset.
	open map[int]*Line
	err  error
}

func (d *document) newEditor() *editor {
	e := &editor{Editor: text.NewEditor(d.source), doc: d, open: map[int]*Line{}}
	e.habit = e.fileLayout()
	for i := range d.lines {
		if line := &d.lines[i]; line.Open {
			e.open[e.NextLine(line.End)] = line
		}
	}
	return e
}

func (d *document) Edit(wanted []*tree.Node) ([]text.Splice, error) {
	e, want := d.newEditor(), wanted[0]
	repeats := map[string][]*section{}
	for _, s := range d.sections {
		if want.Get(s.ID) != d.root.Get(s.ID) {
			repeats[s.ID] = append(repeats[s.ID], s)
		}
	}
	if preamble := repeats[format.Preamble]; preamble != nil {
		keys := tree.NewMap(0)
		if wanted := want.Get(format.Preamble); wanted != nil {
			keys = wanted.Items[0]
		}
		e.editSection(preamble[0], keys)
	}
	for old := range d.root.Entries() {
		if sections := repeats[old.Key]; sections != nil && old.Key != format.Preamble {
			e.editRepeats(sections, old.Value, cmp.Or(want.Get(old.Key), tree.NewList()))
		}
	}
	e.addSections(want)
	e.sections.Apply(e.Editor)
	return e.Done(), e.err
}

// fail notes the first fault, at a section or one of its keys.
func (e *editor) fail(err error, section string, key ...any) {
	if err == nil || e.err != nil {
		return
	}
	located := *fault.From(err)
	if located.Path = key; section != format.Preamble {
		located.Path = append(tree.Path{section}, key...)
	}
	e.err = &located
}

func (e *editor) editRepeats(sections []*section, old, want *tree.Node) {
	name := sections[0].name
	alike := func(a, b *tree.Node) bool { return len(old.Items)+len(want.Items) == 2 || tree.Alike(a, b) }
	var previous *section
	for _, step := range tree.DiffList(old.Items, want.Items, alike) {
		switch {
		case step.Old == tree.None && previous == nil:
			e.addSection(e.above(sections[0].parts[0]), name, step.Value)
		case step.Old == tree.None:
			e.addSection(e.Below(e.end(previous.parts[len(previous.parts)-1]), e.doc.Marks), name, step.Value)
		case step.Value == nil:
			previous = sections[step.Old]
			e.removeSection(previous)
		default:
			previous = sections[step.Old]
			e.editSection(previous, step.Value)
			// A section that stood by its keys alone needs a header to outlast them.
			if step.Value.IsEmpty() && previous.parts[len(previous.parts)-1].header == nil {
				e.addSection(e.end(previous.parts[0]), name, step.Value)
			}
		}
	}
}

// addSections adds those that the file lacks. They go last, unless the dialect
// wants one first, or has one that must stay last.
func (e *editor) addSections(want *tree.Node) {
	var first, others, last []tree.Entry
	for entry := range want.Entries() {
		switch rules := e.doc.section(entry.Raw); {
		case e.doc.root.Get(entry.Key) != nil || entry.Key == format.Preamble:
		case rules.First:
			first = append(first, entry)
		case rules.Last:
			last = append(last, entry)
		default:
			others = append(others, entry)
		}
	}
	add := func(entries []tree.Entry, above func(*part) bool) {
		at := len(e.Source)
		if i := slices.IndexFunc(e.doc.parts[1:], above); i >= 0 {
			at = e.above(e.doc.parts[1+i])
		}
		for _, entry := range entries {
			for _, section := range entry.Value.Items {
				e.addSection(at, entry.Raw, section)
			}
		}
	}
	add(first, func(*part) bool { return true })
	add(others, func(p *part) bool { return p.section.Last })
	add(last, func(*part) bool { return false })
}

// above returns where the comments that lead to a part start.
func (e *editor) above(p *part) int {
	if p.header == nil {
		return 0
	}
	return e.Above(e.LineStart(p.header.Start), e.doc.Marks)
}

// end returns the line after the last of a part that is no comment.
func (e *editor) end(p *part) int {
	for i := p.end - 1; i >= max(p.first-1, 0); i-- {
		if e.doc.lines[i].Kind != Comment {
			return e.NextLine(e.doc.lines[i].End)
		}
	}
	return 0
}

func (e *editor) addSection(at int, name string, data *tree.Node) {
	header, err := e.doc.spellHeader(name)
	e.fail(err, name)
	s, habit := &section{Section: e.doc.section(name), name: name}, e.habit
	habit.indent = e.safeIndent(at, habit.indent)
	lines := []byte(header + "\n")
	for entry := range data.Entries() {
		for _, value := range entry.Value.Items {
			lines = append(lines, e.newEntry(s, habit, entry.Raw, value)...)
		}
	}
	e.sections.Add(at, string(lines))
}

// removeSection leaves the includes, which belong to the file.
func (e *editor) removeSection(s *section) {
	for _, p := range s.parts {
		if p.header == nil {
			e.removeEntries(s, p)
			continue
		}
		start := e.LineStart(p.header.Start)
		for _, line := range e.doc.lines[p.first:p.end] {
			if line.Kind == Include {
				e.Delete(text.Span{Start: start, End: e.LineStart(line.Start)})
				start = e.NextLine(line.End)
			}
		}
		if start < e.end(p) {
			e.sections.Remove(text.Span{Start: start, End: e.end(p)})
		}
	}
}

func (e *editor) removeEntries(s *section, p *part) {
	for i := p.first; i < p.end; i++ {
		if line := &e.doc.lines[i]; line.Kind == Entry {
			e.fail(e.removeEntry(line), s.name, e.doc.nameOf(line))
		}
	}
}
