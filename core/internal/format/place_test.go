package format_test

import (
	"testing"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/table"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func named(t *testing.T, name string) format.Format {
	t.Helper()
	f, found := table.Named(name)
	if !found {
		t.Fatalf("there is no format %s", name)
	}
	return f
}

// drafted returns want as a merge would: as an edit of old that shares all that is equal.
func drafted(old, want *tree.Node) *tree.Node {
	switch {
	case tree.Equal(old, want):
		return old
	case old == nil || old.IsScalar() || old.Kind != want.Kind:
		return want
	}
	draft := want.CopyAs(old)
	for i := range min(len(old.Items), len(want.Items)) {
		draft.Items[i] = drafted(old.Items[i], want.Items[i])
	}
	for entry := range want.Entries() {
		draft.Set(entry.Key, drafted(old.Get(entry.Key), entry.Value))
	}
	return draft
}

// A mistake is a pair of editors, as [rewriting] takes them, whose results hold the same data.
type mistake struct {
	format, source string
	right, wrong   []string
}

func pairs(texts ...string) []string { return texts }

// checkMistakes requires the check to pass each right editor, and to refuse each wrong one in these words.
func checkMistakes(t *testing.T, words string, mistakes []mistake) {
	t.Helper()
	for _, m := range mistakes {
		f := named(t, m.format)
		file := open(t, f, m.source)
		right, _ := text.Apply(text.Source(m.source), rewriting(m.source, m.right...)(nil))
		wanted := []*tree.Node{drafted(file.Roots()[0], open(t, f, right).Roots()[0])}
		verdict := func(edit []string) error {
			file := file
			file.Document = faulty{file.Document, rewriting(m.source, edit...)}
			_, err := file.ApplyAndVerify(wanted)
			return err
		}
		if err := verdict(m.right); err != nil {
			t.Errorf("%q in %q: %v", m.right, m.source, err)
		}
		if err := verdict(m.wrong); !says(err, words) {
			t.Errorf("%q in %q: got %v", m.wrong, m.source, err)
		}
	}
}

const outOfPlace = "where no change was asked for"

func TestARespeltSiblingIsCaught(t *testing.T) {
	checkMistakes(t, outOfPlace, []mistake{
		{"yaml", "a: 1\nb: 0x1F\n", pairs("1", "2"), pairs("1", "2", "0x1F", "31")},
		{"yaml", "m: {a: 1, b: 0x1F}\n", pairs("1", "2"), pairs("1, b: 0x1F", "2, b: 31")},
		{"yaml", "l:\n  - 1\n  - 'x'\n", pairs("1", "2"), pairs("1", "2", "'x'", "x")},
		{"yaml", "a: &n 0\nb: 1\nc: *n\n", pairs("1", "2"), pairs("1", "2", "*n", "0")},
		{"toml", "a = 1\nb = 0x1F\n", pairs("1", "2"), pairs("1", "2", "0x1F", "31")},
		{"toml", "a = 1\nb = [\n  0,\n]\n", pairs("1", "2"), pairs("1", "2", ",", "")},
		{"json", `{"a": 1, "b": 1.50}`, pairs("1", "2"), pairs("1", "2", "1.50", "1.5")},
		{"json", `{"a": 1, "b": 1.5}`, pairs("1", "2"), pairs("1", "2", "5", "50")},
		{"sshd", "Port 1\nBanner   none\n", pairs("1", "2"), pairs("1", "2", "   ", " ")},
	})
}

func TestAChangedKeyThatMovesIsCaught(t *testing.T) {
	const sshd = "Port 1\nInclude extra.conf\n"
	checkMistakes(t, outOfPlace, []mistake{
		{"sshd", sshd, pairs("1", "2"), pairs("Port 1\n", "", "$", "Port 2\n")},
		{"sshd", sshd, pairs("1", "2", "$", "Banner none\n"), pairs("Port 1\n", "", "$", "Banner none\nPort 2\n")},
		{"sshd", sshd, pairs("1", "2", "$", "Banner none\n"), pairs("Port 1", "Banner none", "$", "Port 2\n")},
		{"mysql", "[a]\nk = 1\n!include x\n", pairs("1", "2"), pairs("k = 1\n", "", "$", "k = 2\n")},
		{"mysql", "[a]\nk = 1\n!include x\n", pairs("1", "2"), pairs("[a]\n", "[a]\n!include x\n", "1", "2", "!include x\n", "")},
		{"yaml", "a: 1\nb: 0\n", pairs("1", "2"), pairs("a: 1\n", "", "$", "a: 2\n")},
		{"yaml", "a: 1\nb: 0\n", pairs("1", "[2]", "$", "c: 0\n"), pairs("a: 1\n", "c: 0\n", "$", "a: [2]\n")},
		{"toml", "a = 1\nb = 0\n", pairs("1", "2", "$", "c = 0\n"), pairs("a = 1\n", "", "$", "c = 0\na = 2\n")},
		{"toml", "[a]\nk = 1\n[b]\n", pairs("1", "2"), pairs("[a]\nk = 1\n", "", "$", "[a]\nk = 2\n")},
		{"json", `{"a": 1, "b": 0}`, pairs("1", "2"), pairs(`"a": 1, `, "", "0", `0, "a": 2`)},
	})
}

