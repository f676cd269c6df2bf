package core

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// allocated returns how many bytes run asks for, garbage included.
func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// numbered returns the pattern with each number below n in it, and between them the gap.
func numbered(n int, pattern, gap string) string {
	all := make([]string, n)
	for i := range all {
		all[i] = strings.ReplaceAll(pattern, "§", fmt.Sprint(i))
	}
	return strings.Join(all, gap)
}

func TestWhatMultipliesTextIsRefusedEarly(t *testing.T) {
	blanks, marks := strings.Repeat(" ", 1<<20), strings.Repeat(";", 1<<20)
	appended := func(n int, item, separator string) string {
		return fmt.Sprintf(`{"$separator": %q, "$append": [%s]}`, separator, numbered(n, `"`+item+`§"`, ","))
	}
	words := strings.Repeat("a ", 600_000)
	for name, c := range map[string]struct {
		format                   Format
		content, overrides, want string
	}{
		"a long separator":          {YAML, "a: x\n", `{"a": ` + appended(5000, "i", marks) + `}`, "96 MiB"},
		"a separator of long gaps":  {YAML, "a: x\n", `{"a": ` + appended(5000, "i", ","+blanks) + `}`, "96 MiB"},
		"a long gap":                {YAML, "a: x" + blanks + "y\n", `{"a": ` + appended(5000, "i", " ") + `}`, "32 MiB"},
		"a long gap in INI":         {INI, "a = x" + blanks + "y\n", `{"a": ` + appended(5000, "i", " ") + `}`, "32 MiB"},
		"a long gap in a dialect":   {"sshd", "AllowUsers x" + blanks + "y\n", `{"AllowUsers": ` + appended(5000, "i", " ") + `}`, "32 MiB"},
		"a value that is respelt":   {"env", "a=x\n", `{"a": ` + appended(90, "$", marks) + `}`, "32 MiB"},
		"two million items":         {"sshd", "AllowUsers " + words + words + "b\n", `{"AllowUsers": {"$append": ["c"]}}`, "million items"},
		"as many over two lines":    {"sshd", strings.Repeat("AllowUsers "+words+"b\n", 2), `{"AllowUsers": {"$append": ["c"]}}`, "million items"},
		"as many in INI":            {INI, "a = " + words + words + "b\n", `{"a": ` + appended(1, "i", " ") + `}`, "million items"},
		"blank lines commented out": {YAML, "a:\n" + blanks + "b: |\n" + strings.Repeat("\n", 5000) + blanks + " x\n", `{"a": {"b": {"$delete": "comment"}}}`, "32 MiB"},
		"gaps in many strings": {
			INI, numbered(100, "k§ = x"+blanks[:20_000]+"y\n", ""), "{" + numbered(100, `"k§": `+appended(500, "i", " "), ",") + "}", "96 MiB",
		},
	} {
		request := Request{Format: c.format, Content: c.content, Overrides: parseJSON(c.overrides)}
		var err error
		size := allocated(func() { _, err = Render(request) })
		if err == nil || !strings.Contains(err.Error(), c.want) || size > 512<<20 {
			t.Errorf("%s: got %.200v after %d MiB", name, err, size>>20)
		}
	}
}
