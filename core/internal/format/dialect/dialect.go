// Package dialect holds how each program reads its file of keys and values, one
// file a program. This file, traits.go and quotes.go have what several of them share.
package dialect

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

const blanks = " \t"

// words returns the test for being one of these, which blanks part. The set is
// made on first use, so that a dialect costs nothing until then.
func words(list string) func(string) bool {
	set := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
	return func(word string) bool { return set()[word] }
}

// matches returns the test for a whole text. The pattern too is made on first use.
func matches(pattern func() string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern() + `)$`) })
	return func(text string) bool { return compiled().MatchString(text) }
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

// span returns how many of the first bytes of s are ASCII letters, digits or marks.
func span(s, marks string) int {
	for i := range len(s) {
		if !isLetter(s[i]) && !isDigit(s[i]) && strings.IndexByte(marks, s[i]) < 0 {
			return i
		}
	}
	return len(s)
}

// madeOf reports whether s holds only ASCII letters, digits and marks.
func madeOf(s, marks string) bool { return span(s, marks) == len(s) }

// upTo returns the offset of the first of these characters, or the length of s.
func upTo(s, characters string) int {
	if at := strings.IndexAny(s, characters); at >= 0 {
		return at
	}
	return len(s)
}

// oneLine returns s with one space for each run of blanks and line breaks.
func oneLine(s string) string {
	if !strings.ContainsAny(s, "\t\n") && !strings.Contains(s, "  ") {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }), " ")
}

// atEquals cuts a line that must be name = value.
func atEquals(line string) (kind scan.Kind, name, value int) {
	sign := strings.IndexByte(line, '=')
	if sign <= 0 {
		return scan.Unreadable, upTo(line, " \t:"), 0
	}
	return scan.Setting, text.Source(line).BackBlanks(sign), text.Source(line).SkipBlanks(sign + 1)
}

// atEqualsAfterWord is atEquals where a name has no blanks.
func atEqualsAfterWord(line string) (kind scan.Kind, name, value int) {
	kind, name, value = atEquals(line)
	if word := upTo(line, blanks); word < name || line[0] == '[' {
		return scan.Unreadable, word, 0
	}
	return kind, name, value
}

// afterName cuts a line whose name ends at an offset, where blanks, one of the signs or both follow.
func afterName(line string, name int, signs string) (kind scan.Kind, nameEnd, value int) {
	source := text.Source(line)
	value = source.SkipBlanks(name)
	if value < len(line) && strings.IndexByte(signs, line[value]) >= 0 {
		value = source.SkipBlanks(value + 1)
	}
	if name == 0 || value == name && name < len(line) {
		return scan.Unreadable, name, 0
	}
	return scan.Setting, name, value
}

// endBefore returns where a value ends that runs up to an offset, less blanks.
func endBefore(source text.Source, start, at int) int { return max(start, source.BackBlanks(at)) }

func firstBracket(line string) int { return strings.IndexByte(line, ']') }

// endsInEscape reports whether a line ends in a backslash that no other one escapes.
func endsInEscape(line string) bool { return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 }

// warnOfBreaksBesideCR is for a program that keeps the CR of each line end inside quotes.
func warnOfBreaksBesideCR(r *statement.Review, edit statement.Edit) error {
	hasBreak := func(line *tree.Node) bool { return strings.Contains(line.Text, "\n") }
	if slices.ContainsFunc(edit.New, hasBreak) && strings.HasPrefix(r.Newline(), "\r") {
		r.Warn(edit, "the lines of this file end in CR, which some readers keep in a value of several lines; convert them to LF")
	}
	return nil
}

func isYesOrNo(line *tree.Node) bool { return line.Text == "yes" || line.Text == "no" }

var isFalse = words("0 no off false")

func isOff(line *tree.Node) bool { return isFalse(strings.ToLower(line.Text)) }

// adviseOnBoolean is for keys that take any text, so that the word for false turns nothing off.
func adviseOnBoolean(takesText func(id string) bool) func(*statement.Review, statement.Edit) error {
	return func(r *statement.Review, edit statement.Edit) error {
		if edit.Given.Is(tree.Bool) && len(edit.New) > 0 && takesText(edit.Key.ID) {
			r.Advise(edit, "this key takes no boolean, and its program reads the word as a name; give a string, or use $delete")
		}
		return nil
	}
}

// warnOfOtherSeparator is for OpenSSL's lists of ciphers, whose items may stand between colons, commas or spaces.
func warnOfOtherSeparator(isCipherList func(id string) bool) func(*statement.Review, statement.Edit) error {
	return func(r *statement.Review, edit statement.Edit) error {
		if len(edit.Removed) == 0 || len(edit.New) == 0 || edit.Separator != "" || !isCipherList(edit.Key.ID) {
			return nil
		}
		const separators = ":, "
		removed, left := statement.TextsOf(edit.Removed), edit.New[len(edit.New)-1].Text
		items := strings.FieldsFunc(left, func(c rune) bool { return strings.ContainsRune(separators, c) })
		if !slices.ContainsFunc(items, func(item string) bool { return removed[item] }) {
			return nil
		}
		for separator := range strings.SplitSeq(separators, "") {
			if separator != edit.Key.Separator && strings.Contains(left, separator) {
				r.Warn(edit, "an item to remove stays, since the ciphers here have another separator; add $separator: %q", separator)
				break
			}
		}
		return nil
	}
}

// refuseLoneCR is for a program that ends a line only at LF.
func refuseLoneCR(r *statement.Review, _ statement.Edit) error {
	if r.Newline() == "\r" {
		return fault.OnLine(1, "the lines of this file end in CR alone, so to its program they are one; convert them to LF")
	}
	return nil
}

// These defeat an edit where a value may span lines.
var (
	loneCR        = format.Oddity{Pattern: `(\r)(?:[^\n]|$)`, What: "a line end of CR alone; convert it to LF"}
	lastBackslash = format.Oddity{Pattern: `(\\)(?:\r?\n?$|\r?\n[ \t]*[\r\n#])`, What: "a last backslash with no line to continue; remove it"}
)

// foldedBlock is a section whose name ignores case, and whose repeats are one.
func foldedBlock(name string) statement.Block {
	return statement.Block{ID: strings.ToLower(name), Repeats: statement.Joined}
}
