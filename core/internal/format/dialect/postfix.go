package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
)

// Postfix is main.cf.
var Postfix = statement.Dialect{
	Name:    "postfix",
	Files:   []string{"postfix/main.cf"},
	Grammar: scan.Lines{Marks: "#", Cut: atEqualsAfterWord, Continuation: scan.Continuation{Deeper: true}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &postfixValue, Separator: ",", OrBlanks: true, True: "yes", False: "no"},
			Facts: &facts{Traits: traits{{Trait: written(&postfixUnexpanded, ","), Keys: "mailbox_command *_expansion_filter"}}},
		},
		Checks: checks{refuseIndentedKey, statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " = "},
}

// refuseIndentedKey guards the top of the file. Any later line that is indented continues a value.
func refuseIndentedKey(r *statement.Review, edit statement.Edit) error {
	if len(edit.New) == 0 {
		return nil
	}
	var settings []*scan.Statement
	for _, old := range edit.Old {
		settings = append(settings, r.Setting(old))
	}
	if len(edit.Old) == 0 {
		settings = append(settings, r.Neighbour(edit))
	}
	for _, s := range settings {
		if s != nil && r.Source().Indent(s.Start) != "" {
			return fault.OnLine(r.LineAt(s.Start), "Postfix skips a key that is indented; move it to the start of its line")
		}
	}
	return nil
}

// Written as text, a $myhostname would pass for a name and lose mail. So a dollar sign is refused, not doubled.
var postfixValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		return strings.Trim(oneLine(spelling), " "), !strings.Contains(spelling, "$")
	},
	Bare:   singleSpaced("$"),
	Limits: "line breaks, tabs, outer or doubled spaces, and $; in {$raw: TEXT}, $name expands and $$ is a dollar sign",
}

var postfixUnexpanded = statement.Syntax{
	Read:   func(spelling string) (string, bool) { return strings.Trim(oneLine(spelling), " "), true },
	Bare:   singleSpaced(""),
	Limits: "line breaks, tabs, and outer or doubled spaces",
}
