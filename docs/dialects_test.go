package docs

import (
	"cmp"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
)

func TestTableOfFiles(t *testing.T) {
	var listed []core.Format
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\| (.*?) \\| \\[\\w+]\\((.*?\\.md).*\\) \\| \\w.* \\|$").FindAllStringSubmatch(read(t, "files.md"), -1) {
		kind, page := core.Format(row[1]), read(t, row[3])
		listed = append(listed, kind)
		for _, pattern := range regexp.MustCompile("`(.*?[./_].*?)`").FindAllStringSubmatch(strings.Split(row[2], "but not")[0], -1) {
			path := strings.ReplaceAll(pattern[1], "*", "x")
			if got := cmp.Or(core.DialectOf(path), core.FormatOf(path)); got != kind {
				t.Errorf("%s implies %q, and not %s", pattern[1], got, kind)
			}
		}
		if !regexp.MustCompile(`config_type: ` + row[1] + `\s|## .*\b` + row[1] + `\b`).MatchString(page) {
			t.Errorf("%s has nothing on %s", row[3], kind)
		}
	}
	if all := slices.Sorted(slices.Values(core.Formats())); !slices.Equal(listed, all) {
		t.Errorf("the table gives %s, want %s", listed, all)
	}
}

func TestRefusalsAreTheCoresWords(t *testing.T) {
	var source strings.Builder
	err := fs.WalkDir(os.DirFS(".."), "core/internal", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			source.WriteString(read(t, "../"+path))
		}
		return err
	})
	rows := regexp.MustCompile(`(?m)^\| "(.+?)" \|`).FindAllStringSubmatch(read(t, "dialects.md")+read(t, "rows.md")+read(t, "blocks.md"), -1)
	if err != nil || len(rows) == 0 {
		t.Fatal("found no refusal:", err)
	}
	for _, row := range rows {
		if !strings.Contains(source.String(), row[1]) {
			t.Errorf("no message says %q", row[1])
		}
	}
}
