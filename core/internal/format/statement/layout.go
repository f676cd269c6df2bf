package statement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// layout is how the neighbours write a setting.
type layout struct {
	indent, prefix, delimiter string
	// deeper is what a continuation line adds to the indentation, and step what a block inside another does.
	deeper, step string
}

// learnLayout takes the file's usual layout from the last setting with a value,
// or from a commented-out one in a file that has none.
func (e *editor) learnLayout() {
	d, given := e.doc, e.doc.Layout
	e.usual = layout{indent: given.Indent, prefix: given.Prefix, delimiter: given.Delimiter, deeper: "    ", step: given.Indent}
	var last site
	for s := range d.all {
		if s.Kind != scan.Setting || s.piece.isRow() {
			continue
		}
		if last.Statement == nil || !s.IsBare() {
			last, e.usual.deeper = s, e.deeperOf(s)
		}
		if !e.HasAt(s.Start, given.Prefix) { // a new key has it only if all do
			e.usual.prefix = ""
		}
	}
	if last.Statement == nil {
		e.usual.prefix, e.usual.delimiter = "", cmp.Or(e.commentedDelimiter(), given.Delimiter)
		return
	}
	e.usual, e.model = e.layoutBeside(last), last.Statement
	if last.piece.header == nil || !e.StartsLine(last.Start) {
		e.usual.indent = given.Indent
	} else if step := strings.TrimPrefix(e.usual.indent, e.Indent(last.piece.header.Start)); step != "" {
		e.usual.step = step
	}
}

// commentedDelimiter returns that of the last commented-out setting, if it is the dialect's but for its blanks.
func (e *editor) commentedDelimiter() string {
	for _, s := range slices.Backward(slices.Collect(e.doc.all)) {
		if t, kind := e.twinOf(s); kind == scan.Setting && t.tight && t.delimiter != "" && !strings.Contains(t.name, " ") {
			if strings.TrimSpace(t.delimiter) != strings.TrimSpace(e.doc.Layout.Delimiter) {
				break
			}
			return squeeze(t.delimiter)
		}
	}
	return ""
}

// layoutOf returns a setting's own layout.
func (e *editor) layoutOf(s site) layout {
	l := layout{delimiter: cmp.Or(delimiterOf(e.Source, s.Statement), e.usual.delimiter), deeper: e.deeperOf(s), step: e.usual.step}
	if e.doc.Terminator != "" && strings.TrimSpace(l.delimiter) != "" { // it holds a comment
		l.delimiter = e.doc.Layout.Delimiter
	}
	if e.StartsLine(s.Start) {
		l.indent = e.Indent(s.Start)
	} else if s.piece.isClosed() {
		l.indent = e.indentIn(s.piece)
	}
	return l
}

func (e *editor) deeperOf(s site) string {
	if continued := s.Continued(); len(continued) > 0 {
		if deeper, found := strings.CutPrefix(e.Indent(continued[len(continued)-1].Start), e.Indent(s.Start)); found && deeper != "" {
			return deeper
		}
	}
	return e.usual.deeper
}

// layoutBeside is layoutOf for another key, to which spaces that line up this one are of no use.
func (e *editor) layoutBeside(s site) layout {
	l := e.layoutOf(s)
	l.prefix, l.delimiter = e.usual.prefix, squeeze(l.delimiter)
	return l
}

func squeeze(delimiter string) string {
	switch {
	case strings.Contains(delimiter, "\n"):
		return " "
	case strings.TrimSpace(delimiter) == "":
		return delimiter[:1]
	}
	return text.Squeeze(delimiter)
}

// indentIn returns the indentation for a new statement at the top, or inside a block with a closer.
func (e *editor) indentIn(p *piece) string {
	if p.header == nil {
		return ""
	}
	for _, s := range p.statements {
		if s.Kind != scan.Comment && e.StartsLine(s.Start) {
			return e.Indent(s.Start)
		}
	}
	return e.Indent(p.header.Start) + e.usual.step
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

// delimiterOf returns what stands between a setting's key and a value.
func delimiterOf(source text.Source, s *scan.Statement) string {
	delimiter := strings.ReplaceAll(source.Slice(text.Span{Start: s.Name.End, End: s.Value.Start}), "\r\n", "\n")
	// An empty value shows nothing of the space after the sign.
	if s.Value.Start == s.Value.End && len(delimiter) > 0 && delimiter != "=" && !text.IsBlank(delimiter[len(delimiter)-1]) {
		delimiter += " "
	}
	return delimiter
}
