package format_test

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/json"
	"github.com/inlay-config/inlay/core/internal/format/toml"
	"github.com/inlay-config/inlay/core/internal/format/yaml"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

type editFunc func(wanted []*tree.Node) []text.Splice

// faulty is a document with another editor.
type faulty struct {
	format.Document
	edit editFunc
}

func (f faulty) Edit(wanted []*tree.Node) ([]text.Splice, error) { return f.edit(wanted), nil }

func open(t *testing.T, f format.Format, source string) format.File {
	t.Helper()
	file, err := f.Open(source)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// checked returns the verdict on an editor that is asked for the data of wanted.
func checked(t *testing.T, f format.Format, source, wanted string, edit editFunc) error {
	t.Helper()
	file := open(t, f, source)
	file.Document = faulty{file.Document, edit}
	_, err := file.ApplyAndVerify(open(t, f, wanted).Roots())
	return err
}

// swapping is an editor that puts fresh in the place of the first old.
func swapping(source, old, fresh string) editFunc {
	start := strings.Index(source, old)
	return func([]*tree.Node) []text.Splice {
		return []text.Splice{{Span: text.Span{Start: start, End: start + len(old)}, Text: fresh}}
	}
}

// rewriting is an editor with a splice for each pair of an old text and a fresh one, less
// what the two start with alike. Each old text is the next in the source; "$" is its end.
func rewriting(source string, pairs ...string) editFunc {
	var splices []text.Splice
	for at := 0; len(pairs) > 0; pairs = pairs[2:] {
		old, fresh := pairs[0], pairs[1]
		if old == "$" {
			old, at = "", len(source)
		}
		start := at + strings.Index(source[at:], old)
		at = start + len(old)
		for start < at && strings.HasPrefix(fresh, source[start:start+1]) {
			start, fresh = start+1, fresh[1:]
		}
		splices = append(splices, text.Splice{Span: text.Span{Start: start, End: at}, Text: fresh})
	}
	return func([]*tree.Node) []text.Splice { return splices }
}

func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }

func TestWrongDataIsCaught(t *testing.T) {
	const source, wanted = `{"a": 1, "b": 1}`, `{"a": 2, "b": 1}`
	if err := checked(t, json.Format, source, wanted, swapping(source, "1", "2")); err != nil {
		t.Errorf("a right edit: %v", err)
	}
	for _, result := range []string{source, `{"a": 2}`, `{"a": 2, "b": "1"}`, `{"a": 2, "b": 1, "c": 1}`, `{"a": 2, "b": 1`} {
		if err := checked(t, json.Format, source, wanted, swapping(source, source, result)); !says(err, "not hold the wanted data") {
			t.Errorf("%s: got %v", result, err)
		}
	}
}

func TestSplicesOutOfPlaceAreCaught(t *testing.T) {
	for _, spans := range [][]text.Span{{{Start: 1, End: 9}}, {{Start: 2, End: 1}}, {{Start: 1, End: 2}, {Start: 1, End: 2}}} {
		err := checked(t, json.Format, "[1]", "[2]", func([]*tree.Node) (splices []text.Splice) {
			for _, span := range spans {
				splices = append(splices, text.Splice{Span: span, Text: "2"})
			}
			return splices
		})
		if !says(err, "safety check") {
			t.Errorf("%v: got %v", spans, err)
		}
	}
}

