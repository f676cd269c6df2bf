package dialect

import (
	"slices"
	"strconv"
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
			GoesAbove: accessMatch.isCovered, Mend: accessMatch.warnOfUnreached,
		},
		Keys: cellsOf(traits{
			{Trait: written(oneOf("+ -"), ""), Keys: "permission"},
			{Trait: listOf(accessItem(":"), " ", accessWords), Keys: "users"},
			{Trait: listOf(accessItem(""), " ", accessWords), Keys: "origins"},
		}),
		NeedsLastNewline: true, KeepsMark: true, Vet: longestLine(8190),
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

func accessWords(list string) []text.Span { return fieldsBy(list, blanks+",", noGroup) }

func accessItem(barred string) *statement.Syntax {
	return &statement.Syntax{
		Read: literally, Bare: notEmpty(trimmed(" \t\v\f," + barred)), Fold: strings.ToLower,
		Limits: "line breaks, blanks, commas and, among users, colons; give several names as a list",
	}
}

var accessMatch = firstMatch{
	criteria: []criterion{accessList("users", func(name, other string) bool { return name == other }), accessList("origins", holdsOrigin)},
	decision: []string{"permission"},
}

// accessList returns the criterion of a column, whose parts are each a name with the row's exceptions.
func accessList(column string, holdsName func(name, other string) bool) criterion {
	holds := func(name, other string) bool { return name == "all" || holdsName(name, other) }
	anyHolds := func(names []string, other string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return holds(name, other) })
	}
	return criterion{
		parts: func(r row) (parts []string) {
			names, exceptions := cutAtExcept(r.Items(column))
			for _, name := range names {
				if !anyHolds(exceptions, name) || slices.Contains(exceptions, "except") {
					parts = append(parts, strings.Join(append([]string{name}, exceptions...), " "))
				}
			}
			return parts
		},
		holds: func(r row, part string) bool {
			names, exceptions := cutAtExcept(r.Items(column))
			name, leftOut, _ := strings.Cut(part, " ")
			takesSome := func(exception string) bool {
				return (holds(exception, name) || holds(name, exception)) && !anyHolds(strings.Fields(leftOut), exception)
			}
			return anyHolds(names, name) && !slices.ContainsFunc(exceptions, takesSome)
		},
	}
}

func cutAtExcept(list []string) (names, exceptions []string) {
	before, after, _ := strings.Cut(strings.ToLower(strings.Join(list, " ")), " except ")
	return strings.Fields(before), strings.Fields(after)
}

// holdsOrigin knows the usual names of what is LOCAL, which is any login with no remote host.
func holdsOrigin(origin, other string) bool {
	isLocal := slices.ContainsFunc([]string{"tty", "pts/", "console", "cron", ":0"}, func(start string) bool { return strings.HasPrefix(other, start) })
	return origin == "local" && isLocal && !strings.Contains(other, ".") || holdsHost(asNetwork(origin), asNetwork(other))
}

// asNetwork returns the CIDR form of an origin such as 192.0.2. or 192.0.2.0/255.255.255.0, and any other as it is.
func asNetwork(origin string) string {
	if dots := strings.Count(origin, "."); strings.HasSuffix(origin, ".") && dots < 4 && isDigit(origin[0]) {
		return origin + strings.Repeat("0.", 3-dots) + "0/" + strconv.Itoa(8*dots)
	}
	if address, mask, _ := strings.Cut(origin, "/"); isAddress(mask) {
		return usualNetwork(address + " " + mask)
	}
	return origin
}
