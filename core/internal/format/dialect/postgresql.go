package dialect

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// PostgreSQL is postgresql.conf.
var PostgreSQL = statement.Dialect{
	Name:  "postgresql",
	Files: []string{"postgresql.conf", "postgresql.auto.conf", "postgresql/**/conf.d/*.conf"},
	Grammar: scan.Lines{
		Marks: "#",
		Cut: func(line string) (scan.Kind, int, int) {
			kind, name, value := afterName(line, span(line, "_."), "=")
			if value == name {
				kind = scan.Unreadable
			}
			return kind, name, value
		},
		End: func(source text.Source, _ string, start int) int { return endOutsideQuotes(source, start, "#", "'") },
	},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold:  strings.ToLower,
			Usual: key{Repeats: statement.LastWins, Syntax: &postgresValue, Separator: ",", True: "on", False: "off"},
			Facts: &postgresFacts,
		},
		VetName: vetPostgresName,
		Checks:  checks{warnOfOtherSeparator(words("ssl_ciphers"))},
	},
	Layout: statement.Layout{Delimiter: " = "},
	Family: &statement.Family{
		Plans: byIncludes("an include_dir line", "", "postgresql.conf"), Includes: postgresIncludes, Last: postgresAutoFile, AnyBoolean: true,
		Spelling: func(id string) string { return cmp.Or(postgresSpelling(id), id) },
	},
}

var postgresFacts = facts{Synonyms: "ssl_ecdh_curve=ssl_groups sort_mem=work_mem vacuum_mem=maintenance_work_mem", Traits: traits{
	{Trait: written(&postgresNames, ","), Keys: "search_path temp_tablespaces"},
	{Trait: partedBy(":"), Keys: "dynamic_library_path extension_control_path ssl_groups ssl_tls13_ciphers"},
	{Trait: octal, Keys: "unix_socket_permissions log_file_mode"},
	{Trait: include, Keys: "include include_dir include_if_exists"},
	{Trait: isList, Keys: "*_preload_libraries temp_tablespaces wal_consistency_checking"},
	{Trait: builtIn, Keys: "dynamic_library_path listen_addresses log_destination output_plugin_libraries search_path ssl_ciphers unix_socket_directories"},
}}

var postgresSpelling = spelling("DateStyle IntervalStyle TimeZone")

func postgresIncludes(e statement.Entry, file, _ string) []string {
	switch {
	case !e.Key.Include:
		return nil
	case e.Key.ID == "include_dir":
		return []string{from(file, wildcard.Quote(e.Value.Text)) + "/*.conf"}
	}
	return []string{from(file, wildcard.Quote(e.Value.Text))}
}

// postgresAutoFile returns the file that ALTER SYSTEM writes.
func postgresAutoFile(main string, valueOf statement.ValueOf) string {
	return path.Join(cmp.Or(valueOf("", "data_directory"), path.Dir(main)), "postgresql.auto.conf")
}

func vetPostgresName(name string) error {
	if !isPostgresWord(name) && !isQualifiedName(name) {
		return errors.New("PostgreSQL does not take this name; use one word, or two with a dot between")
	}
	return nil
}

var postgresValue = statement.Syntax{
	Read: readPostgres,
	Bare: func(value string) (string, bool) { return value, isPostgresWord(value) || isPostgresNumber(value) },
	Single: func(value string) (string, bool) {
		escaped := escape(value, "\\\n\r", `\nr`)
		return strings.ReplaceAll(escaped, "'", "''"), true
	},
	Static: true, Limits: "NUL",
}

// postgresNames is a list of SQL's names. Quotes that keep a name's capitals stay part of its text.
var postgresNames = statement.Syntax{
	Read: readPostgres, Bare: postgresValue.Bare, Single: postgresValue.Single, Static: true, Limits: "NUL",
	Inner: &statement.Syntax{
		Read: func(spelling string) (string, bool) {
			if inside, quoted := unquoted(spelling, '"', false); quoted && (inside == strings.ToLower(inside) || strings.ContainsAny(inside, blanks)) {
				return inside, true
			}
			return spelling, true
		},
		Bare: without(blanks), Double: without(`"`),
	},
}

func isPostgresWord(s string) bool { return s != "" && !isDigit(s[0]) && madeOf(s, "_") }

func isQualifiedName(s string) bool {
	prefix, rest, _ := strings.Cut(s, ".")
	return isPostgresWord(prefix) && isPostgresWord(rest)
}

var matchesPostgresToken = matches(func() string {
	const letter = `A-Za-z_\x{80}-\x{10FFFF}`
	return `[-+]?(\d+|0x[[:xdigit:]]+)[A-Za-z]*|[-+]?\d*\.\d*([eE][-+]?\d+)?|[` + letter + `][-\d.:/` + letter + `]*`
})

// isPostgresToken reports whether PostgreSQL takes a value without quotes.
func isPostgresToken(s string) bool {
	return isPostgresWord(s) || isPostgresNumber(s) || matchesPostgresToken(s) && !isQualifiedName(s)
}

// isPostgresNumber takes a whole number with a unit, or a fraction without one.
func isPostgresNumber(s string) bool {
	const digits = "0123456789"
	s = strings.TrimPrefix(s, "-")
	rest := strings.TrimLeft(s, digits)
	if fraction, has := strings.CutPrefix(rest, "."); has {
		return rest != s && fraction != "" && strings.Trim(fraction, digits) == ""
	}
	return rest != s && madeOf(rest, "") && !strings.ContainsAny(rest, digits)
}

func readPostgres(spelling string) (string, bool) {
	if len(spelling) < 2 || spelling[0] != '\'' || spelling[len(spelling)-1] != '\'' {
		// PostgreSQL refuses much that is bare. That is no value, so setting one mends the line.
		return spelling, isPostgresToken(spelling)
	}
	var out strings.Builder
	inside := text.Source(spelling[1 : len(spelling)-1])
	for at := 0; at < len(inside); at++ {
		c, next := inside[at], inside.At(at+1)
		switch {
		case c == '\'' && next != '\'':
			return "", false
		case c == '\'':
			at++
		case c == '\\' && next >= '0' && next <= '7':
			c = 0
			for range 3 {
				if next = inside.At(at + 1); next >= '0' && next <= '7' {
					c, at = c<<3|(next-'0'), at+1
				}
			}
		case c == '\\':
			c, at = next, at+1
			if known := strings.IndexByte("bfnrt", next); known >= 0 {
				c = "\b\f\n\r\t"[known]
			}
		}
		out.WriteByte(c)
	}
	return out.String(), true
}
