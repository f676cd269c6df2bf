package keyvalue

import (
	"slices"
	"sort"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// twin is a comment that reads as an entry.
type twin struct {
	name, delimiter string
	below           int
	// tight means that no space follows the mark, which sets it apart from prose.
	tight bool
}

// twinOf returns what a line would be without its comment marks. That is Comment for prose.
func (e *editor) twinOf(line *Line) (twin, Kind) {
	if line.Kind != Comment || !e.StartsLine(line.Start) {
		return twin{}, Comment
	}
	comment := strings.TrimLeft(e.Slice(line.Span), e.doc.Marks)
	source := text.Source(strings.TrimSpace(comment))
	lines := e.doc.scan(source)
	if len(lines) == 0 {
		return twin{}, Comment
	}
	found := &lines[0]
	t := twin{name: source.Slice(found.Name), below: e.NextLine(line.End), tight: strings.HasPrefix(comment, string(source))}
	switch found.Kind {
	case Header:
		if found.End < len(source) || e.doc.Brackets == nil && isProse(string(source)) {
			return t, Comment
		}
	case Entry:
		t.delimiter = delimiterOf(source, found)
		if strings.TrimSpace(t.delimiter) == "" && !t.tight && isProse(source.Slice(found.Value)) {
			return t, Comment
		}
	default:
		return t, Comment
	}
	return t, found.Kind
}

// isProse reports whether a text has several plain words.
func isProse(s string) bool {
	plain := 0
	for word := range strings.FieldsSeq(s) {
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz,.") == "" {
			plain++
		}
	}
	return plain > 2
}

// places knows where a section's new keys go.
type places struct {
	*editor
	section *section
	// entries are the section's, in order, less the includes.
	entries []*Line
	twins   map[string][]twin
	// ends holds the line after the last entry of each part by its header's name, and of all by "".
	ends map[string]int
}

func (e *editor) placesIn(s *section) *places {
	p := &places{editor: e, section: s, twins: map[string][]twin{}, ends: map[string]int{}}
	for _, part := range s.parts {
		before := len(p.entries)
		end := p.survey(part)
		if part.header != nil {
			p.ends[strings.ToLower(e.Slice(part.header.Name))] = end
		}
		if len(p.entries) > before || len(p.entries) == 0 {
			p.ends[""] = end
		}
	}
	return p
}

// survey notes a part's entries and twins, and returns where its new keys go.
func (p *places) survey(part *part) (end int) {
	d, lines := p.doc, p.doc.lines[part.first:part.end]
	end = p.bodyEnd(part)
	if part.header != nil {
		end = p.below(part.header)
	}
	last := -1
	for i := range lines {
		if lines[i].Kind == Entry && !d.Key(p.section.ID, d.nameOf(&lines[i])).Include {
			p.entries, last = append(p.entries, &lines[i]), i
		}
	}
	if last >= 0 {
		end = p.below(&lines[last])
	}
	foreign, covered := false, 0 // below a commented-out header; the end of the lines so far
	for i := range lines {
		line := &lines[i]
		if line.Kind != Comment || i > 0 && p.NextLine(lines[i-1].End) < p.LineStart(line.Start) {
			foreign = foreign && (i > last && d.Brackets != nil)
		}
		if line.Kind != Comment {
			covered = line.End
			continue
		}
		t, kind := p.twinOf(line)
		foreign = foreign || kind == Header && d.section(t.name).ID != p.section.ID
		if kind == Entry && !foreign && covered <= line.Start {
			id := d.Key(p.section.ID, t.name).ID
			p.twins[id] = append(p.twins[id], t)
		}
	}
	return end
}

// bodyEnd returns where a part ends, ahead of the blank lines and comments that lead to the next.
func (e *editor) bodyEnd(p *part) int {
	if p.end == len(e.doc.lines) {
		return len(e.Source)
	}
	at := e.Above(e.LineStart(e.doc.lines[p.end].Start), e.doc.Marks)
	for at > 0 && e.EndsLine(e.PreviousLine(at)) {
		at = e.PreviousLine(at)
	}
	return at
}

// find returns the line for a new key, and the layout there. It finds none if
// the key came under a label that the file lacks, and has no twin.
func (p *places) find(id, label string, bare bool) (at int, habit layout, found bool) {
	signs := []string{"=", strings.TrimSpace(p.layoutAt(p.ends[""]).delimiter), strings.TrimSpace(p.doc.Delimiter)}
	var best *twin
	for _, t := range p.twins[id] {
		fits := t.delimiter != "" && slices.Contains(signs, strings.TrimSpace(t.delimiter)) || t.delimiter == "" && bare
		if fits && (best == nil || t.tight || !best.tight) {
			best = &t
		}
	}
	if best == nil {
		at, found = p.ends[strings.ToLower(label)]
		return at, p.layoutAt(at), found
	}
	habit = p.layoutAt(best.below)
	if strings.HasPrefix(best.name, p.doc.Prefix) {
		habit.prefix = p.doc.Prefix
	}
	return best.below, habit, true
}

// newLabel returns the line for a label that the file lacks.
func (p *places) newLabel() int { return p.bodyEnd(p.section.parts[len(p.section.parts)-1]) }

// neighbour returns the entry above the line, or else the one below it, or nil.
func (p *places) neighbour(line int) *Line {
	if len(p.entries) == 0 {
		return nil
	}
	above := sort.Search(len(p.entries), func(i int) bool { return p.entries[i].Start >= line }) - 1
	return p.entries[max(above, 0)]
}

// layoutAt returns the layout for a new key at the line.
func (p *places) layoutAt(line int) layout {
	if neighbour := p.neighbour(line); neighbour != nil {
		return p.neighbourly(neighbour)
	}
	l, last := p.habit, p.section.parts[len(p.section.parts)-1]
	if last.header == nil {
		l.indent = ""
	}
	if last.end < len(p.doc.lines) {
		l.indent = p.safeIndent(p.LineStart(p.doc.lines[last.end].Start), l.indent)
	}
	return l
}
