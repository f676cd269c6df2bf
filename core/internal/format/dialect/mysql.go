package dialect

import (
	"path"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// MySQL is an option file of MySQL or MariaDB.
var MySQL = statement.Dialect{
	Name:    "mysql",
	Files:   []string{"my.cnf", ".my.cnf", "mysql/**/*.cnf", "my.cnf.d/*.cnf"},
	Grammar: scan.Lines{Marks: "#;", Brackets: firstBracket, Cut: cutMySQL, End: mysqlValueEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: mysqlName, Facts: &mysqlFacts,
			Usual: key{Repeats: statement.LastWins, Syntax: &mysqlValue, Separator: ",", True: "ON", False: "OFF", MayBeBare: true},
		},
		Block:        func(name string) statement.Block { return foldedBlock(strings.TrimRight(name, blanks)) },
		NeedsSection: true,
		Vet:          longestLine(4000),
		Checks:       checks{warnOfOpposite},
	},
	Layout: statement.Layout{Delimiter: " = "},
	Family: &statement.Family{
		Plans: mysqlPlans, Includes: mysqlIncludes,
		Covers: func(group, other string) bool { return isServerGroup(group) && isServerGroup(other) },
	},
}

// isServerGroup holds the groups that one server may read together.
var isServerGroup = words("mysqld server mariadb mariadbd")

func mysqlPlans(file string) []plan {
	if file != "/etc/my.cnf" && !isUnder(file, "/etc/mysql", "/etc/my.cnf.d") {
		return byIncludes("an !includedir line", "", "my.cnf", ".my.cnf")(file)
	}
	p := plan{Main: "/etc/my.cnf", Sources: []source{oneFile("/etc/my.cnf"), oneFile("/etc/mysql/my.cnf")}, IsDropIn: strings.HasSuffix(path.Dir(file), ".d")}
	if p.IsDropIn {
		p.IfUnread = "add an !includedir line for its folder to my.cnf, and end its name in .cnf"
	}
	return []plan{p}
}

func mysqlIncludes(e statement.Entry, file, _ string) []string {
	directive := e.Name[:upTo(e.Name, blanks)]
	pattern := from(file, wildcard.Quote(strings.TrimSpace(e.Name[len(directive):])))
	switch directive {
	case "!include":
		return []string{pattern}
	case "!includedir":
		return []string{strings.TrimRight(pattern, "/") + "/*.cnf"}
	}
	return nil
}

var mysqlFacts = facts{Traits: traits{
	{Trait: onLines, Keys: `replicate_do_db replicate_ignore_db replicate_do_table replicate_ignore_table replicate_wild_do_table
		replicate_wild_ignore_table replicate_rewrite_db binlog_do_db binlog_ignore_db plugin_load_add ignore_db_dir ignore_db_dirs
		ignore_table ignore_database performance_schema_instrument init_command_add`},
	{Trait: shared, Keys: "plugin_load_add"},
	{Trait: builtIn, Keys: "sql_mode"},
}}

func mysqlName(name string) string {
	return strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(name), "-", "_"), "loose_")
}

// warnOfOpposite finds an option that stands both as NAME and as skip-NAME.
func warnOfOpposite(r *statement.Review, edit statement.Edit) error {
	id := edit.Key.ID
	for _, other := range []string{"skip_" + id, "disable_" + id, strings.TrimPrefix(id, "skip_"), strings.TrimPrefix(id, "disable_")} {
		if len(edit.New) > 0 && other != id && r.Lines(edit.Block, other) != nil {
			r.Warn(edit, "the group also has the opposite, %s, and the later of the two counts; $delete that one", tree.Path{other})
		}
	}
	return nil
}

func cutMySQL(line string) (kind scan.Kind, name, value int) {
	if line[0] == '!' {
		return scan.Include, 0, 0
	}
	name = span(line, "_.-")
	if rest := strings.TrimLeft(line[name:], blanks); name > 0 && (rest == "" || rest[0] == '#') {
		return scan.Setting, name, name
	}
	if kind, end, value := atEquals(line); end == name {
		return kind, name, value
	}
	return scan.Unreadable, name, 0
}

func mysqlValueEnd(source text.Source, _ string, start int) int {
	if end := endOutsideQuotes(source, start, "#", `"'`); end >= 0 {
		return end
	}
	return endBefore(source, start, source.LineEnd(start)) // an open quote only hides a comment
}

var mysqlValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		if last := len(spelling) - 1; last > 0 && spelling[0] == spelling[last] && (spelling[0] == '"' || spelling[0] == '\'') {
			spelling = spelling[1:last]
		}
		return unescape(spelling, `\"'nrtbs`, "\\\"'\n\r\t\b "), true
	},
	Bare:   onlyOf("_./:,@%+=*-"),
	Double: escaping("\\\"\n\r\t\b", `\"nrtb`),
	Single: without("\\'\n\b"),
	Limits: "NUL",
}
