package statement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// warnOfWords catches a $remove that is after one word of a line, where the items are whole lines.
func warnOfWords(r *Review, edit Edit) error {
	if len(edit.Removed) == 0 || edit.Separator+edit.Key.Separator != "" || edit.Key.Repeats == Unknown {
		return nil
	}
	removed := TextsOf(edit.Removed)
	for _, line := range edit.New {
		if slices.ContainsFunc(strings.Fields(line.Text), func(word string) bool { return removed[word] }) {
			r.Warn(edit, `$remove takes whole lines of this key, and an item is only a word of one; add $separator: " " to remove words`)
			break
		}
	}
	return nil
}

// warnOfDecimalMode is for a mode that has been a number on its way here.
func warnOfDecimalMode(r *Review, edit Edit) error {
	if given := edit.Given; edit.Key.Octal && given.Is(tree.Int) && (len(given.Text) > 1 || given.Text > "7") {
		r.Advise(edit, `this key takes an octal mode, and YAML makes the number 23 of 0027; give it as a string, such as "0027"`)
	}
	return nil
}

// lacksLastNewline reports whether the text needs one for its program to read it whole.
func (d *document) lacksLastNewline() bool {
	return d.Rules.NeedsLastNewline && d.source != "" && !text.IsBreak(d.source[len(d.source)-1])
}

// warnOfRevivedLine is for a last line that the program skipped for want of a newline, and that no layer named.
func (r *Review) warnOfRevivedLine() {
	if !r.doc.lacksLastNewline() {
		return
	}
	start := r.doc.source.LineStart(len(r.doc.source))
	isNamed := func(edit Edit) bool {
		return slices.ContainsFunc(edit.Old, func(line *tree.Node) bool { s := r.Setting(line); return s != nil && s.End > start })
	}
	if !r.doc.source.EndsLine(start) && !r.doc.source.IsComment(start, r.doc.Marks) && !slices.ContainsFunc(r.view.edits, isNamed) {
		r.warnings = append(r.warnings, format.Warning{Advisory: true, Text: fmt.Sprintf(
			"line %d had no newline, so its program did not read it; it now has one, so remove that line if it should not count", r.LineAt(start))})
	}
}
