// Command lists rewrites the lists of formats that cannot ask the core at run time.
// Run it at the top of the repository. With -check it only reports a stale one.
// It is under core so that it may read the table.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
)

// lists says where each list is: in the pattern's group.
var lists = []struct {
	file, pattern string
	write         func(old string) string
}{
	{"ansible-module/collection/plugins/doc_fragments/options.py", `choices: \[(yaml[^]]*)\]`, names("%s", ", ", ",\n      ")},
	{"pulumi/src/types.ts", `type ConfigType =\n  \| ([^;]*);`, names("%q", " | ", "\n  | ")},
	{"docs/files.md", `Paths that imply it.*\n.*\n((?:\|.*\n)+)`, fileRows},
	{"docs/keys.md", `(?s)writes the rest of this page. -->\n(.*)`, keyTables},
}

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "change nothing, and fail if a list is stale")
	flag.Parse()
	for _, list := range lists {
		old, err := os.ReadFile(list.file)
		at := regexp.MustCompile(list.pattern).FindSubmatchIndex(old)
		if at == nil {
			log.Fatalf("%s: %v", list.file, cmp.Or(err, fmt.Errorf("nothing matches %s", list.pattern)))
		}
		fresh := slices.Concat(old[:at[2]], []byte(list.write(string(old[at[2]:at[3]]))), old[at[3]:])
		if slices.Equal(fresh, old) {
			continue
		}
		if *check {
			log.Fatalf("%s is stale. Run: make docs", list.file)
		}
		if err := os.WriteFile(list.file, fresh, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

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
