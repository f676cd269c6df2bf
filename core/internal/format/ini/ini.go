// Package ini is the dialect for an INI file whose program is not known. It reads
// what configparser, oslo.config, systemd, MySQL, PHP, Samba and git have in
// common, and refuses or warns where they part.
package ini

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Dialect is INI.
var Dialect = keyvalue.Dialect{
	Name:    "ini",
	Files:   []string{"*.ini"},
	Grammar: keyvalue.Grammar{Marks: commentMarks, Brackets: headerEnd, Cut: cut, End: valueEnd, Continues: continues, Deeper: true},
	Key:     func(_, name string) keyvalue.Key { return keyvalue.Key{ID: name, Syntax: &plain} },
	Section: func(name string) keyvalue.Section { return keyvalue.Section{ID: name, First: name == "DEFAULT"} },
	Top:     "DEFAULT", Delimiter: " = ", True: "true", False: "false", Bare: true,
	Separator: separator, Reset: reset, Accept: accept, Vet: vet, Advise: advise,
	Oddities: []format.Oddity{
		{Pattern: `(?:^|\s)(\\)[ \t]*(?:\r\n|\r|\n|$)(?:[ \t]*[#;][^\r\n]*(?:\r\n|\r|\n|$))*[ \t]*(?:[\r\n]|$)`, What: "a last backslash with no line to continue; remove it"},
		{Pattern: `(?:^|[\r\n])[ \t]+(\[)`, What: "an indented header, which may continue the key above; move it to the margin"},
		{Pattern: `(?:^|[\r\n])\[[^\r\n]*\][ \t]*([^\s#;\]])`, What: "text after a section's header; give it a line of its own"},
		{Pattern: `!include.*\s*\n(?:[ \t]*[#;].*\s*\n)*[ \t]+(\S)`, What: "an indented line after !include; move it to the margin"},
	},
}

// INI has no quoting, so what cannot be written as it is must be refused.
var plain = keyvalue.Syntax{
	Read:   func(spelling string) (string, bool) { return spelling, true },
	Bare:   func(value string) (string, bool) { return value, true },
	Plain:  true,
	Limits: limits,
}

const limits = "outer spaces, control characters, a last backslash after a space, a comment after a number, " +
	"and lines that are blank, indented or start with # or ;"

// separator keeps the form that a list has. With none to go by, a whole list is
// joined with commas, and a directive adds lines.
func separator(_ keyvalue.Key, lines []*tree.Node, verb format.Verb) string {
	switch {
	case len(lines) == 1 && listsByLine(lines[0]):
		return "\n"
	case len(lines) > 1 || verb == format.EditList:
		return ""
	}
	return ","
}

// reset keeps an empty first line, which is systemd's way to start a list anew.
func reset(_ keyvalue.Key, lines []*tree.Node, verb format.Verb) *tree.Node {
	if lines[0].Kind == tree.String && lines[0].Text == "" && (verb == format.EditList || verb == format.Set && len(lines) > 1) {
		return lines[0]
	}
	return nil
}

// accept drops one last newline, and refuses more lines unless the file or the request shows that they are safe.
func accept(old *tree.Node, value string, options format.KeyOptions) (string, error) {
	value = strings.TrimSuffix(value, "\n")
	if strings.Contains(value, "\n") && !options.Multilines && !isIndented(old) && (old == nil || old.Text != value) {
		return "", errors.New("the value has several lines, and many programs would read the later ones as keys; " +
			"make it one line, or set ini_multilines if this file's reader takes indented lines")
	}
	return value, nil
}

// isIndented reports whether a value continues by indentation alone.
func isIndented(n *tree.Node) bool {
	return n != nil && strings.Contains(n.Text, "\n") && !slices.ContainsFunc(strings.Split(n.Text, "\n"), continues)
}

// listsByLine reports whether a value has one item a line: it starts below its
// key, or its lines are no wrapped list with commas.
func listsByLine(n *tree.Node) bool {
	return isIndented(n) && (n.Text[0] == '\n' || !strings.Contains(n.Text, ",\n"))
}
