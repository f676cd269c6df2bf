package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/separated"
	"github.com/inlay-config/inlay/core/internal/text"
)

// literally reads a value that has no syntax.
func literally(spelling string) (string, bool) { return spelling, true }

// asOneLine reads a value in which a run of blanks is one space.
func asOneLine(spelling string) (string, bool) { return oneLine(spelling), true }

// trimmed writes a value as it is if it is one line, with no outer spaces and none of these characters.
func trimmed(characters string) statement.Escape {
	return func(value string) (string, bool) {
		return value, value == strings.TrimSpace(value) && !strings.ContainsAny(value, "\n"+characters)
	}
}

// onlyOf writes a value as it is if it holds only ASCII letters, digits and marks.
func onlyOf(marks string) statement.Escape {
	return func(value string) (string, bool) { return value, madeOf(value, marks) }
}

// without writes a value as it is if it holds none of these characters.
func without(characters string) statement.Escape {
	return func(value string) (string, bool) { return value, !strings.ContainsAny(value, characters) }
}

// escape writes each of the characters as a backslash and the letter at its place.
func escape(value, characters, letters string) string {
	var out strings.Builder
	for i := range len(value) {
		if at := strings.IndexByte(characters, value[i]); at >= 0 {
			out.WriteByte('\\')
			out.WriteByte(letters[at])
		} else {
			out.WriteByte(value[i])
		}
	}
	return out.String()
}

// escaping is escape for quotes that can hold any value.
func escaping(characters, letters string) statement.Escape {
	return func(value string) (string, bool) { return escape(value, characters, letters), true }
}

// unescape reads a backslash and each of the letters as the character at its place. Other backslashes stay.
func unescape(s, letters, characters string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) {
			if at := strings.IndexByte(letters, s[i+1]); at >= 0 {
				c, i = characters[at], i+1
			}
		}
		out.WriteByte(c)
	}
	return out.String()
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// isInQuotes reports whether s starts and ends with the same quote. It holds for a lone one too.
func isInQuotes(s string) bool { return s != "" && s[0] == s[len(s)-1] && isQuote(s[0]) }

// withoutOuterQuotes is for a program that drops them, whatever stands between.
func withoutOuterQuotes(s string) string {
	if len(s) > 1 && isInQuotes(s) {
		return s[1 : len(s)-1]
	}
	return s
}

// unquoted returns what stands inside the quotes if s is one quoted string.
func unquoted(s string, quote byte, escapes bool) (string, bool) {
	if len(s) < 2 || s[0] != quote || separated.ClosingQuote(s, 0, escapes) != len(s)-1 {
		return s, false
	}
	return s[1 : len(s)-1], true
}

// endOutsideQuotes returns where a value ends: at the first of the marks that no
// quotes hold, or with its line. It is -1 for a quote that the line leaves open.
func endOutsideQuotes(source text.Source, start int, marks, quotes string) int {
	line := string(source[:source.LineEnd(start)])
	at := start
	for ; at < len(line) && strings.IndexByte(marks, line[at]) < 0; at++ {
		if strings.IndexByte(quotes, line[at]) < 0 {
			continue
		}
		if at = separated.ClosingQuote(line, at, true); at < 0 {
			return -1
		}
	}
	return endBefore(source, start, at)
}

// endOfJoinedLines is endOutsideQuotes where a backslash takes the next character, even a line end,
// and only double quotes may hide a comment. It is -1 for a last backslash too.
func endOfJoinedLines(source text.Source, start int, hasQuotes bool, opensComment func(at int) bool) int {
	at, quoted := start, false
	for ; at < len(source) && !text.IsBreak(source[at]) && (quoted || !opensComment(at)); at++ {
		switch {
		case source[at] == '"' && hasQuotes:
			quoted = !quoted
		case source.HasAt(at, "\\\r\n"):
			at += 2
		case source[at] == '\\':
			at++
		}
	}
	if quoted || at > len(source) || at == len(source) && text.IsBreak(source.At(at-1)) {
		return -1
	}
	return endBefore(source, start, at)
}

// singleSpaced is trimmed for a program that reads a run of blanks as one space.
func singleSpaced(characters string) statement.Escape {
	return provided(trimmed("\t\v\f"+characters), func(value string) bool { return !strings.Contains(value, "  ") })
}

func notEmpty(write statement.Escape) statement.Escape {
	return provided(write, func(value string) bool { return value != "" })
}

// provided narrows a way to write to the values that also pass a test.
func provided(write statement.Escape, test func(value string) bool) statement.Escape {
	return func(value string) (string, bool) {
		escaped, fits := write(value)
		return escaped, fits && test(value)
	}
}
