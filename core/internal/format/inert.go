package format

import (
	"iter"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/text"
)

// commentMarks open a comment in one format or another.
const commentMarks = "#;!/"

// inertOn returns the comments and includes of some lines.
func inertOn(doc Document, lines text.Spans) []Inert {
	return slices.DeleteFunc(doc.Inert(lines), func(inert Inert) bool { return !lines.Touch(inert.Span) })
}

// verifyInert compares the comments and includes of the edited lines. One may go
// only with the value around it, and come only from text that is to be commented out.
// They are counted by their words, since two that move to one line become one.
func (e *edit) verifyInert(had, has []Inert, commentedOut, optional text.Spans) error {
	unclaimed := map[string]int{}
	for _, inert := range has {
		if e.isVerbatim(inert.Document, inert.Path) {
			continue
		}
		for word := range wordsOf(e.result.Slice(inert.Span)) {
			unclaimed[unmarked(word)]++
		}
	}
	claim := func(span text.Span) (found bool) {
		found = true
		for word := range wordsOf(e.source.Slice(span)) {
			unclaimed[unmarked(word)]--
			found = found && unclaimed[unmarked(word)] >= 0
		}
		return found
	}
	newMarks := len(commentedOut)+len(optional) > 0
	if newMarks {
		unclaimed[""] = len(e.result) // however many
	}
	for _, span := range commentedOut {
		if !claim(span) {
			return e.bugAt(span.Start, "lose this entry, which was to be commented out")
		}
	}
	for _, inert := range had {
		if !e.of(inert.Document, inert.Path).keepsComments() {
			optional = append(optional, inert.Span)
		} else if !claim(inert.Span) {
			return e.bugAt(inert.Start, "lose this comment or include")
		}
	}
	for _, span := range optional {
		claim(span)
	}
	// A document may take a comment amid the lines of a value for a part of that value.
	for _, span := range e.replaced {
		if mark := strings.IndexAny(e.source.Slice(span), "#;"); mark >= 0 {
			claim(text.Span{Start: span.Start + mark, End: span.End})
		}
	}
	for word, count := range unclaimed {
		if count > 0 && (word != "" || !newMarks) {
			return bug("hold a comment that was not asked for")
		}
	}
	return nil
}

// wordsOf parts tags and leaves out the marks that enclose a comment, since those need no blank beside them.
func wordsOf(s string) iter.Seq[string] {
	s = strings.ReplaceAll(strings.ReplaceAll(s, "<!--", " "), "-->", " ")
	return strings.FieldsSeq(strings.ReplaceAll(s, "><", "> <"))
}

// unmarked returns a word as it reads both in a comment and outside one.
func unmarked(word string) string { return strings.Trim(word, commentMarks+",") }
