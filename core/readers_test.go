package core

import (
	"bytes"
	"encoding/json"
	"flag"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/merge/sections"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

// check runs a property with a fixed seed, unless -rapid.seed and -rapid.checks ask for more.
func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, fallback := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Set(name, fallback); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// awkwardString joins the pieces that formats treat specially, and any others.
func awkwardString() *rapid.Generator[string] {
	pieces := append(strings.Fields(`a word é 🔥 : - # ; = , ' " ''' """ \ { } [ ] {{ }} * & ! | > % @ ? ~ / */ --- ... << _ . e
		no y null true 0 7 0644 0x 1e3 22:22 2026-01-02 .inf`), " ", " ", "\n", "\n", "\t", "\r", "`", "\x00", "\x1b", "\u0085", "\u00a0", "\u2028", "\uFEFF")
	piece := rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(pieces), rapid.StringN(0, 2, -1))
	return rapid.Map(rapid.SliceOfN(piece, 0, 6), func(parts []string) string { return strings.Join(parts, "") })
}

// readings gathers texts and their data, for readers that share no code with ours.
type readings struct{ lines bytes.Buffer }

// expect checks text with our own reader at once, and keeps it for the others.
func (r *readings) expect(t *rapid.T, kind Format, text string, want value.Value) {
	t.Helper()
	doc, err := formats[kind].Parse(strings.TrimPrefix(text, byteOrderMark))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	got := doc.Roots()[0]
	if kind == INI {
		got = sections.Data(got, formats[kind].Keys(doc, format.KeyOptions{}))
	}
	if !tree.Equal(got, tree.FromValue(want)) {
		t.Fatalf("%q holds %s, want %s", text, show(got.Value()), show(want))
	}
	line, _ := json.Marshal(map[string]any{"format": kind, "text": text, "data": plain(want)})
	r.lines.Write(append(line, '\n'))
}

func plain(v value.Value) any {
	switch v.Kind() {
	case value.KindNull:
		return nil
	case value.KindString:
		return v.Text()
	case value.KindList:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, plain(item))
		}
		return items
	case value.KindMap:
		entries := map[string]any{}
		for _, entry := range v.Entries() {
			entries[entry.Key] = plain(entry.Value)
		}
		return entries
	default:
		return json.RawMessage(v.Text())
	}
}

// confirm has PyYAML, tomllib, configparser and Python's json read the texts.
func (r *readings) confirm(t *testing.T) {
	t.Helper()
	t.Run("python", func(t *testing.T) {
		reader := exec.Command(testtool.Path(t, "python"), "testdata/readers.py")
		reader.Stdin = &r.lines
		if output, err := reader.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	})
}
