package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// changed returns a draft of n in which change has been made to the value at a path.
func changed(n *tree.Node, path tree.Path, change func(draft *tree.Node)) *tree.Node {
	draft := n.Draft()
	if len(path) == 0 {
		change(draft)
	} else if key, isKey := path[0].(string); isKey {
		draft.Set(key, changed(n.Get(key), path[1:], change))
	} else if i, isIndex := path[0].(int); isIndex {
		draft.Items[i] = changed(n.Items[i], path[1:], change)
	}
	return draft
}

func commentingOut(file format.File, path tree.Path) []*tree.Node {
	key, _ := path[len(path)-1].(string)
	return []*tree.Node{changed(file.Roots()[0], path[:len(path)-1], func(draft *tree.Node) {
		draft.Set(key, nil)
		draft.SetNote(key, tree.Note{CommentOut: true})
	})}
}

func relocating(root *tree.Node, list tree.Path, from, to int) []*tree.Node {
	return []*tree.Node{changed(root, list, func(draft *tree.Node) {
		item := draft.Items[from].Draft()
		item.Relocated = true
		draft.Items = slices.Insert(slices.Delete(draft.Items, from, from+1), to, item)
	})}
}

// checkEdit makes an edit in a file with LF, and in one with CRLF.
func checkEdit(t *testing.T, name, source, want string, wanted func(format.File) []*tree.Node) {
	t.Helper()
	for _, end := range []string{"\n", "\r\n"} {
		file := open(t, named(t, name), strings.ReplaceAll(source, "\n", end))
		if result, err := file.ApplyAndVerify(wanted(file)); err != nil || result.Text != strings.ReplaceAll(want, "\n", end) {
			t.Errorf("%q: got %q, %v, want %q", file.Text, result.Text, err, want)
		}
	}
}

func TestCommentingOut(t *testing.T) {
	for _, c := range []struct {
		format, source string
		path           tree.Path
		want           string
	}{
		{"yaml", "# about a\na: 1 # why\nb: 2", tree.Path{"a"}, "# about a\n# a: 1 # why\nb: 2"},
		{"yaml", "m:\n  a:\n    - x\n\n    # y\n    - y\n  b: 2\n", tree.Path{"m", "a"}, "m:\n  # a:\n  #   - x\n  #\n  #   # y\n  #   - y\n  b: 2\n"},
		{"yaml", "a: |\n  x\nb: |+\n  y\n\nc: 1\n", tree.Path{"b"}, "a: |\n  x\n# b: |+\n#   y\n#\nc: 1\n"},
		{"yaml", "m: # why\n  a: 1\nb: 2\n", tree.Path{"m", "a"}, "m: {} # why\n  # a: 1\nb: 2\n"},
		{"yaml", "a: 1\n", tree.Path{"a"}, "{}\n# a: 1\n"},
		{"yaml", "- a: 1\n  b: 2\n", tree.Path{0, "a"}, "- # a: 1\n  b: 2\n"},
		{"yaml", "- a: 1 # why\n- b\n", tree.Path{0, "a"}, "- {}\n  # a: 1 # why\n- b\n"},
		{"yaml", "m: {\n  a: 1,\n  b: 2\n}\n", tree.Path{"m", "b"}, "m: {\n  a: 1\n  # b: 2\n}\n"},
		{"yaml", "m: &m\n  a: 1\n  b: 2\nn: *m\n", tree.Path{"m", "a"}, "m: &m\n  # a: 1\n  b: 2\nn: *m\n"},
		{"toml", "a = [\n  1,\n] # why\nb = 2\n", tree.Path{"a"}, "# a = [\n#   1,\n# ] # why\nb = 2\n"},
		{"toml", "[t]\n  a.x = 1\n  b = 2\n  a.y = 3\n", tree.Path{"t", "a"}, "[t]\n  # a.x = 1\n  b = 2\n  # a.y = 3\n"},
		{"toml", "[t]\na = 1\n\n[u]\n\n[[t.l]]\nb = 2\n", tree.Path{"t"}, "# [t]\n# a = 1\n\n[u]\n\n# [[t.l]]\n# b = 2\n"},
		{"toml", "t.a = 1\n", tree.Path{"t", "a"}, "# t.a = 1\nt = {}\n"},
		{"toml", "t = {\n  a = 1,\n  b = 2,\n}\n", tree.Path{"t", "a"}, "t = {\n  # a = 1,\n  b = 2,\n}\n"},
	} {
		checkEdit(t, c.format, c.source, c.want, func(file format.File) []*tree.Node { return commentingOut(file, c.path) })
	}
}

func TestWhatCannotBeCommentedOutIsRefused(t *testing.T) {
	for _, c := range [][2]string{
		{"yaml", "m: {a: 1, b: 2}\n"},
		{"yaml", "x: &x\n  a: 1\nm:\n  <<: *x\n  b: 2\n"},
		{"yaml", "x: &x\n  a: 1\nm: *x\n"},
		{"toml", "m = {a = 1, b = 2}\n"},
		{"json", "{\"m\": {\n\"a\": 1\n}}"},
	} {
		file := open(t, named(t, c[0]), c[1])
		_, err := file.ApplyAndVerify(commentingOut(file, tree.Path{"m", "a"}))
		if !says(err, "cannot be commented out") || !says(err, "use $delete: true") || fault.From(err).Path.String() != "m.a" {
			t.Errorf("%q: got %#v", c[1], err)
		}
	}
}

