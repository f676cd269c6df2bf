package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// Auditd is auditd.conf. Its words are parted by spaces, and the = is one of them.
var Auditd = statement.Dialect{
	Name:  "auditd",
	Files: []string{"auditd.conf"},
	Grammar: scan.Lines{Marks: "#", Cut: func(line string) (scan.Kind, int, int) {
		kind, name, value := atEqualsAfterWord(line)
		if kind == scan.Setting && (line[name] != ' ' || line[value-1] != ' ') {
			kind = scan.Unreadable
		}
		return kind, name, value
	}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: strings.ToLower, Usual: key{Repeats: statement.LastWins, Syntax: &auditdWord, True: "yes", False: "no"},
			Facts: &facts{Traits: traits{{Trait: written(&auditdAction, ""), Keys: "*_action"}}},
		},
		NeedsLastNewline: true, KeepsCR: true,
		Vet:    longestLine(158),
		Stops:  func(kind scan.Kind, _ string) bool { return kind == scan.Unreadable },
		Checks: checks{statement.RefuseBelowStop},
	},
	Layout: statement.Layout{Delimiter: " = "},
}

var auditdWord = statement.Syntax{
	Read: auditdAction.Read, Bare: notEmpty(singleSpaced(" ")), Limits: "line breaks, tabs and spaces, and give a value that is not empty",
}

// An action such as exec takes a second word. A third is an error.
var auditdAction = statement.Syntax{
	Read:   asOneLine,
	Bare:   provided(notEmpty(singleSpaced("")), func(value string) bool { return strings.Count(value, " ") < 2 }),
	Limits: "line breaks, tabs, and spaces other than one between two words, and give a value that is not empty",
}
