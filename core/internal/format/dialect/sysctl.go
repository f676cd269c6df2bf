package dialect

import (
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Sysctl is sysctl.conf.
var Sysctl = statement.Dialect{
	Name:    "sysctl",
	Files:   []string{"sysctl.conf", "sysctl.d/*.conf"},
	Grammar: scan.Lines{Marks: "#;", Cut: cutSysctl},
	Rules: statement.Rules{Keys: statement.Keys{
		Fold:  sysctlName,
		Usual: key{Repeats: statement.LastWins, Syntax: &sysctlValue, Separator: " ", True: "1", False: "0"},
	}},
	Layout: statement.Layout{Delimiter: " = "},
	Family: &statement.Family{Plans: sysctlPlans, Spelling: func(id string) string { return id }},
}

// sysctlPlans reads sysctl.conf last, as procps does. At boot, systemd reads it only through a link in the folder,
// and skips the names that start with a dot.
func sysctlPlans(file string) []plan {
	folders, last := within(systemFolders, "sysctl.d"), oneFile("/etc/sysctl.conf")
	if file != "/etc/sysctl.conf" && !slices.Contains(folders, path.Dir(file)) {
		return nil
	}
	dropIns := source{Folders: folders, Suffix: ".conf", Dots: true, IsOptional: func(file string) bool { return path.Base(file)[0] == '.' }}
	last.IsOptional = func(string) bool { return true }
	return []plan{{Sources: []source{dropIns, last}, IsDropIn: file != "/etc/sysctl.conf", IfUnread: endItsName(".conf")}}
}

func cutSysctl(line string) (kind scan.Kind, name, value int) {
	if line[0] == '-' && !strings.ContainsAny(line, "= \t") {
		return scan.Comment, 0, 0 // it sets nothing, and only keeps a glob from the key
	}
	return atEqualsAfterWord(line)
}

var sysctlValue = statement.Syntax{Read: literally, Bare: trimmed(""), Limits: "line breaks and outer spaces"}

// sysctlName returns a name with dots. In one with slashes, a dot is part of a step, as in an interface's name.
func sysctlName(name string) string {
	name = strings.TrimPrefix(name, "-") // which only silences errors
	if text.Source(name).At(upTo(name, "./")) != '/' {
		return name
	}
	return strings.NewReplacer("/", ".", ".", "/").Replace(strings.TrimPrefix(name, "/"))
}
