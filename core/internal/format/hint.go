package format

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
)

const noBreakSpace = "\u00a0"

// withHint names what pasting leaves in a text, or an editor does not show, near a syntax fault.
func withHint(source text.Source, err *fault.Error) error {
	if !err.Syntax || err.Line == 0 {
		return err
	}
	start := 0
	for range err.Line - 1 {
		start = source.NextLine(start)
	}
	line := source.Slice(text.Span{Start: start, End: source.NextLine(start)})
	switch {
	case isFence(string(source)) || isFence(line):
		err.Hint = "The text has a Markdown fence: remove its ``` lines"
	case strings.ContainsAny(line, noBreakSpace+"\u200b\u201c\u201d\u2018\u2019"):
		err.Hint = "The line holds a no-break space or a curly quote, as pasted text often does"
	case strings.HasSuffix(line, "\r"):
		err.Hint = "The line ends in a lone CR"
	default:
		hintAbove(source, start, err)
	}
	return err
}

func isFence(s string) bool { return strings.HasPrefix(strings.TrimSpace(s), "```") }

// hintAbove looks for a no-break space that made text of a key or a dash, which
// shows only on a later line.
func hintAbove(source text.Source, start int, err *fault.Error) {
	const reach = 20
	for above := 1; above <= reach && start > 0; above++ {
		start = source.PreviousLine(start)
		line := source.Slice(text.Span{Start: source.SkipBlanks(start), End: source.LineEnd(start)})
		before, _, found := strings.Cut(line, noBreakSpace)
		isKey := strings.HasSuffix(before, ":") && !strings.Contains(before, ": ") && !strings.Contains(before, "#")
		if found && (isKey || before == "" || before == "-") {
			err.Line -= above
			err.Hint = "The line holds a no-break space, as pasted text often does"
			return
		}
	}
}
