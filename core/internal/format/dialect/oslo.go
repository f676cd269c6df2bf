package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Oslo is the file of an OpenStack service, as oslo.config reads it.
var Oslo = statement.Dialect{
	Name: "oslo",
	Oddities: []format.Oddity{
		{Pattern: `(?:^|\][^\r\n]*[\r\n])(?:[\r\n]|[#;][^\r\n]*)*[ \t]+(\S)`, What: "an indented line with no value above it to continue; remove its indentation"},
	},
	Grammar: scan.Lines{
		Marks: "#;", Brackets: func(line string) int { return strings.LastIndexByte(line, ']') }, Cut: cutOslo,
		Continuation: scan.Continuation{Deeper: true},
	},
	Rules: statement.Rules{
		// Only the service knows which of its options may repeat. The others take the last line.
		Keys: statement.Keys{Fold: strings.TrimSpace, Usual: key{Syntax: &osloValue, Separator: ",", True: "true", False: "false"}},
		Block: func(name string) statement.Block {
			if name == "DEFAULT" {
				return statement.Block{ID: name, Repeats: statement.Joined, First: true}
			}
			return foldedBlock(name)
		},
		Home:   "DEFAULT",
		Checks: checks{refuseIndentedKey, refuseIndentedComment, statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " = "},
}

func cutOslo(line string) (kind scan.Kind, name, value int) {
	sign := upTo(line, "=:")
	if sign == 0 || sign == len(line) {
		return scan.Unreadable, upTo(line, blanks), 0
	}
	return scan.Setting, text.Source(line).BackBlanks(sign), text.Source(line).SkipBlanks(sign + 1)
}

// refuseIndentedComment is for a comment below a value, which oslo.config reads as more of that value.
func refuseIndentedComment(r *statement.Review, edit statement.Edit) error {
	source := r.Source()
	for _, old := range edit.Old {
		s := r.Setting(old)
		if s == nil {
			continue
		}
		line := source.NextLine(s.End)
		if start := source.SkipBlanks(line); start > line && source.IsComment(start, "#;") {
			return fault.OnLine(r.LineAt(start), "the program reads this indented comment as more of the value above it; move it to the start of its line")
		}
	}
	return nil
}

// $name stands for another option, and $$ for a dollar sign.
var osloValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		first, _, _ := strings.Cut(spelling, "\n")
		value := spelling
		if isInQuotes(first) { // a lone quote is no text
			value = first[1:max(len(first)-1, 1)] + spelling[len(first):]
		}
		value = strings.ReplaceAll(value, `\$`, "$$")
		for _, rest := range strings.Split(strings.ReplaceAll(value, "$$", " "), "$")[1:] {
			if next := text.Source(rest).At(0); next == '{' || next == '_' || isLetter(next) {
				return "", false
			}
		}
		return strings.ReplaceAll(value, "$$", "$"), true
	},
	Bare: func(value string) (string, bool) {
		escaped, fits := osloDollars(value)
		for i, line := range strings.Split(value, "\n") {
			fits = fits && statement.FitsLine(line) && (i == 0 && !isInQuotes(line) || i > 0 && upTo(line, "#;") > 0)
		}
		return escaped, fits
	},
	Double: osloQuoted, Single: osloQuoted,
	Limits: "CR, a backslash before $, and in a value of several lines, outer spaces and lines that are blank or start with # or ;",
}

func osloDollars(value string) (string, bool) {
	return strings.ReplaceAll(value, "$", "$$"), !strings.Contains(value, `\$`)
}

func osloQuoted(value string) (string, bool) {
	escaped, fits := osloDollars(value)
	return escaped, fits && !strings.Contains(value, "\n")
}