func TestALostBlankLineIsCaught(t *testing.T) {
	checkMistakes(t, outOfPlace, []mistake{
		{"yaml", "a: 1\n\nb: 0\n", pairs("1", "2"), pairs("1\n\n", "2\n")},
		{"yaml", "a: 1\n\nb: 0\n", pairs("a: 1\n", ""), pairs("a: 1\n", "", "\n", "")},
		{"yaml", "a: 1\nb: |\n  x\n\nc: 0\n", pairs("1", "2"), pairs("1", "2", "x\n\n", "x\n")},
		{"yaml", "a: 1\nb: 0\n\n", pairs("1", "2"), pairs("1", "2", "\n\n", "\n")},
		{"toml", "[s]\na = 1\n\n[t]\n", pairs("1", "2"), pairs("1\n", "2\n", "\n", "")},
		{"json", "{\n\"a\": 1,\n\n\"b\": 0\n}\n", pairs("1", "2"), pairs("1", "2", "\n\n", "\n")},
		{"systemd", "[A]\nK=1\n\n[B]\nK=0\n", pairs("1", "2"), pairs("1\n", "2\n", "\n", "")},
		{"sysctl", "a = 1\nb = 0\n", pairs("1", "2"), pairs("1", "2", "0\n", "0")},
	})
}

func TestAnotherLineEndIsCaught(t *testing.T) {
	mistakes := []mistake{
		{"yaml", "a: 1\r\n", pairs("$", "b: 0\r\n"), pairs("$", "b: 0\n")},
		{"yaml", "a: 1\r", pairs("$", "b: 0\r"), pairs("$", "b: 0\n")},
		{"toml", "a = 1\r\n", pairs("$", "b = 0\r\n"), pairs("$", "b = 0\n")},
		{"json", "[\r\n1\r\n]", pairs("1", "1,\r\n0"), pairs("1", "1,\n0")},
		{"sshd", "Port 1\r\n", pairs("$", "Banner none\r\n"), pairs("$", "Banner none\n")},
		{"sshd", "Port 1\n", pairs("$", "Banner none\n"), pairs("$", "Banner none\r\n")},
	}
	checkMistakes(t, "end a line here as the file does not", mistakes)
}

func TestAFileWithMixedLineEndsTakesEither(t *testing.T) {
	const source = "a: 1\r\nb: 1\n"
	for _, end := range []string{"\n", "\r\n"} {
		if err := checked(t, named(t, "yaml"), source, source+"c: 1", rewriting(source, "$", "c: 1"+end)); err != nil {
			t.Errorf("%q: %v", end, err)
		}
	}
}

func TestACommentThatWasNotAskedForIsCaught(t *testing.T) {
	checkMistakes(t, "a comment that was not asked for", []mistake{
		{"yaml", "a: 1\nb: 0\n", pairs("a: 1\n", ""), pairs("", "# ")},
		{"toml", "a = 1\n", pairs("1", "2"), pairs("1", "2 # was 1")},
		{"sshd", "Port 1\nBanner none\n", pairs("Port 1\n", ""), pairs("", "#")},
	})
}

func TestATagThatIsNoDataMayGoWithAnEdit(t *testing.T) {
	for _, tag := range []string{"!", "!!seq"} {
		checkEdit(t, "yaml", "l: "+tag+" [1, 2]\n", "l: [1]\n", func(file format.File) []*tree.Node {
			return []*tree.Node{changed(file.Roots()[0], tree.Path{"l"}, func(l *tree.Node) { l.Items, l.Untagged = l.Items[:1], true })}
		})
	}
}
