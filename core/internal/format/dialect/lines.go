package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Lines is a plain list, with an item a line.
var Lines = statement.Dialect{
	Name: "lines",
	Files: []string{
		"etc/shells", "cron.allow", "cron.deny", "at.allow", "at.deny", "etc/modules", "modules-load.d/*.conf", "audit/rules.d/*.rules", ".gitignore",
	},
	Grammar: scan.Rows{Marks: "#", Cut: func(line string) []text.Span { return []text.Span{{End: len(line)}} }},
	Rules: statement.Rules{
		Table: &table{Columns: []string{"line"}, Name: statement.NamedBy("line"), Bare: true, Mend: warnOfCRInNames},
		Keys:  cellsOf(traits{{Trait: written(&wholeLine, ""), Keys: "line"}}),
		// A newline harms no such file, and some of their programs need it.
		NeedsLastNewline: true,
		SkipsUnended:     listsUsers,
	},
}

// listsUsers reports a file such as cron.allow, whose lines are compared byte for byte.
func listsUsers(file string) bool {
	return strings.HasSuffix(file, ".allow") || strings.HasSuffix(file, ".deny")
}

func warnOfCRInNames(rows *statement.Rows) error {
	if listsUsers(rows.Filename()) && strings.Contains(rows.Source(), "\r") {
		rows.Warn(statement.CRWarning)
	}
	return nil
}

var wholeLine = statement.Syntax{
	Read:   literally,
	Bare:   provided(trimmed(""), func(value string) bool { return upTo(value, "#") > 0 }),
	Limits: "line breaks, outer spaces and a first #, and give a line that is not empty",
}
