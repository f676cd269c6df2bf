package dialect

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// MySQL is an option file of MySQL or MariaDB.
var MySQL = statement.Dialect{
	Name:     "mysql",
	Files:    []string{"my.cnf", ".my.cnf", "mysql/**/*.cnf", "my.cnf.d/*.cnf"},
	NotFiles: []string{"mysqld-auto.cnf", "openssl.cnf"},
	Grammar:  scan.Lines{Marks: "#;", Brackets: firstBracket, Cut: cutMySQL, End: mysqlValueEnd},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: mysqlName, Facts: &mysqlFacts,
			Usual: key{Repeats: statement.LastWins, Syntax: &mysqlValue, Separator: ",", True: "ON", False: "OFF", MayBeBare: true},
		},
		Block:        func(name string) statement.Block { return foldedBlock(strings.TrimRight(name, blanks)) },
		NeedsSection: true,
		Vet:          longestLine(4000),
		Checks: checks{
			refuseLogNamedOff, refuseTextOff, refuseMixedServices, warnOfOpposite, adviseOnAlias, adviseOnResolving,
			warnOfOtherSeparator(words("ssl_cipher admin_ssl_cipher mysqlx_ssl_cipher")),
		},
	},
	Layout: statement.Layout{Delimiter: " = "},
	Family: &statement.Family{
		Plans: mysqlPlans, Includes: mysqlIncludes, Covers: coversGroup, Competitors: mysqlSwitches, AnyBoolean: true,
	},
}

// coversGroup reports whether a program that reads the other group may well read this one too.
func coversGroup(group, other string) bool {
	isClient := other == "client" || isClientGroup(other)
	switch group {
	case "client-server":
		return isClient || isServerGroup(other)
	case "client", "client-mariadb":
		return isClient
	}
	return isServerGroup(group) && isServerGroup(other)
}

// isServerGroup also takes a group for one version, such as [mariadb-10.11].
func isServerGroup(group string) bool {
	name, version, _ := strings.Cut(group, "-")
	return isServerName(name) && strings.Trim(version, "0123456789.") == ""
}

var (
	isServerName  = words("mysqld server mariadb mariadbd")
	isClientGroup = words("mysql mysqladmin mysqlbinlog mysqlcheck mysqldump mysqlimport mysqlshow mariadb-admin mariadb-client mariadb-dump")
)

// mysqlSwitches returns the other names that turn an option on or off.
func mysqlSwitches(id string) (others []string) {
	name := id
	if start, rest, _ := strings.Cut(id, "_"); start == "skip" || start == "disable" || start == "enable" {
		name = rest
	}
	for _, start := range []string{"", "enable_", "skip_", "disable_"} {
		if start+name != id {
			others = append(others, start+name)
		}
	}
	return others
}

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
		folder := strings.TrimRight(pattern, "/")
		return []string{folder + "/.*.cnf", folder + "/*.cnf"}
	}
	return nil
}

var mysqlFacts = facts{Traits: traits{
	{Trait: onLines, Keys: `replicate_do_db replicate_ignore_db replicate_do_table replicate_ignore_table replicate_wild_do_table
		replicate_wild_ignore_table replicate_rewrite_db binlog_do_db binlog_ignore_db plugin_load_add ignore_db_dir ignore_db_dirs
		ignore_table ignore_database performance_schema_instrument init_command_add`},
	{Trait: partedBy(";"), Keys: "plugin_load early_plugin_load innodb_data_file_path innodb_temp_data_file_path innodb_directories"},
	{Trait: partedBy(";"), Keys: "innodb_redo_log_archive_dirs wsrep_provider_options"},
	{Trait: partedBy(" "), Keys: "feedback_url"},
	{Trait: booleans("YES", "NO"), Keys: "secure_timestamp slave_run_triggers_for_rbr updatable_views_with_limit"},
	{Trait: partedBy(":"), Keys: "tmpdir tls_ciphersuites admin_tls_ciphersuites"},
	// Such an option turns another off, whatever word follows it.
	{Trait: falseIsAbsent, Keys: "skip_* disable_*"},
	{Trait: takesBoolean, Keys: `skip_external_locking skip_grant_tables skip_name_resolve skip_networking skip_replica_start
		skip_show_database skip_slave_start`},
	{Trait: shared, Keys: "plugin_load_add"},
	{Trait: builtIn, Keys: `aria_recover_options log_slow_filter myisam_recover_options note_verbosity optimizer_adjust_secondary_key_costs
		session_track_system_variables slave_transaction_retry_errors sql_mode tls_version`},
}}

func mysqlName(name string) string {
	return strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(name), "-", "_"), "loose_")
}

// takesBoolean marks a variable of its own, whose name only looks like the opposite of another.
func takesBoolean(k key) key {
	k.FalseIsAbsent = false
	return k
}

// refuseLogNamedOff guards the option whose value is the name of a file.
func refuseLogNamedOff(_ *statement.Review, edit statement.Edit) error {
	if edit.Key.ID == "log_bin" && edit.Given != nil && slices.ContainsFunc(edit.New, isOff) {
		return errors.New("any value of this option names the binary log, and so turns it on; $delete it, and give skip-log-bin: null")
	}
	return nil
}

// warnOfOpposite finds an option that stands in two of its forms: as NAME, enable-NAME, skip-NAME or disable-NAME.
func warnOfOpposite(r *statement.Review, edit statement.Edit) error {
	for _, other := range mysqlSwitches(edit.Key.ID) {
		warn := r.Warn
		if strings.HasPrefix(other, "enable_") || strings.HasPrefix(edit.Key.ID, "enable_") { // which may agree
			warn = r.Advise
		}
		if len(edit.New) > 0 && r.Lines(edit.Block, other) != nil {
			warn(edit, "the group also has %s, which is this option or its opposite, and the later of the two counts; $delete that one", tree.Path{other})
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
		return unescape(withoutOuterQuotes(spelling), `\"'nrtbs`, "\\\"'\n\r\t\b "), true
	},
	Bare:   onlyOf("_./:,@%+=*-"),
	Double: escaping("\\\"\n\r\t\b", `\"nrtb`),
	Single: without("\\'\n\b"),
	Limits: "NUL",
}
