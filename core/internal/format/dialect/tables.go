package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

// What several tables share.

type (
	table = statement.Table
	row   = statement.Row
)

// cellsOf returns the rules for the columns of a table. Those that no fact names are one plain word.
func cellsOf(known traits) statement.Keys {
	return statement.Keys{Usual: key{Repeats: statement.LastWins, Syntax: &plainWord, True: "true", False: "false"}, Facts: &facts{Traits: known}}
}

var plainWord = statement.Syntax{Read: literally, Bare: notEmpty(trimmed(" \t\v\f#")), Limits: "line breaks, blanks and #, and give a value that is not empty"}

// fields returns where the words of a line stand, which blanks part.
func fields(line string) []text.Span { return fieldsBy(line, blanks, noGroup) }

func noGroup(_ string, at int) int { return at }

// fieldsBy returns the words between some marks. Group returns the end of what opens at an offset and holds such marks, or that offset.
func fieldsBy(line, marks string, group func(line string, at int) int) (spans []text.Span) {
	for at := 0; at < len(line); at++ {
		start := at
		for at < len(line) && strings.IndexByte(marks, line[at]) < 0 {
			at = min(group(line, at)+1, len(line))
		}
		if at > start {
			spans = append(spans, text.Span{Start: start, End: at})
		}
	}
	return spans
}

// inQuotes is a group for [fieldsBy]. A quote that is left open runs to the end.
func inQuotes(hasEscapes bool) func(string, int) int {
	return func(line string, at int) int {
		if line[at] != '"' {
			return at
		}
		if end := separated.ClosingQuote(line, at, hasEscapes); end >= 0 {
			return end
		}
		return len(line)
	}
}

// inBrackets is a group for [fieldsBy]. The bracket must open its word.
func inBrackets(line string, at int) int {
	if line[at] != '[' || at > 0 && !text.IsBlank(line[at-1]) {
		return at
	}
	for ; at < len(line) && line[at] != ']'; at++ {
		if strings.HasPrefix(line[at:], `\]`) {
			at++
		}
	}
	return at
}

// together returns the span of some words, which is empty for none.
func together(words []text.Span) text.Span {
	if len(words) == 0 {
		return text.Span{}
	}
	return text.Span{Start: words[0].Start, End: words[len(words)-1].End}
}

// padded returns this many columns, of which the last may be left out.
func padded(columns []text.Span, count int) []text.Span {
	return append(columns, make([]text.Span, count-len(columns))...)
}

func sliceOf(line string, span text.Span) string { return line[span.Start:span.End] }

// oneOf returns the syntax of a column that takes only some words, in any letter case.
func oneOf(choices string) *statement.Syntax {
	isChoice := words(choices)
	return &statement.Syntax{
		Read:      func(spelling string) (string, bool) { return strings.ToLower(spelling), true },
		Bare:      func(value string) (string, bool) { return value, isChoice(value) },
		Normalize: strings.ToLower, Limits: "all but one of " + strings.Join(strings.Fields(choices), ", "),
	}
}

// listOf returns the syntax of a column that is a list, given where its items stand and how each is spelt.
func listOf(item *statement.Syntax, separator string, cut func(string) []text.Span) statement.Trait {
	return listIn(&statement.Syntax{
		// Lists that differ only in their spacing or quotes are the same.
		Read: func(spelling string) (string, bool) {
			var items []string
			for _, span := range cut(spelling) {
				value, literal := item.Read(sliceOf(spelling, span))
				if !literal {
					return "", false
				}
				if _, isPlain := item.Bare(value); !isPlain || strings.Contains(value, separator) {
					value = sliceOf(spelling, span)
				}
				items = append(items, value)
			}
			return strings.Join(items, separator), true
		},
		Item: item, Words: cut, Fold: item.Fold, Limits: item.Limits,
	}, separator)
}

func defaultsTo(text string) statement.Trait {
	return func(k key) key {
		k.Default = func(row) string { return text }
		return k
	}
}

// after gives a column a gap of its own.
func after(gap string) statement.Trait {
	return func(k key) key {
		k.Before = gap
		return k
	}
}

// warnOfTool warns where a file says that one of some tools writes it.
func warnOfTool(source string, warn func(string, ...any), tools ...string) {
	for line := range strings.Lines(source) {
		for _, tool := range tools {
			if line[0] == '#' && strings.Contains(line, tool) {
				warn("%s writes this file, and may undo the edit; make the change through that tool", tool)
				return
			}
		}
	}
}
