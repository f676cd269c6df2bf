package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
)

// Postfix is main.cf.
var Postfix = keyvalue.Dialect{
	Name:    "postfix",
	Files:   []string{"postfix/main.cf"},
	Grammar: keyvalue.Grammar{Marks: "#", Cut: atEqualsAfterWord, Deeper: true},
	Key: func(_, name string) keyvalue.Key {
		key := keyvalue.Key{ID: name, Repeats: format.LastWins, Syntax: &postfixValue, Separator: ",", OrBlanks: true}
		if name == "mailbox_command" || strings.HasSuffix(name, "_expansion_filter") {
			key.Syntax = &postfixUnexpanded
		}
		return key
	},
	Top: format.Preamble, Delimiter: " = ", True: "yes", False: "no",
	Advise: keyvalue.WarnOfSimilar,
}

// Written as text, a $myhostname would pass for a name and lose mail. So a dollar sign is refused, not doubled.
var postfixValue = keyvalue.Syntax{
	Read: func(spelling string) (string, bool) {
		return strings.TrimSpace(oneLine(spelling)), !strings.Contains(spelling, "$")
	},
	Bare:   singleSpaced("$"),
	Limits: "line breaks, tabs, outer or doubled spaces, and $; in {$raw: TEXT}, $name expands and $$ is a dollar sign",
}

var postfixUnexpanded = keyvalue.Syntax{
	Read:   func(spelling string) (string, bool) { return strings.TrimSpace(oneLine(spelling)), true },
	Bare:   singleSpaced(""),
	Limits: "line breaks, tabs, and outer or doubled spaces",
}
