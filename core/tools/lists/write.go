package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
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
