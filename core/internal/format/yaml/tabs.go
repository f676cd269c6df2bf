package yaml

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
)

// The library refuses tabs that indent nothing: on a blank line, before a comment,
// and between a dash and a scalar. It is shown spaces there, except inside scalars.

// parseWithTabs reports false unless the source is valid but for such tabs.
func parseWithTabs(source text.Source, sp speller) (*document, bool) {
	idle := idleTabs(source)
	if len(idle) == 0 {
		return nil, false
	}
	spaced := withSpaces(source, idle, nil)
	draft, err := scan(spaced, spaced, sp)
	if err != nil {
		return nil, false
	}
	var scalars text.Spans
	draft.each(everywhere, func(n *node, _ format.Role) {
		if n.form >= plain && n.form <= block {
			scalars = append(scalars, n.ownText(source))
		}
	})
	doc, err := scan(string(source), withSpaces(source, idle, scalars), sp)
	return doc, err == nil
}

func idleTabs(source text.Source) (idle []text.Span) {
	for line := 0; line < len(source); line = source.NextLine(line) {
		gap := text.Span{Start: line, End: source.SkipBlanks(line)}
		if !source.EndsLine(line) && source.At(gap.End) != '#' {
			gap = gapAfterDashes(source, line)
		}
		if strings.Contains(source.Slice(gap), "\t") {
			idle = append(idle, gap)
		}
	}
	return idle
}

// gapAfterDashes returns the blanks between a line's dashes and its value, unless
// that may be a block collection, which they would indent.
func gapAfterDashes(source text.Source, line int) text.Span {
	rest := source.Slice(text.Span{Start: line, End: source.LineEnd(line)})
	lead := rest[:len(rest)-len(strings.TrimLeft(rest, " -"))]
	if !strings.HasSuffix(strings.TrimRight(lead, " "), "-") {
		return text.Span{}
	}
	gap := text.Span{Start: line + len(lead), End: source.SkipBlanks(line + len(lead))}
	value := strings.ReplaceAll(rest[gap.End-line:], "\t", " ") + " "
	if strings.Contains(value, ": ") || strings.HasPrefix(value, "- ") || strings.HasPrefix(value, "? ") {
		return text.Span{}
	}
	return gap
}

func withSpaces(source text.Source, gaps []text.Span, except text.Spans) string {
	spaced := []byte(source)
	for _, gap := range gaps {
		for at := gap.Start; at < gap.End; at++ {
			if !except.Hold(text.Span{Start: at, End: at + 1}) {
				spaced[at] = ' '
			}
		}
	}
	return string(spaced)
}

// ownText returns the span in which a tab is part of a scalar. In a block that is
// any tab past the indentation, even on a last line that holds no other text.
func (n *node) ownText(source text.Source) text.Span {
	if n.form != block {
		return n.Span
	}
	span := n.Span
	for line := source.NextLine(n.End); line < len(source) && source.EndsLine(line); line = source.NextLine(line) {
		if source.HasAt(line, strings.Repeat(" ", n.indent)) || n.data.Text == "" {
			span.End = source.LineEnd(line)
		}
	}
	return span
}
