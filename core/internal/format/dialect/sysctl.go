package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
)

// Sysctl is sysctl.conf.
var Sysctl = keyvalue.Dialect{
	Name:    "sysctl",
	Files:   []string{"sysctl.conf", "sysctl.d/*.conf"},
	Grammar: keyvalue.Grammar{Marks: "#;", Cut: cutSysctl},
	Key: func(_, name string) keyvalue.Key {
		return keyvalue.Key{ID: sysctlName(name), Repeats: format.LastWins, Syntax: &sysctlValue, Separator: " "}
	},
	Top: format.Preamble, Delimiter: " = ", True: "1", False: "0",
}

func cutSysctl(line string) (kind keyvalue.Kind, name, value int) {
	if line[0] == '-' && !strings.ContainsAny(line, "= \t") {
		return keyvalue.Comment, 0, 0 // it sets nothing, and only keeps a glob from the key
	}
	return atEqualsAfterWord(line)
}

var sysctlValue = keyvalue.Syntax{Read: literally, Bare: trimmed(""), Limits: "line breaks and outer spaces"}

// sysctlName returns a name with dots. In one with slashes, a dot is part of a step, as in an interface's name.
func sysctlName(name string) string {
	name = strings.TrimPrefix(name, "-") // which only silences errors
	if text.Source(name).At(upTo(name, "./")) != '/' {
		return name
	}
	return strings.NewReplacer("/", ".", ".", "/").Replace(strings.TrimPrefix(name, "/"))
}
