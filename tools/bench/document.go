package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A document is a list of sections, the one shape that all four formats have.
type section struct {
	name, comment string
	entries       []entry
}

// An entry's value is a word, an int, a bool, a literal or a list of words.
type entry struct {
	key     string
	value   any
	comment string
}

// literal is written as it is, in every format.
type literal string

// format writes documents as a person would lay them out.
type format struct {
	name  string
	write func([]section) string
	// path returns the keys that lead to an entry of a section.
	path func(section, key string) []string
}

var (
	yamlFormat = format{"YAML", lineSyntax{header: "%s:", indent: "  ", delimiter: ": ", list: yamlList}.write, inSection}
	tomlFormat = format{"TOML", lineSyntax{header: "[%s]", delimiter: " = ", quote: `"`, list: tomlList}.write, inSection}
	iniFormat  = format{"INI", lineSyntax{header: "[%s]", delimiter: " = ", list: iniList}.write, inSection}
	jsonFormat = format{"JSON", writeJSON, inSection}
	formats    = []format{yamlFormat, tomlFormat, iniFormat, jsonFormat}
)

func inSection(section, key string) []string { return []string{section, key} }

func scalar(value any, quote string) string {
	if word, isWord := value.(string); isWord {
		return quote + word + quote
	}
	return fmt.Sprint(value)
}

// lineSyntax is a format that has one entry a line.
type lineSyntax struct {
	header, indent, delimiter, quote string
	list                             func(key string, items []string) string
}

func (s lineSyntax) write(sections []section) string {
	var text strings.Builder
	for i, section := range sections {
		if i > 0 {
			text.WriteString("\n")
		}
		if section.comment != "" {
			fmt.Fprintf(&text, "# %s\n", section.comment)
		}
		fmt.Fprintf(&text, s.header+"\n", section.name)
		for _, entry := range section.entries {
			if entry.comment != "" {
				fmt.Fprintf(&text, "%s# %s\n", s.indent, entry.comment)
			}
			if items, isList := entry.value.([]string); isList {
				text.WriteString(s.list(entry.key, items))
			} else {
				text.WriteString(s.indent + entry.key + s.delimiter + scalar(entry.value, s.quote) + "\n")
			}
		}
	}
	return text.String()
}

func yamlList(key string, items []string) string {
	return "  " + key + ":\n    - " + strings.Join(items, "\n    - ") + "\n"
}

func tomlList(key string, items []string) string {
	return key + " = [\n  \"" + strings.Join(items, "\",\n  \"") + "\",\n]\n"
}

func iniList(key string, items []string) string {
	return key + " = " + strings.Join(items, "\n"+key+" = ") + "\n"
}

// writeJSON leaves out the comments, which jq cannot read.
func writeJSON(sections []section) string {
	objects := make([]string, len(sections))
	for i, section := range sections {
		members := make([]string, len(section.entries))
		for j, entry := range section.entries {
			value := scalar(entry.value, `"`)
			if items, isList := entry.value.([]string); isList {
				value = "[\n      \"" + strings.Join(items, "\",\n      \"") + "\"\n    ]"
			}
			members[j] = fmt.Sprintf("    %q: %s", entry.key, value)
		}
		objects[i] = fmt.Sprintf("  %q: {\n%s\n  }", section.name, strings.Join(members, ",\n"))
	}
	return "{\n" + strings.Join(objects, ",\n") + "\n}\n"
}

// numbered returns names of one width, so that a text's size is in step with their count.
func numbered(prefix string, i int) string { return fmt.Sprintf("%s%06d", prefix, i) }

// services returns n sections such as a real config file has.
func services(n int) []section {
	sections := make([]section, n)
	for i := range sections {
		name := numbered("service_", i)
		sections[i] = section{name, "Settings of " + name + ". Restart it after a change.", []entry{
			{key: "host", value: numbered("node", i) + ".example.com"},
			{key: "port", value: 8000 + i%1000, comment: "Must be free on every node."},
			{key: "enabled", value: i%3 != 0},
			{key: "log_file", value: "/var/log/" + name + ".log"},
			{key: "timeout", value: 30, comment: "In seconds; 0 waits for ever."},
			{key: "owner", value: "team-" + strconv.Itoa(i%10)},
		}}
	}
	return sections
}

// servicesOfSize returns as many services as fill about size bytes in the format.
func servicesOfSize(f format, size int) []section {
	const sample = 100
	return services(size * sample / len(f.write(services(sample))))
}

// wide returns one section of n keys.
func wide(n int, value func(i int) any) []section {
	entries := make([]entry, n)
	for i := range entries {
		entries[i] = entry{key: numbered("key_", i), value: value(i)}
	}
	return []section{{name: "settings", entries: entries}}
}

func word(i int) any { return numbered("value-", i) }
