package dialect

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Fstab is /etc/fstab, as libmount, glibc and systemd all read it.
var Fstab = statement.Dialect{
	Name:    "fstab",
	Files:   []string{"fstab"},
	Grammar: scan.Rows{Marks: "#", Cut: cutFstab},
	Rules: statement.Rules{
		Table: &table{
			Columns: []string{"src", "path", "fstype", "opts", "dump", "passno"},
			Needs:   statement.NamedBy("src", "path", "fstype"),
			Name:    mountName, GoesAbove: holdsMount, Mend: refuseSecondMount,
		},
		Keys: cellsOf(traits{
			{Trait: written(&mountField, ""), Keys: "src fstype"},
			{Trait: mountPoint, Keys: "path"},
			{Trait: listOf(&mountOption, ",", mountOptions), Keys: "opts"},
			{Trait: defaultsTo("defaults"), Keys: "opts"},
			{Trait: written(&digits, ""), Keys: "dump passno"},
			{Trait: defaultsTo("0"), Keys: "dump passno"},
		}),
		KeepsMark: true, Vet: longestLine(4094),
	},
	Layout: statement.Layout{Delimiter: " "},
}

// cutFstab takes a comment only after all six fields. libmount drops a row that has one earlier.
func cutFstab(line string) []text.Span {
	columns := fields(line)
	columns = columns[:min(len(columns), 6)]
	for i, column := range columns {
		if field := sliceOf(line, column); i >= 4 && !isDigits(field) || i == 3 && field[0] == '#' {
			return nil
		}
	}
	if len(columns) < 3 {
		return nil
	}
	return padded(columns, 6)
}

// mountName names swap by its source, since it has no place.
func mountName(r row) []string {
	if r.Text("fstype") == "swap" || r.Text("path") == "none" || r.Text("path") == "swap" || r.Has("src") && !r.Has("path") {
		return []string{"src"}
	}
	return []string{"path"}
}

// holdsMount reports whether a row would hide another if it were mounted after it.
func holdsMount(r, other row) bool {
	place := strings.TrimSuffix(r.Text("path"), "/") + "/"
	return strings.HasPrefix(r.Text("path"), "/") && strings.HasPrefix(other.Text("path"), place) && other.Text("path") != r.Text("path")
}

func refuseSecondMount(rows *statement.Rows) error {
	count := map[string]int{}
	for _, r := range rows.Now {
		name, _ := r.Name()
		count[name]++
	}
	for i, r := range rows.Now {
		if name, _ := r.Name(); name != "" && count[name] > 1 && rows.IsNew(i) {
			return errors.New("another row has this mount point already, and systemd takes only one; change that row with $merge")
		}
	}
	return nil
}

func mountPoint(k key) key {
	k.Syntax = &mountPath
	k.Default = func(r row) string {
		if r.Text("fstype") == "swap" {
			return "none"
		}
		return ""
	}
	return k
}

var (
	mountEscapes   = strings.NewReplacer(" ", `\040`, "\t", `\011`, "\n", `\012`, `\`, `\134`)
	mountUnescapes = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)
)

var mountField = statement.Syntax{
	Read: func(spelling string) (string, bool) { return mountUnescapes.Replace(spelling), true },
	Bare: func(value string) (string, bool) {
		return mountEscapes.Replace(value), upTo(value, "#") > 0 && !strings.ContainsAny(value, "\v\f")
	},
	Limits: "CR and a first #, and give a value that is not empty",
}

var mountPath = statement.Syntax{
	Read: func(spelling string) (string, bool) { return withoutLastSlash(mountUnescapes.Replace(spelling)), true },
	Bare: mountField.Bare, Normalize: withoutLastSlash, Limits: mountField.Limits,
}

func withoutLastSlash(path string) string {
	return cmp.Or(strings.TrimRight(path, "/"), path[:min(len(path), 1)])
}

func mountOptions(spelling string) []text.Span { return fieldsBy(spelling, ",", inQuotes(false)) }

var mountOption = statement.Syntax{
	Read: mountField.Read,
	Bare: func(value string) (string, bool) {
		escaped, fits := mountField.Bare(value)
		return escaped, fits && strings.Count(value, `"`)%2 == 0 && slices.Equal(mountOptions(value), []text.Span{{End: len(value)}})
	},
	Limits: "CR, a first #, and commas outside double quotes; give several options as a list",
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

var digits = statement.Syntax{Read: literally, Bare: func(value string) (string, bool) { return value, isDigits(value) && len(value) < 10 }, Limits: "all but a small whole number"}
