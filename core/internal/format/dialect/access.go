package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Access is access.conf, as pam_access reads it. The first row that matches decides.
var Access = statement.Dialect{
	Name:    "access",
	Files:   []string{"security/access.conf", "security/access.d/*.conf"},
	Grammar: scan.Rows{Marks: "#", Cut: cutAccess, NoIndent: true},
	Rules: statement.Rules{
		Table: &table{
			Columns: []string{"permission", "users", "origins"},
			Name:    statement.NamedBy("users", "origins"), Repeats: statement.FirstWins, Needs: statement.NamedBy("permission", "users", "origins"),
			GoesAbove: isCoveredInAccess, Mend: warnOfCovered(isCoveredInAccess), Vet: longestRow(8190),
		},
		Keys: cellsOf(traits{
			{Trait: written(oneOf("+ -"), ""), Keys: "permission"},
			{Trait: listOf(accessItem(":"), " ", accessWords), Keys: "users"},
			{Trait: listOf(accessItem(""), " ", accessWords), Keys: "origins"},
		}),
		NeedsLastNewline: true,
	},
	Layout: statement.Layout{Delimiter: ":"},
}

// cutAccess cuts at the first two colons. What looks like a comment after them is more origins.
func cutAccess(line string) (columns []text.Span) {
	start := 0
	for _, field := range strings.SplitN(line, ":", 3) {
		source := text.Source(line[:start+len(field)])
		column := text.Span{Start: source.SkipBlanks(start), End: source.BackBlanks(len(source))}
		if column.Start >= column.End {
			return nil
		}
		columns, start = append(columns, column), len(source)+1
	}
	if len(columns) < 3 || line[0] != '+' && line[0] != '-' {
		return nil
	}
	return columns
}

func accessWords(list string) []text.Span {
	return fieldsBy(list, blanks+",", func(_ string, at int) int { return at })
}

func accessItem(barred string) *statement.Syntax {
	return &statement.Syntax{
		Read: literally, Bare: notEmpty(trimmed(" \t\v\f," + barred)), Fold: strings.ToLower,
		Limits: "line breaks, blanks, commas and, among users, colons; give several names as a list",
	}
}

// isCoveredInAccess reports whether another row matches every login that a row does.
func isCoveredInAccess(r, other row) bool {
	return namesCover(other.Items("users"), r.Items("users")) && namesCover(other.Items("origins"), r.Items("origins"))
}

// namesCover reports whether a list matches whatever another one does, as far as their words can tell.
func namesCover(list, other []string) bool {
	names, exceptions := cutAtExcept(list)
	otherNames, _ := cutAtExcept(other)
	for _, name := range otherNames {
		isNamed := slices.ContainsFunc(names, func(held string) bool { return held == name || held == "all" || holdsNetwork(held, name) })
		if !isNamed || slices.Contains(exceptions, name) || name == "all" && exceptions != nil {
			return false
		}
	}
	return true
}

func cutAtExcept(list []string) (names, exceptions []string) {
	before, after, _ := strings.Cut(strings.ToLower(strings.Join(list, " ")), " except ")
	if after != "" {
		exceptions = strings.Fields(after)
	}
	return strings.Fields(before), exceptions
}
