package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/value"
)

// names writes the name of each format by the pattern, eight on a line.
func names(pattern, separator, lineBreak string) func(string) string {
	return func(string) string {
		var lines []string
		for formats := range slices.Chunk(core.Formats(), 8) {
			words := make([]string, len(formats))
			for i, name := range formats {
				words[i] = fmt.Sprintf(pattern, name)
			}
			lines = append(lines, strings.Join(words, separator))
		}
		return strings.Join(lines, lineBreak)
	}
}

// dialects returns the formats that no extension names.
func dialects() []core.Format {
	return slices.DeleteFunc(core.Formats(), func(name core.Format) bool { return core.FormatOf("a."+string(name)) != "" })
}

// manualRows writes the name and the paths of each dialect. A row's other cells stay as they were typed.
func manualRows(old string) (rows string) {
	for _, name := range slices.Sorted(slices.Values(dialects())) {
		dialect, _ := table.Named(string(name))
		paths := slices.DeleteFunc(slices.Clone(dialect.Files), func(path string) bool { return core.FormatOf(path) != "" })
		typed := regexp.MustCompile("\\| `" + string(name) + "` \\| .*? \\|(.*)|$").FindStringSubmatch(old)[1]
		cell := strings.Replace("`"+strings.Join(paths, "`, `")+"`", "``", "none", 1)
		if dialect.NotFiles != nil {
			cell += ", but not `" + strings.Join(dialect.NotFiles, "`, `") + "`"
		}
		rows += fmt.Sprintf("| `%s` | %s |%s\n", name, cell, cmp.Or(typed, "  |  |"))
	}
	return rows
}

// benchRows writes, for each dialect that takes numbered keys, its sample's comment mark and how it sets a key.
func benchRows(string) (rows string) {
	key := value.Map(value.Entry{Key: "key1", Value: value.String("value")})
	for _, name := range dialects() {
		written, err := core.Render(core.Request{Format: name, Data: value.Map(value.Entry{Key: "section", Value: key})})
		line, sectioned := strings.CutPrefix(written.Content, "[section]\n")
		if !sectioned {
			written, err = core.Render(core.Request{Format: name, Data: key})
			line = written.Content
		}
		if err == nil {
			sample, _ := os.ReadFile("core/testdata/dialects/" + string(name))
			mark := cmp.Or(regexp.MustCompile(`(?m)^[#;]`).FindString(string(sample)), "#")
			rows += fmt.Sprintf("\t{%q, %q, %q, %v},\n", name, mark, strings.Replace(strings.TrimSpace(line), "key1", "key", 1), sectioned)
		}
	}
	return rows
}
