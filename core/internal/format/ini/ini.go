// Package ini is the dialect for an INI file whose program is not known. It reads
// what configparser, oslo.config, systemd, MySQL, PHP, Samba and git have in
// common, and refuses or warns where they part.
package ini

import (
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Dialect is INI.
var Dialect = statement.Dialect{
	Name:  "ini",
	Files: []string{"*.ini"},
	Grammar: scan.Lines{
		Marks: commentMarks, Brackets: headerEnd, Cut: cut, End: valueEnd, Continuation: scan.Continuation{Continues: continues, Deeper: true},
		Language: "INI", // with no one program to go by, a broken header could mean anything
	},
	Rules: statement.Rules{
		Keys:  statement.Keys{Usual: statement.Key{Syntax: &unquoted, MayBeBare: true, Reset: emptyFirstLine, Values: newValues}},
		Block: func(name string) statement.Block { return statement.Block{ID: name, First: name == "DEFAULT"} },
		Home:  "DEFAULT", NoSyntax: true, Vet: vet,
		Checks: []func(*statement.Review, statement.Edit) error{checkOtherReaders},
	},
	Layout: statement.Layout{Delimiter: " = "},
	Oddities: []format.Oddity{
		{Pattern: `(?:^|\s)(\\)[ \t]*(?:\r\n|\r|\n|$)(?:[ \t]*[#;][^\r\n]*(?:\r\n|\r|\n|$))*[ \t]*(?:[\r\n]|$)`, What: "a last backslash with no line to continue; remove it"},
		{Pattern: `(?:^|[\r\n])[ \t]+(\[)`, What: "an indented header, which may continue the key above; move it to the margin"},
		{Pattern: `(?:^|[\r\n])\[[^\r\n]*\][ \t]*([^\s#;\]])`, What: "text after a section's header; give it a line of its own"},
		{Pattern: `!include.*\s*\n(?:[ \t]*[#;].*\s*\n)*[ \t]+(\S)`, What: "an indented line after !include; move it to the margin"},
	},
}

// INI has no quoting, so what cannot be written as it is must be refused.
var unquoted = statement.Syntax{
	Read:   func(spelling string) (string, bool) { return spelling, true },
	Bare:   func(value string) (string, bool) { return value, true },
	Limits: limits,
}

const limits = "outer spaces, control characters, a last backslash after a space, a comment after a number, " +
	"and lines that are blank, indented or start with # or ;"

// emptyFirstLine keeps systemd's way to start a list anew.
func emptyFirstLine(lines []*tree.Node, verb format.Verb) *tree.Node {
	if statement.IsEmpty(lines[0]) && (verb == format.EditList || verb == format.Set && len(lines) > 1) {
		return lines[0]
	}
	return nil
}
