package main

import (
	"fmt"
	"slices"
	"strings"
)

// dialect writes the services in the syntax of one program.
type dialect struct {
	name, comment string
	// line sets "key" to "value".
	line      string
	sectioned bool
}

// `make docs` writes this list.
var dialects = []dialect{
	{"env", "#", "key=value", false},
	{"sshd", "#", "key value", false},
	{"ssh", "#", "key value", false},
	{"sysctl", ";", "key = value", false},
	{"keyvalue", "#", "key = value", false},
	{"spaced", "#", "key value", false},
	{"postfix", "#", "key = value", false},
	{"postgresql", "#", "key = value", false},
	{"properties", "#", "key=value", false},
	{"systemd", "#", "key=value", true},
	{"php", ";", "key = value", true},
	{"php-fpm", ";", "key = value", true},
	{"mysql", "#", "key = value", true},
	{"samba", ";", "key = value", true},
	{"git", "#", "key = value", true},
	{"shell", "#", "key=value", false},
	{"nginx", "#", "key value;", false},
	{"redis", "#", "key value", false},
	{"chrony", "#", "key value", false},
	{"login-defs", "#", "key value", false},
	{"auditd", "#", "key = value", false},
	{"useradd", "#", "key=value", false},
	{"oslo", "#", "key = value", true},
	{"ceph", "#", "key = value", true},
	{"nsswitch", "#", "key: value", false},
	{"resolv", "#", "key value", false},
	{"apache", "#", "key value", false},
	{"apt", "#", "key \"value\";", false},
}

// letters returns a name that every dialect allows.
func letters(name string) string { return strings.ReplaceAll(name, "_", "") }

func dialectFormat(name string) format {
	d := dialects[slices.IndexFunc(dialects, func(d dialect) bool { return d.name == name })]
	return format{d.name, d.write, d.path}
}

// path puts a service's name into its keys, as most dialects have no sections.
func (d dialect) path(section, key string) []string {
	if d.sectioned {
		return []string{letters(section), letters(section + key)}
	}
	return []string{letters(section + key)}
}

func (d dialect) write(sections []section) string {
	var text strings.Builder
	line := strings.NewReplacer("key", "%s", "value", "%v").Replace(d.line) + "\n"
	for _, section := range sections {
		fmt.Fprintln(&text, d.comment, section.comment)
		if d.sectioned {
			fmt.Fprintf(&text, "[%s]\n", letters(section.name))
		}
		for _, entry := range section.entries {
			if entry.comment != "" {
				fmt.Fprintln(&text, d.comment, entry.comment)
			}
			fmt.Fprintf(&text, line, letters(section.name+entry.key), entry.value)
		}
		text.WriteString("\n")
	}
	return text.String()
}
