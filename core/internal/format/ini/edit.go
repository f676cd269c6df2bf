package ini

import (
	"cmp"
	"slices"
	"strings"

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
	err      error
}

func (d *document) Edit(wanted []*tree.Node) ([]text.Splice, error) {
	want := wanted[0]
	if want == d.root {
		return nil, nil
	}
	e := editor{Editor: text.NewEditor(d.source), doc: d}
	e.habit = e.fileLayout()
	repeats := map[string][]*section{}
	for _, s := range d.sections {
		if want.Get(s.name) != d.root.Get(s.name) {
			repeats[s.name] = append(repeats[s.name], s)
		}
	}
	for entry := range d.root.Entries() {
		if sections := repeats[entry.Key]; sections != nil {
			e.editRepeats(sections, entry.Value, cmp.Or(want.Get(entry.Key), tree.NewList()))
		}
	}
	var added []tree.Entry
	for entry := range want.Entries() {
		if d.root.Get(entry.Key) != nil {
			continue
		}
		if entry.Key == "DEFAULT" {
			added = slices.Insert(added, 0, entry)
		} else {
			added = append(added, entry)
		}
	}
	for _, entry := range added {
		at := len(e.Source)
		if entry.Key == "DEFAULT" && len(d.sections) > 1 {
			at = e.above(d.sections[1])
		}
		for _, section := range entry.Value.Items {
			e.addSection(at, entry.Key, section)
		}
	}
	e.sections.Apply(e.Editor)
	return e.Done(), e.err
}

// fail notes the first fault, at a section or one of its keys.
func (e *editor) fail(err error, section string, key ...any) {
	if err == nil || e.err != nil {
		return
	}
	located := fault.From(err)
	if located.Path = key; section != format.Preamble || len(key) == 0 {
		located.Path = append(tree.Path{section}, key...)
	}
	e.err = located
}

func (e *editor) editRepeats(sections []*section, old, want *tree.Node) {
	name := sections[0].name
	if name == format.Preamble {
		e.editSection(sections[0], append(slices.Clip(want.Items), tree.NewMap(0))[0])
		return
	}
	alike := func(a, b *tree.Node) bool { return len(old.Items)+len(want.Items) == 2 || tree.Alike(a, b) }
	var previous *section
	for _, step := range tree.DiffList(old.Items, want.Items, alike) {
		switch {
		case step.Old == tree.None && previous == nil:
			e.addSection(e.above(sections[0]), name, step.Value)
		case step.Old == tree.None:
			e.addSection(e.Below(e.end(previous), commentMarks), name, step.Value)
		case step.Value == nil:
			previous = sections[step.Old]
			e.removeSection(previous)
		default:
			previous = sections[step.Old]
			e.editSection(previous, step.Value)
		}
	}
}

// above returns where the comments that lead to a section start.
func (e *editor) above(s *section) int { return e.Above(e.LineStart(s.header.Start), commentMarks) }

// end returns the line after a section's last entry or !include.
func (e *editor) end(s *section) int {
	end := s.header.End
	if len(s.entries) > 0 {
		end = s.entries[len(s.entries)-1].span().End
	}
	if len(s.includes) > 0 {
		end = max(end, s.includes[len(s.includes)-1].End)
	}
	return e.NextLine(end)
}

func (e *editor) addSection(at int, name string, data *tree.Node) {
	if !fitsHeader(name) {
		e.fail(errName, name)
	}
	lines, habit := []string{"[" + name + "]\n"}, e.habit
	habit.indent = e.clearing(at, habit.indent)
	for entry := range data.Entries() {
		for _, value := range entry.Value.Items {
			spelled, err := habit.spell(entry.Key, value)
			e.fail(err, name, entry.Key)
			lines = append(lines, spelled)
		}
	}
	e.sections.Add(at, strings.Join(lines, ""))
}

// removeSection leaves the !include lines, which belong to the file.
func (e *editor) removeSection(s *section) {
	start := e.LineStart(s.header.Start)
	for _, line := range s.includes {
		e.Delete(text.Span{Start: start, End: e.LineStart(line.Start)})
		start = e.NextLine(line.End)
	}
	if start < e.end(s) {
		e.sections.Remove(text.Span{Start: start, End: e.end(s)})
	}
}

func (e *editor) editSection(s *section, want *tree.Node) {
	if want == s.data {
		return
	}
	repeats := map[string][]*entry{}
	for i := range s.entries {
		if key := e.Slice(s.entries[i].key); want.Get(key) != s.data.Get(key) {
			repeats[key] = append(repeats[key], &s.entries[i])
		}
	}
	for old := range s.data.Entries() {
		if entries := repeats[old.Key]; entries != nil {
			e.editKey(s, old, entries, cmp.Or(want.Get(old.Key), tree.NewList()))
		}
	}
	var places *places
	for entry := range want.Entries() {
		if s.data.Get(entry.Key) != nil {
			continue
		}
		if places == nil {
			places = e.placesIn(s)
		}
		at, habit := places.find(entry.Key, entry.Value.Items[0].Kind == tree.Null)
		for _, value := range entry.Value.Items {
			e.addEntry(s, at, habit, entry.Key, value)
		}
	}
}
