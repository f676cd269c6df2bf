package format_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/toml"
	"github.com/inlay-config/inlay/core/internal/format/yaml"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Each source has the string s, in which old becomes new.
var styled = []struct {
	format                 format.Format
	source, old, new, want string
}{
	{yaml.Format, "s: |- # c\n    a=1\nz: 1\n", "1", "2", "s: |- # c\n    a=2\nz: 1\n"},
	{yaml.Format, "s: \"a: 1\\nb: 1\\n\"\n", "a: 1", "a: 2", "s: \"a: 2\\nb: 1\\n\"\n"},
	{yaml.Format, "s: '{\"a\": 1}'\n", "1", "2", "s: '{\"a\": 2}'\n"},
	{yaml.Format, "s: a=1\n", "1", "1\nb=2", "s: |-\n  a=1\n  b=2\n"},
	{yaml.Format, "s: >-\n  --a=1\n  --b=1\n", "--b=1", "--b=2 --c", "s: >-\n  --a=1\n  --b=2\n  --c\n"},
	{yaml.Format, "s: >\r\n  a b\r\n  c d\r\n  e\r\n", "c ", "", "s: >\r\n  a b\r\n  d\r\n  e\r\n"},
	{yaml.Format, "s: >\n  {\n    \"a\": 1\n  }\n\n  two\n  lines\n", "1", "2", "s: >\n  {\n    \"a\": 2\n  }\n\n  two\n  lines\n"},
	{toml.Format, "s = '{\"a\": 1}'\n", "1", "2", "s = '{\"a\": 2}'\n"},
	{toml.Format, "s = 'a=1'\n", "1", "1\nb=\"\"\n", "s = '''\na=1\nb=\"\"\n'''\n"},
	{toml.Format, "s = \"a=1\\nb=1\"\n", "a=1", "a=2", "s = \"a=2\\nb=1\"\n"},
	{toml.Format, "s = '''a=1\nb=\\'''\n", "1", "2", "s = '''a=2\nb=\\'''\n"},
	{toml.Format, "s = \"\"\"\r\na=1\r\n\"\"\"\r\n", "1", "2", "s = \"\"\"\r\na=2\r\n\"\"\"\r\n"},
}

func withText(t *testing.T, file format.File, text string) string {
	t.Helper()
	root := file.Roots()[0].Draft()
	root.Set("s", root.Get("s").WithText(text))
	result, err := file.ApplyAndVerify([]*tree.Node{root})
	if err != nil {
		t.Fatalf("%q onto %q: %v", text, file.Text, err)
	}
	return result.Text
}

func TestAnEditedStringKeepsItsStyle(t *testing.T) {
	for _, c := range styled {
		file := open(t, c.format, c.source)
		if got := withText(t, file, strings.Replace(file.Roots()[0].Get("s").Text, c.old, c.new, 1)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// FuzzStyles requires that each style holds any text, or gives way to one that does.
func FuzzStyles(f *testing.F) {
	for _, text := range []string{"", "\n a\n\nb  c \td\n\n", "a\n \nb", "'''", "\"", "a\r\nb", "# a\n--- b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("the core refuses it")
		}
		for _, c := range styled {
			withText(t, open(t, c.format, c.source), text)
		}
	})
}
