package text

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
)

// IsComment reports whether the line at start opens with one of the marks.
func (s Source) IsComment(start int, marks string) bool {
	return strings.IndexByte(marks, s.At(s.SkipBlanks(start))) >= 0
}

// Above returns where the comments that lead straight into the line at start
// begin. An interpreter or schema line ("#!", "#:") stays first in its file.
func (s Source) Above(start int, marks string) int {
	for start > 0 {
		previous := s.PreviousLine(start)
		if !s.IsComment(previous, marks) || previous == 0 && (s.HasAt(0, "#!") || s.HasAt(0, "#:")) {
			break
		}
		start = previous
	}
	return start
}

// Below returns the end of the comments that follow straight on at the line
// start, unless they lead into the line after them.
func (s Source) Below(start int, marks string) int {
	end := start
	for s.IsComment(end, marks) {
		end = s.NextLine(end)
	}
	if s.EndsLine(end) {
		return end
	}
	return start
}

// Sections adds and removes runs of lines that blank lines set apart: INI
// sections and TOML tables. It needs to see all of them to leave one blank line
// between neighbours, so nothing happens before [Sections.Apply].
type Sections struct {
	added   []Splice
	removed []Span
	written budget.Counter
}

// Add puts a section in at the start of a line.
func (s *Sections) Add(offset int, lines string) {
	s.written.Add(lines)
	s.added = append(s.added, Splice{Span{offset, offset}, lines})
}

// AddFirst is Add for lines that must come before any other added at that offset.
func (s *Sections) AddFirst(offset int, lines string) {
	s.written.Add(lines)
	s.added = slices.Insert(s.added, 0, Splice{Span{offset, offset}, lines})
}

// Remove takes a section's whole lines out.
func (s *Sections) Remove(lines Span) { s.removed = append(s.removed, lines) }

// Apply turns the changes into splices. Call it after every other edit.
func (s *Sections) Apply(e *Editor) {
	if len(s.added)+len(s.removed) == 0 {
		return
	}
	for _, lines := range s.removed {
		e.Delete(lines)
	}
	first := len(e.Splices)
	e.Splices = append(e.Splices, s.added...)
	removed := make(map[int]bool, len(s.removed))
	for _, lines := range s.removed {
		removed[lines.End] = true
	}
	spacer := spacer{Editor: e, separated: true}
	for _, i := range e.Order() {
		splice := e.Splices[i]
		spacer.copyTo(splice.Start)
		switch {
		case i >= first:
			spacer.section(i)
		case splice.Text != "":
			spacer.line()
		case removed[splice.End]:
			spacer.afterRemoval = true
		}
		spacer.copied = max(spacer.copied, splice.End)
	}
	spacer.copyTo(len(e.Source))
	if spacer.afterRemoval {
		for _, blank := range spacer.blanks {
			e.Delete(blank)
		}
	}
}

// spacer follows the result from its start, and mends the blank lines around
// the sections that come and go.
type spacer struct {
	*Editor
	copied       int
	separated    bool   // the result so far is empty or ends in a blank line
	blanks       []Span // the source's blank lines that the result ends in
	afterRemoval bool   // only blank lines have come since a section went
	added        *int   // the splice of the section that the result ends in
}

func (s *spacer) copyTo(end int) {
	for s.copied < end {
		line := Span{s.copied, min(s.NextLine(s.copied), end)}
		s.copied = line.End
		switch {
		case !s.StartsLine(line.Start) || IsBlank(s.At(line.Start-1)) || !s.EndsLine(line.Start):
			s.line()
		case s.separated && s.afterRemoval:
			s.Delete(line)
		default:
			s.separated, s.added, s.blanks = true, nil, append(s.blanks, line)
		}
	}
}

// line notes text that is no blank line.
func (s *spacer) line() {
	if s.added != nil {
		s.Splices[*s.added].Text += "\n"
	}
	s.separated, s.afterRemoval, s.added, s.blanks = false, false, nil, s.blanks[:0]
}

func (s *spacer) section(i int) {
	if !s.separated {
		s.Splices[i].Text = "\n" + s.Splices[i].Text
	}
	s.added = nil
	s.line()
	s.added = &i
}
