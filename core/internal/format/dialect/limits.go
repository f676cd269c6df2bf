package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Limits is limits.conf, as pam_limits reads it.
var Limits = statement.Dialect{
	Name:    "limits",
	Files:   []string{"limits.conf", "limits.d/*.conf"},
	Grammar: scan.Rows{Marks: "#", Cut: cutLimits},
	Rules: statement.Rules{
		Table: &table{
			Columns: []string{"domain", "type", "item", "value"},
			Name:    limitName, Repeats: statement.LastWins, Needs: limitNeeds,
			Settings: limitsSetBy, Mend: warnOfLaterLimit,
		},
		Keys: cellsOf(traits{
			{Trait: written(oneOf("soft hard -"), ""), Keys: "type"},
			{Trait: written(oneOf(limitItems), ""), Keys: "item"},
			{Trait: written(&limitValue, ""), Keys: "value"},
		}),
		KeepsMark: true, Vet: longestLine(1022),
	},
	Layout: statement.Layout{Delimiter: " "},
	Family: &statement.Family{
		Plans: func(file string) []plan {
			return withFolder(file, "/etc/security/limits.conf", "/etc/security/limits.d", source{Suffix: ".conf"})
		},
	},
}

const limitItems = `as chroot core cpu data fsize locks maxlogins maxsyslogins memlock msgqueue nice nofile nonewprivs nproc
	priority rss rtprio rttime sigpending stack`

// cutLimits also takes a domain with a lone dash, which has no limits at all.
func cutLimits(line string) []text.Span {
	columns := fields(line[:upTo(line, "#")])
	if len(columns) < 4 && (len(columns) != 2 || sliceOf(line, columns[1]) != "-") {
		return nil
	}
	return padded(columns[:min(len(columns), 4)], 4)
}

func limitName(r row) []string {
	return slices.DeleteFunc(limitNeeds(r), func(column string) bool { return column == "value" })
}

func limitNeeds(r row) []string {
	if r.Text("type") == "-" && !r.Has("item") && !r.Has("value") {
		return []string{"domain", "type"}
	}
	return []string{"domain", "type", "item", "value"}
}

// limitsSetBy counts a dash as both types.
func limitsSetBy(r row) (names []string) {
	for _, kind := range []string{"soft", "hard"} {
		if r.Has("value") && (r.Text("type") == kind || r.Text("type") == "-") {
			names = append(names, r.Text("domain")+" "+kind+" "+r.Text("item"))
		}
	}
	return names
}

func warnOfLaterLimit(rows *statement.Rows) error {
	later := map[string]int{}
	for i, r := range slices.Backward(rows.Now) {
		for _, name := range limitsSetBy(r) {
			other, has := later[name]
			if !has {
				later[name] = i
				continue
			}
			// A layer may well set both types, and then one of them apart.
			isMeant := r.Text("type") == "-" && rows.Given(other, "value") != nil
			if rows.Given(i, "value") != nil && rows.Now[other].Text("value") != r.Text("value") && !isMeant {
				rows.Warn("[%d]: a later row for the same domain and item sets this limit too, and that one counts; change or $remove it", i)
			}
		}
	}
	return nil
}

// pam_limits reads 100k as 100.
var limitValue = statement.Syntax{
	Read: literally,
	Bare: func(value string) (string, bool) {
		_, isWord := plainWord.Bare(value)
		return value, isDigits(strings.TrimPrefix(value, "-")) || value == "unlimited" || value == "infinity" || isWord && value[0] == '/'
	},
	Limits: "all but a whole number with no unit, unlimited, infinity, or the folder for chroot",
}