func TestRelocating(t *testing.T) {
	for _, c := range []struct {
		format, source string
		from, to       int
		want           string
	}{
		{"yaml", "l:\n  # on a\n  - a\n  # on b\n  - b # why\n", 1, 0, "l:\n  # on b\n  - b # why\n  # on a\n  - a\n"},
		{"yaml", "l:\n  # on a\n  - a\n  # on b\n  - b", 0, 1, "l:\n  # on b\n  - b\n  # on a\n  - a"},
		{"yaml", "l:\n- |\n  # text\n# on b\n- k: | # why\n    b\n", 1, 0, "l:\n# on b\n- k: | # why\n    b\n- |\n  # text\n"},
		{"yaml", "l:\n- a\n# apart\n\n- b\n", 1, 0, "l:\n- b\n- a\n# apart\n\n"},
		{"yaml", "x: &x {k: 1}\nl:\n- a\n- <<: *x # why\n", 1, 0, "x: &x {k: 1}\nl:\n- <<: *x # why\n- a\n"},
		{"yaml", "l:\n- &x a\n# on b\n- *x # why\n", 1, 0, "l:\n- &x a\n# on b\n- *x # why\n"},
		{"yaml", "l:\n- &x a\n# on b\n- [*x] # why\n", 1, 0, "l:\n# on b\n# why\n- - a\n- &x a\n"},
		{"yaml", "l: [a, b, # why\n  c]\n", 0, 1, "l: [b, a, # why\n  c]\n"},
		{"yaml", "l: [a, b: ]\n", 1, 0, "l: [b: , a ]\n"},
		{"yaml", "l: [a, b, c]\n", 2, 0, "l: [c, a, b]\n"},
		{"toml", "l = [\n  # on 1\n  1,\n  # on 2\n  2 # why\n]\n", 1, 0, "l = [\n  # on 2\n  2, # why\n  # on 1\n  1\n]\n"},
		{"toml", "l = [1, 2,\n  # on 3\n  3, # why\n]\n", 2, 1, "l = [1, \n  # on 3\n  # why\n  3, 2,\n]\n"},
		{"toml", "# on a\n[[l]]\nn = 'a'\n\n# on b\n[[l]] # why\nn = 'b'\n", 1, 0, "# on b\n[[l]] # why\nn = 'b'\n\n# on a\n[[l]]\nn = 'a'\n"},
		{"toml", "# on a\n[[l]]\nn = 'a'\n\n[[l]]\n\n[t]\n", 0, 1, "[[l]]\n\n# on a\n[[l]]\nn = 'a'\n\n[t]\n"},
		{"json", "{\"l\": [\n  // on 1\n  1,\n  2\n]}", 0, 1, "{\"l\": [\n  2,\n  // on 1\n  1\n]}"},
	} {
		checkEdit(t, c.format, c.source, c.want, func(file format.File) []*tree.Node {
			return relocating(file.Roots()[0], tree.Path{"l"}, c.from, c.to)
		})
	}
}

func TestRelocatingStatements(t *testing.T) {
	for _, c := range []struct {
		format, source, key string
		from, to            int
		want                string
	}{
		{"systemd", "[S]\n# on a\nA=a\nB=1\n# on b\nA = b \\\n  c", "A", 1, 0, "[S]\n# on b\nA = b \\\n  c\n# on a\nA=a\nB=1"},
		{"sshd", "# on 1\nport=1 # why\nPort 2\n", "port", 0, 1, "Port 2\n# on 1\nport=1 # why\n"},
		{"ini", "# on a\n[P]\nn=a\n\n# on b\n[P] # why\nn = b\n", "P\n", 1, 0, "# on b\n[P] # why\nn = b\n\n# on a\n[P]\nn=a\n"},
		{"ini", "# on a\n[P]\nn=a\n\n[P]\nn=b\n\n[Q]\n", "P\n", 0, 1, "[P]\nn=b\n\n# on a\n[P]\nn=a\n\n[Q]\n"},
		{"hosts", "::1 a\n# on b\n::2  b # why\n", "\n", 1, 0, "# on b\n::2  b # why\n::1 a\n"},
		{"nginx", "h {\n  # on a\n  s { a 1; } # why\n  s {\n    b 2;\n  }\n}\n", "s\n", 0, 1, "h {\n  s {\n    b 2;\n  }\n  # on a\n  s { a 1; } # why\n}\n"},
		{"nginx", "allow a; allow b;\n", "allow", 1, 0, "allow b;\nallow a;\n"},
	} {
		checkEdit(t, c.format, c.source, c.want, func(file format.File) []*tree.Node {
			return relocating(file.Roots()[0], pathTo(t, file, c.key), c.from, c.to)
		})
	}
}

