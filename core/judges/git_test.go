package judges

import (
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

// git's package ships no configuration file.
var git = judge{
	name: "git", format: "git", yes: "true", no: "false",
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		output, err := runQuiet(dir, testtool.Path(t, "git"), "config", "--file", write(t, dir, "file", f.text), "--list", "--null")
		return pairs(output, "\x00", "\n"), err
	}),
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
