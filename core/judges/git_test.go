package judges

import (
	"slices"
	"testing"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

// git's package ships no configuration file.
var git = judge{
	name: "git", format: "git", yes: "true", no: "false",
	read: readGit("git"),
	sample: `[Core]
	editor = first
	Pager="old" ; why
	editor = old # why
	bare = false
[alias] st = old \
		continued
	# twin = x
[remote "origin"]
	fetch = alpha
	fetch = "beta"
[remote "Origin"]
	url = stays
`,
	slots: []slot{
		{path: "core>editor", name: "core.editor"}, {path: "core>pager", name: "core.pager"}, {path: "alias>st", name: "alias.st"},
		{path: "alias>twin", name: "alias.twin"}, {path: `remote "origin">url`, name: "remote.origin.url"}, {path: "user>name", name: "user.name"},
		{path: "core>bare", name: "core.bare", kind: boolean}, {path: `remote "origin">fetch`, name: "remote.origin.fetch", kind: list},
	},
}

func readGit(tool string) reader {
	return oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		output, err := runQuiet(dir, testtool.Path(t, tool), "config", "--file", write(t, dir, "file", f.text), "--list", "--null")
		return pairs(output, "\x00", "\n"), err
	})
}

// TestGitReleasesAgree sets a key to each reading of a bare tab, of which one release or the other had it already.
func TestGitReleasesAgree(t *testing.T) {
	for _, want := range []string{"x y", "x\ty"} {
		result, err := git.render("[a]\n\tb = x\ty\n", edit{"a>b", value.String(want)})
		if err != nil {
			t.Fatal(err)
		}
		for _, tool := range []string{"git", "git-current"} {
			if got := readGit(tool)(t, []file{{text: result.Content}})[0].Settings["a.b"]; !slices.Equal(got, []string{want}) {
				t.Errorf("%s reads %q from %q", tool, got, result.Content)
			}
		}
	}
}