func TestCommentingOutStatements(t *testing.T) {
	for _, c := range [][4]string{
		{"sshd", "Port 1 # why\n  port 2\nUseDNS no\n", "port", "#Port 1 # why\n  #port 2\nUseDNS no\n"},
		{"php", "; a\nb = 1\n", "b", "; a\n;b = 1\n"},
		{"systemd", "[S]\nA=a \\\n  b\nB=1\n", "A", "[S]\n#A=a \\\n  #b\nB=1\n"},
		{"ini", "[a]\n; why\nk=1\n\n[b]\n", "a\n", ";[a]\n; why\n;k=1\n\n[b]\n"},
		{"nginx", "s {\n  a 1; # why\n}\nb 2;\n", "s\n", "#s {\n  #a 1; # why\n#}\nb 2;\n"},
	} {
		checkEdit(t, c[0], c[1], c[3], func(file format.File) []*tree.Node { return commentingOut(file, pathTo(t, file, c[2])) })
	}
}

func TestRelocatingAnItemThatChanges(t *testing.T) {
	for _, c := range [][3]string{
		{"yaml", "l:\n- n: a\n# on b\n- n: 0x1F # why\n  k: x # old\n", "l:\n# on b\n- n: 0x1F # why\n  k: new # old\n- n: a\n"},
		{"toml", "[[l]]\nn = 1\n\n# on b\n[[l]]\nn = 0x1F\nk = 'x' # old\n", "# on b\n[[l]]\nn = 0x1F\nk = 'new' # old\n\n[[l]]\nn = 1\n"},
	} {
		checkEdit(t, c[0], c[1], c[2], func(file format.File) []*tree.Node {
			root := changed(file.Roots()[0], tree.Path{"l", 1}, func(item *tree.Node) { item.Set("k", tree.NewString("new")) })
			return relocating(root, tree.Path{"l"}, 1, 0)
		})
	}
}

// verdict returns what the check makes of an editor, as [rewriting] takes it.
func verdict(file format.File, wanted []*tree.Node, edit ...string) error {
	file.Document = faulty{file.Document, rewriting(file.Text, edit...)}
	_, err := file.ApplyAndVerify(wanted)
	return err
}

// pathTo returns the path of the list that holds a key's lines.
func pathTo(t *testing.T, file format.File, key string) tree.Path {
	t.Helper()
	found, path := file.Roots()[0].Find(func(n *tree.Node) bool { return n.Get(key) != nil })
	if found == nil {
		t.Fatalf("there is no key %s", key)
	}
	return path.With(key)
}

func TestTheCheckHoldsCommentingOutToWhatWasAsked(t *testing.T) {
	file := open(t, named(t, "systemd"), "[S]\nA=1\nB=2\n")
	wanted := commentingOut(file, pathTo(t, file, "A"))
	if err := verdict(file, wanted, "A=1", "#A=1"); err != nil {
		t.Error(err)
	}
	if err := verdict(file, wanted, "A=1\n", ""); !says(err, "was to be commented out") {
		t.Errorf("deleted: got %v", err)
	}
	if err := verdict(file, wanted, "A=1", "#A=1 and more"); !says(err, "not asked for") {
		t.Errorf("with more words: got %v", err)
	}
}

func TestTheCheckHoldsMovedCommentsToWhatWasAsked(t *testing.T) {
	file := open(t, named(t, "systemd"), "[S]\nExecStartPre=a\n# on b\nExecStartPre=b\n")
	path := pathTo(t, file, "ExecStartPre")
	move := pairs("\n", "\n# on b\nExecStartPre=b\n", "# on b\nExecStartPre=b\n", "")
	if err := verdict(file, relocating(file.Roots()[0], path, 1, 0), move...); err != nil {
		t.Error(err)
	}
	if err := verdict(file, relocating(file.Roots()[0], path, 1, 0), "\n", "\nExecStartPre=b\n", move[2], ""); !says(err, "lose this comment") {
		t.Errorf("without its comment: got %v", err)
	}
	reversed := changed(file.Roots()[0], path, func(lines *tree.Node) { slices.Reverse(lines.Items) })
	if err := verdict(file, []*tree.Node{reversed}, move...); !says(err, outOfPlace) {
		t.Errorf("not relocated: got %v", err)
	}
}

func TestTheCheckHoldsARetiredItemToItsComment(t *testing.T) {
	file := open(t, named(t, "yaml"), "- a: 1\n- b: 2\n")
	root := file.Roots()[0].Draft()
	root.Items = root.Items[1:]
	if err := verdict(file, []*tree.Node{root}, "- a: 1", "# - a: 1"); !says(err, "not asked for") {
		t.Errorf("only removed: got %v", err)
	}
	root.Retire(root.Base.Items[0])
	if err := verdict(file, []*tree.Node{root}, "- a: 1", "# - a: 1"); err != nil {
		t.Error(err)
	}
	if err := verdict(file, []*tree.Node{root}, "- a: 1\n", ""); !says(err, "was to be commented out") {
		t.Errorf("deleted: got %v", err)
	}
}
