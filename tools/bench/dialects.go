package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

// dialect writes the services in the syntax of one program.
type dialect struct {
	comment string
	// line sets "key" to "value".
	line      string
	sectioned bool
}

// dialects returns the formats that no extension names, and that take numbered keys.
func dialects() (all []format) {
	for _, name := range core.Formats() {
		if d, err := learnDialect(name); err == nil && core.FormatOf("a."+string(name)) == "" {
			all = append(all, format{string(name), d.write, d.path})
		}
	}
	return all
}

func dialectFormat(name string) format {
	all := dialects()
	return all[slices.IndexFunc(all, func(f format) bool { return f.name == name })]
}

// learnDialect has the core write one key, in a section if the dialect has those.
func learnDialect(name core.Format) (dialect, error) {
	key := value.Map(value.Entry{Key: "key1", Value: value.String("value")})
	written, err := core.Render(core.Request{Format: name, Data: value.Map(value.Entry{Key: "section", Value: key})})
	line, sectioned := strings.CutPrefix(written.Content, "[section]\n")
	if !sectioned {
		written, err = core.Render(core.Request{Format: name, Data: key})
		line = written.Content
	}
	return dialect{cmp.Or(commentMarks[name], "#"), strings.Replace(strings.TrimSpace(line), "key1", "key", 1), sectioned}, err
}

// commentMarks has the dialects whose stock files do not use #.
var commentMarks = map[core.Format]string{"sysctl": ";", "php": ";", "php-fpm": ";", "samba": ";"}

// letters returns a name that every dialect allows.
func letters(name string) string { return strings.ReplaceAll(name, "_", "") }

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
