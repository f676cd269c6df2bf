package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// MySQL is an option file of MySQL or MariaDB.
var MySQL = keyvalue.Dialect{
	Name:    "mysql",
	Files:   []string{"my.cnf", ".my.cnf", "mysql/**/*.cnf", "my.cnf.d/*.cnf"},
	Grammar: keyvalue.Grammar{Marks: "#;", Brackets: firstBracket, Cut: cutMySQL, End: mysqlValueEnd},
	Key: func(_, name string) keyvalue.Key {
		id := strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(name), "-", "_"), "loose_")
		if mysqlRepeats(id) {
			return keyvalue.Key{ID: id, Repeats: format.AddsUp, Syntax: &mysqlValue}
		}
		return keyvalue.Key{ID: id, Repeats: format.LastWins, Syntax: &mysqlValue, Separator: ","}
	},
	Section:   func(name string) keyvalue.Section { return foldedSection(strings.TrimRight(name, blanks)) },
	Delimiter: " = ", True: "ON", False: "OFF", Bare: true, MaxLine: 4000,
	Advise: warnOfOpposite,
}

var mysqlRepeats = words(`replicate_do_db replicate_ignore_db replicate_do_table replicate_ignore_table replicate_wild_do_table
	replicate_wild_ignore_table replicate_rewrite_db binlog_do_db binlog_ignore_db plugin_load_add ignore_db_dir ignore_db_dirs
	ignore_table ignore_database performance_schema_instrument init_command_add`)

// warnOfOpposite finds an option that stands both as NAME and as skip-NAME.
func warnOfOpposite(r *keyvalue.Review, edit format.KeyEdit) error {
	id, group := r.Key(edit).ID, r.Wanted.Get(edit.Section)
	for _, other := range []string{"skip_" + id, "disable_" + id, strings.TrimPrefix(id, "skip_"), strings.TrimPrefix(id, "disable_")} {
		if len(edit.New) > 0 && other != id && group != nil && group.Items[0].Get(other) != nil {
			r.Warn(edit, "the group also has the opposite, %s, and the later of the two counts; $delete that one", tree.Path{other})
		}
	}
	return nil
}

func cutMySQL(line string) (kind keyvalue.Kind, name, value int) {
	if line[0] == '!' {
		return keyvalue.Include, 0, 0
	}
	name = span(line, "_.-")
	if rest := strings.TrimLeft(line[name:], blanks); name > 0 && (rest == "" || rest[0] == '#') {
		return keyvalue.Entry, name, name
	}
	if kind, end, value := atEquals(line); end == name {
		return kind, name, value
	}
	return keyvalue.Unreadable, name, 0
}

func mysqlValueEnd(source text.Source, _ string, start int) int {
	if end := endOutsideQuotes(source, start, "#", `"'`); end >= 0 {
		return end
	}
	return endBefore(source, start, source.LineEnd(start)) // an open quote only hides a comment
}

var mysqlValue = keyvalue.Syntax{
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
