package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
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
	Advise: advisePostfix,
}

// advisePostfix guards against indented keys at the top of the file. Any later line that is indented continues a value.
func advisePostfix(r *keyvalue.Review, edit format.KeyEdit) error {
	if len(edit.New) == 0 {
		return nil
	}
	var lines []*keyvalue.Line
	for _, old := range edit.Old {
		lines = append(lines, r.Line(old))
	}
	if len(edit.Old) == 0 {
		lines = append(lines, r.Neighbour(edit))
	}
	for _, line := range lines {
		if line != nil && r.IsIndented(line) {
			return fault.OnLine(r.Number(line), "Postfix skips a key that is indented; move it to the start of its line")
		}
	}
	return keyvalue.WarnOfSimilar(r, edit)
}

// Written as text, a $myhostname would pass for a name and lose mail. So a dollar sign is refused, not doubled.
var postfixValue = keyvalue.Syntax{
	Read: func(spelling string) (string, bool) {
		return strings.Trim(oneLine(spelling), " "), !strings.Contains(spelling, "$")
	},
	Bare:   singleSpaced("$"),
	Limits: "line breaks, tabs, outer or doubled spaces, and $; in {$raw: TEXT}, $name expands and $$ is a dollar sign",
}

var postfixUnexpanded = keyvalue.Syntax{
	Read:   func(spelling string) (string, bool) { return strings.Trim(oneLine(spelling), " "), true },
	Bare:   singleSpaced(""),
	Limits: "line breaks, tabs, and outer or doubled spaces",
}
