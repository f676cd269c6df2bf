package yaml

import (
	"testing"

	"github.com/inlay-config/inlay/core/internal/tree"
)

func TestDocumentsComeAndGo(t *testing.T) {
	added := tree.NewMap(1)
	added.Set("z", tree.NewString("new"))
	// A plan keeps (k) or removes (r) each document, and adds (a) others.
	for _, c := range []struct{ source, plan, want string }{
		{"a: 1\n---\nb: 1\n---\nc: 1\n", "krk", "a: 1\n---\nc: 1\n"},
		{"a: 1\n---\nb: 1\n", "kr", "a: 1\n"},
		{"a: 1\r\n---\r\nb: 1", "kr", "a: 1"},
		{"# licence\n\na: 1\n---\n# about b\nb: 1\n", "rk", "# licence\n\n# about b\nb: 1\n"},
		{"---\n# about a\na: 1\n---\nb: 1\n", "rk", "---\nb: 1\n"},
		{"a: 1\n--- # b\nb: 1\n", "rk", "--- # b\nb: 1\n"},
		{"a: 1\n---\n---\nb: 1\n", "rkk", "---\n---\nb: 1\n"},
		{"# about a\n---\na: 1\n# about b\n---\nb: 1\n# about c\n---\nc: 1\n", "krk", "# about a\n---\na: 1\n# about b\n# about c\n---\nc: 1\n"},
		{"a: 1\n---\nb: 1\n...\n%YAML 1.1\n---\nc: 1\n", "krk", "a: 1\n...\n%YAML 1.1\n---\nc: 1\n"},
		{"a: 1\n...\n%YAML 1.1\n---\nb: 1\n", "kr", "a: 1\n...\n"},
		{"a: |\n  x\n---\nb: 1", "kr", "a: |\n  x\n"},
		{"#cloud-config\na: 1\n", "r", "#cloud-config\n"},
		{"a: 1\n", "ka", "a: 1\n---\nz: new\n"},
		{"a: 1\r\nb: 1", "kaa", "a: 1\r\nb: 1\r\n---\r\nz: new\r\n---\r\nz: new"},
		{"a: |\n  x", "ka", "a: |-\n  x\n---\nz: new"},
		{"a: 1\n", "ra", "z: new\n"},
		{"---\na: 1\n...\n", "ra", "---\nz: new\n"},
		{"", "ka", "z: new\n"},
		{"# only a comment", "ka", "# only a comment\nz: new"},
	} {
		file, err := Format.Open(c.source)
		if err != nil {
			t.Fatal(err)
		}
		wanted := file.Roots()
		for i, step := range c.plan {
			switch step {
			case 'r':
				wanted[i] = nil
			case 'a':
				wanted = append(wanted, added)
			}
		}
		if result, err := file.ApplyAndVerify(wanted); err != nil || result.Text != c.want {
			t.Errorf("%s on %q: got %q, %v, want %q", c.plan, c.source, result.Text, err, c.want)
		}
	}
}
