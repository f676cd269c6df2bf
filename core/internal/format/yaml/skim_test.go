package yaml

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/format"
)

var skimmable = []string{
	"# c\na: 1 # c\n\nb:\n  c: 'it''s'\n  \"d e\": \"x\\ny\"\n  empty:\n",
	"---\n- a\n- - b\n  - c: d\n    e: [f, {g: h}, ]\n-\n  i: j\n--- # next\nk:\n- l\nm: {}\n",
	"---\n# empty\n---\na: 1\n---\n",
	"a: &x\n  b: &y c\nd:\n  <<: *x\n  e: [*y]\nf: &z\n",
	"a: |\r\n  x\r\n\r\n   y\r\n\r\nb: |- # c\r\n z\r\n# end\r\n",
	"{\n \"a\": [ # c\n  1,\n  'x', [b]\n ],\n}\n---\nk: [\n  a, # c\n  b\n]\n",
	"a: two\n  lines\nb: >\n  folded\nc: !tag [\n  1,\n ]\nd:\n  \"\\u00e9\"\ne: http://x/#y",
}

func TestSkimsCommonForms(t *testing.T) {
	for _, source := range skimmable {
		if _, read, _ := skim(source, speller{}); !read {
			t.Errorf("%q was left to the library", source)
		}
	}
}

func FuzzSkim(f *testing.F) {
	sample, err := os.ReadFile("../../../testdata/samples/yaml/service.yaml")
	if err != nil {
		f.Fatal(err)
	}
	for _, source := range append(strings.Split(string(sample), "\n\n"), skimmable...) {
		f.Add(source)
	}
	f.Add("[#: |\n  t\n")
	f.Add("- ? a:\n! ")
	f.Add("0:\t\r\t!")
	f.Fuzz(func(t *testing.T, source string) {
		skimmed, read, err := skim(source, speller{})
		if !read {
			return
		}
		parsed, want := parse(source, speller{})
		if (err == nil) != (want == nil) {
			t.Fatalf("%q: skimmed with %v, parsed with %v", source, err, want)
		}
		if err == nil && dump(skimmed) != dump(parsed) {
			t.Fatalf("%q:\nskimmed %s\nparsed  %s", source, dump(skimmed), dump(parsed))
		}
	})
}

// dump returns all that the editor knows of a document.
func dump(parsed format.Document) string {
	var out strings.Builder
	var walk func(n *node)
	walk = func(n *node) {
		d := n.data
		fmt.Fprintf(&out, "(%v %d %q %q %q %v", n.Span, d.Kind, d.Text, d.Raw, d.Tag,
			[]any{n.form, n.anchor, n.tag, n.indent, n.size, n.height, n.linked, d.Style, d.Anchored, d.Len()})
		for i := range n.length() {
			m := n.member(i)
			if fmt.Fprint(&out, " ", m.start, m.mark); m.key != nil {
				walk(m.key)
			}
			walk(m.value)
		}
		out.WriteString(")")
	}
	doc, _ := parsed.(*document)
	for _, root := range doc.roots {
		walk(root)
	}
	return fmt.Sprint(out.String(), len(doc.blocks), doc.frames)
}
