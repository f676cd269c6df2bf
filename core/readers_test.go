package core

import (
	"bytes"
	"encoding/json"
	"flag"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/yaml"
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
func (r *readings) expect(t rapid.TB, kind Format, text string, want value.Value) {
	t.Helper()
	doc, err := named(kind).Parse(strings.TrimPrefix(text, byteOrderMark))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	got := doc.Roots()[0]
	if kind == XML {
		got = tree.FromValue(got.Value()) // with $raw for each expression
	}
	if kind == INI {
		data, err := formats[kind].View(doc, format.Options{}).Data(nil)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		got = data[0]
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

// confirm has PyYAML, tomllib, configparser, expat and Python's json read the texts.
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

// lookalikes returns strings that resemble another type: every short one from the
// characters of numbers, and the words and times in other spellings.
func lookalikes() []string {
	all := []string{""}
	for start := 0; len(all[start]) < 4; start++ {
		for _, c := range "019.,:_-+exob" {
			all = append(all, all[start]+string(c))
		}
	}
	for word := range strings.FieldsSeq("y n yes no on off true false null .inf -.inf +.inf .nan") {
		for capitals := range 1 << len(word) {
			spelled := []rune(word)
			for i, r := range spelled {
				if capitals>>i&1 == 1 {
					spelled[i] = unicode.ToUpper(r)
				}
			}
			all = append(all, string(spelled))
		}
	}
	for _, time := range []string{"", " 3:04:05", "T03:04:05.5", "t03:04:05Z", " 03:04:05 +0100", " 03:04:05 -1", " 03:04:05+01:", "T03:04:05 +01:00"} {
		all = append(all, "2026-01-02"+time, "2026-1-2"+time, "-2026-01-02"+time)
	}
	return append(all, "~", "=", "<<", "1,000.5", "1,000,000", "1.0e+3", "1_0.5e-1", "0x1,F", "1:30:00.5", "190:20:30", ":a b")
}

// Our reader shares its table with our writer, so these are the judges of what stays plain.
func TestOtherReadersTakeOurStringsForStrings(t *testing.T) {
	var items []value.Value
	for _, s := range lookalikes() {
		items = append(items, value.String(s))
	}
	data := one("l", value.List(items...))
	input := func(writer format.Format) []byte {
		result, err := (&engine.Job{Format: writer, Data: data}).Run()
		if err != nil {
			t.Fatal(err)
		}
		line, _ := json.Marshal(map[string]any{"format": YAML, "text": result.Content, "data": plain(data)})
		return append(line, '\n')
	}
	var python readings
	python.lines.Write(input(yaml.Format))
	python.lines.Write(input(yaml.Frozen))
	python.confirm(t)
	t.Run("ruby", func(t *testing.T) {
		misread := func(writer format.Format) []string {
			reader := exec.Command(testtool.Path(t, "ruby"), "testdata/readers.rb")
			reader.Stdin = bytes.NewReader(input(writer))
			output, err := reader.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			return strings.Fields(string(output))
		}
		if wrong := misread(yaml.Format); len(wrong) > 0 {
			t.Errorf("%d strings are misread: %.20q", len(wrong), wrong[:min(len(wrong), 20)])
		}
		// Userdata is for PyYAML alone, which shows that this reader finds something.
		if wrong := misread(yaml.Frozen); !slices.Contains(wrong, "1,000,000") || !slices.Contains(wrong, "yEs") {
			t.Errorf("in userdata, only %d strings are misread", len(wrong))
		}
	})
}
