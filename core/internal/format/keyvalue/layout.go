package keyvalue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// layout is how the neighbours write an entry.
type layout struct {
	indent, prefix, delimiter string
	// deeper is what a continuation line adds to the indentation.
	deeper string
}

// fileLayout returns the layout of the last entry with a value, or of a
// commented-out one in a file that has none.
func (e *editor) fileLayout() layout {
	d := e.doc
	e.habit = layout{indent: d.Indent, prefix: d.Prefix, delimiter: d.Delimiter, deeper: "    "}
	last := -1
	for i := range d.lines {
		line := &d.lines[i]
		if line.Kind != Entry {
			continue
		}
		if last < 0 || !line.isBare() {
			last, e.habit.deeper = i, e.deeperOf(line)
		}
		if !e.HasAt(line.Start, d.Prefix) { // a new key has it only if all do
			e.habit.prefix = ""
		}
	}
	if last >= 0 {
		habit := e.neighbourly(&d.lines[last])
		if d.partOf(last).header == nil || !e.StartsLine(d.lines[last].Start) {
			habit.indent = d.Indent
		}
		return habit
	}
	e.habit.prefix = ""
	for _, line := range slices.Backward(d.lines) {
		if t, kind := e.twinOf(&line); kind == Entry && t.tight && t.delimiter != "" && !strings.Contains(t.name, " ") {
			if strings.TrimSpace(t.delimiter) == strings.TrimSpace(d.Delimiter) {
				e.habit.delimiter = squeeze(t.delimiter)
			}
			break
		}
	}
	return e.habit
}

// layoutOf returns an entry's own layout.
func (e *editor) layoutOf(old *Line) layout {
	l := layout{delimiter: cmp.Or(delimiterOf(e.Source, old), e.habit.delimiter), deeper: e.deeperOf(old)}
	if e.StartsLine(old.Start) {
		l.indent = e.Indent(old.Start)
	}
	return l
}

func (e *editor) deeperOf(old *Line) string {
	if len(old.More()) > 0 {
		if deeper, found := strings.CutPrefix(e.Indent(old.More()[len(old.More())-1].Start), e.Indent(old.Start)); found && deeper != "" {
			return deeper
		}
	}
	return e.habit.deeper
}

// neighbourly is layoutOf for another key, to which spaces that line up this one are of no use.
func (e *editor) neighbourly(old *Line) layout {
	l := e.layoutOf(old)
	l.prefix, l.delimiter = e.habit.prefix, squeeze(l.delimiter)
	return l
}

func squeeze(delimiter string) string {
	if strings.TrimSpace(delimiter) == "" {
		return delimiter[:1]
	}
	return text.Squeeze(delimiter)
}

// safeIndent returns indent, or more if the next line would otherwise continue a key put at line.
func (e *editor) safeIndent(line int, indent string) string {
	if !e.doc.Deeper {
		return indent
	}
	for line < len(e.Source) && (e.EndsLine(line) || e.IsComment(line, e.doc.Marks)) {
		line = e.NextLine(line)
	}
	if next := e.Indent(line); len(next) > len(indent) {
		return next
	}
	return indent
}

// delimiterOf returns what stands between an entry's key and a value.
func delimiterOf(source text.Source, line *Line) string {
	delimiter := source.Slice(text.Span{Start: line.Name.End, End: line.Value.Start})
	// An empty value shows nothing of the space after the sign.
	if line.Value.Start == line.Value.End && len(delimiter) > 0 && delimiter != "=" && !text.IsBlank(delimiter[len(delimiter)-1]) {
		delimiter += " "
	}
	return delimiter
}