func TestAnEditorThatPutsTheOldValueInWantedIsCaught(t *testing.T) {
	const source = "a:\n  b: [1]\n"
	old := open(t, yaml.Format, source).Roots()[0]
	for name, meddle := range map[string]func(wanted []*tree.Node){
		"root":   func(wanted []*tree.Node) { wanted[0] = old },
		"entry":  func(wanted []*tree.Node) { wanted[0].Set("a", old.Get("a")) },
		"scalar": func(wanted []*tree.Node) { wanted[0].Get("a").Get("b").Items[0].Text = "1" },
	} {
		err := checked(t, yaml.Format, source, "a:\n  b: [2]\n", func(wanted []*tree.Node) []text.Splice {
			meddle(wanted)
			return nil
		})
		if !says(err, "safety check") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// Each source holds numbered comments, and a 1 that is to become 2. The key gone is to go.
var commented = []struct {
	format         format.Format
	source, wanted string
	stay, mayGo    []string
}{
	{
		yaml.Format,
		"# c1\na: 1 # c2\nl:\n  # c3\n  - x # c4\n  - [y, # c5\n    '# no']\nb: | # c6\n  # no\n# c7\ngone: # g1\n  # g2\n  k: v # g3\n# c8\n",
		"a: 2\nl: [x, [y, '# no']]\nb: \"# no\\n\"\n",
		[]string{"# c1", "# c2", "# c3", "# c4", "# c5", "# c6", "# c7", "# c8"}, []string{"# g1", "# g2", "# g3"},
	},
	{
		toml.Format,
		"# c1\na = 1 # c2\nl = [ # c3\n  '# no', # c4\n]\n[t] # c5\nk.j = 0 # c6\n# c7\n[gone] # g1\n# g2\nk = 0 # g3\n# c8\n",
		"a = 2\nl = ['# no']\nt.k.j = 0\n",
		[]string{"# c1", "# c2", "# c3", "# c4", "# c5", "# c6", "# c7", "# c8"}, []string{"# g1", "# g2", "# g3"},
	},
	{
		json.Format,
		"// c1\n{\"a\": /* c2 */ 1, // c3\n\"l\": [\"// no\" /* c4 */],\n// c5\n\"gone\": [ // g1\n0] // g2\n// c6\n} // c7\n",
		`{"a": 2, "l": ["// no"]}`,
		[]string{"// c1", "/* c2 */", "// c3", "/* c4 */", "// c5", "// c6", "// c7"}, []string{"// g1", "// g2"},
	},
}

func TestAnEditorThatDropsACommentIsCaught(t *testing.T) {
	for _, c := range commented {
		right, err := open(t, c.format, c.source).ApplyAndVerify(open(t, c.format, c.wanted).Roots())
		if err != nil {
			t.Fatal(err)
		}
		for _, comment := range c.mayGo {
			if strings.Contains(right.Text, comment) {
				t.Errorf("%s outlived its value, so that nothing shows that it may go", comment)
			}
		}
		for _, comment := range c.stay {
			without := strings.Replace(right.Text, comment, "", 1)
			err := checked(t, c.format, c.source, c.wanted, swapping(c.source, c.source, without))
			line := text.Source(c.source).Line(strings.Index(c.source, comment))
			if !says(err, "lose this comment") || fault.From(err).Line != line {
				t.Errorf("without %s of line %d: got %#v", comment, line, err)
			}
		}
	}
}

func TestACommentMayMoveButNotBecomeText(t *testing.T) {
	const source = "a: 1 # why\n"
	if err := checked(t, yaml.Format, source, "a: 2", rewriting(source, "", "# why\n", "1 # why", "2")); err != nil {
		t.Error(err)
	}
	if err := checked(t, yaml.Format, source, "a: '1 # why'", swapping(source, source, "a: '1 # why'\n")); !says(err, "lose this comment") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAnOddFormBesideTheEditIsBlamed(t *testing.T) {
	const source = "odd: [x]#tight\n\nnear: 1\nb: 1\nfar: 1\n"
	for key, blamed := range map[string]bool{"near": true, "far": false} {
		wanted := strings.Replace(source, key+": 1", key+": 2", 1)
		err := checked(t, yaml.Format, source, wanted, swapping(source, key+": 1", key+": 3"))
		if says(err, "no space before it") != blamed || says(err, "report it as a bug") == blamed {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

func TestLine(t *testing.T) {
	for _, c := range []struct {
		format   format.Format
		source   string
		document int
		path     tree.Path
		line     int
	}{
		{yaml.Format, "a: 1\n---\n# c\nb:\n  - x\n  - c: 1\n    d: 2\n", 1, tree.Path{"b", 1, "d"}, 7},
		{yaml.Format, "a: 1\n---\n# c\nb: 1\n", 1, nil, 4},
		{yaml.Format, "a: &x {k: 1}\nb: 0\nb: *x\n", 0, tree.Path{"b", "k"}, 3},
		{toml.Format, "a = 1\n[[t]]\n[[t]]\nk.l = [\n  1,\n  2,\n]\n", 0, tree.Path{"t", 1, "k", "l", 1}, 6},
		{toml.Format, "a = 1\n[t.u]\nk = 1\n", 0, tree.Path{"t", "u", "absent"}, 2},
		{json.Format, "// c\n{\"a\": 1,\n\"b\": [0,\n{\n\"c\":\n1}]}", 0, tree.Path{"b", 1, "c"}, 5},
		{json.Format, "\n{\"a\": 1}", 0, tree.Path{"a", "deeper"}, 2},
	} {
		if line := open(t, c.format, c.source).Line(c.document, c.path); line != c.line {
			t.Errorf("%v in %q: line %d, want %d", c.path, c.source, line, c.line)
		}
	}
}
