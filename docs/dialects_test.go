package docs

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
)

func TestTableOfDialects(t *testing.T) {
	page := read(t, "dialects.md")
	listed := []core.Format{core.YAML, core.INI, core.TOML, core.JSON, core.XML}
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\| (.*?) \\| .* \\| .* \\|$").FindAllStringSubmatch(page, -1)[1:] {
		dialect := core.Format(row[1])
		listed = append(listed, dialect)
		for _, path := range regexp.MustCompile("`(.*?[./_].*?)`").FindAllStringSubmatch(strings.Split(row[2], "but not")[0], -1) {
			if got := core.DialectOf(strings.ReplaceAll(path[1], "*", "x")); got != dialect {
				t.Errorf("%s implies %q, and not %s", path[1], got, dialect)
			}
		}
		hasSection := regexp.MustCompile(`(?m)^## (.* and )?` + row[1] + `( and .*)?$`).MatchString(page)
		if hasSection && !regexp.MustCompile(`config_type: `+row[1]+`\s`).MatchString(page) {
			t.Errorf("the section on %s has no example", dialect)
		}
	}
	slices.Sort(listed)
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
