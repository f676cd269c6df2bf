package main

import (
	"fmt"
	"testing"
)

func glob(patterns any) object {
	return object{"glob": patterns, "config_overrides": object{"port": 2}}
}

func TestGlob(t *testing.T) {
	m := newMachine(t, files{
		"/d/b.yaml": oldText, "/d/a.yaml": newText, "/d/$HOME [x].yaml": oldText, "/e/c.yaml": oldText, "/dev/null": "",
		"/d/.hidden.yaml": oldText, "/d/folder.yaml/x": "", "/d/nowhere.yaml": "-> gone", "/d/masked.yaml": "-> /dev/null",
	})
	request := glob([]string{"/e/?.yaml", "/d/*.yaml", "/d/[!a].yaml", "/no/such.yaml"})
	reply := succeeds(t, m.call(request, object{"_ansible_check_mode": true, "_ansible_diff": true}), true)
	equal(t, "order", column(reply, "path"), `["/d/$HOME [x].yaml","/d/a.yaml","/d/b.yaml","/e/c.yaml"]`)
	equal(t, "changed", column(reply, "changed"), "[true,false,true,true]")
	equal(t, "diffs", len(reply["diff"].([]any)), 3)
	m.refuses(m.call(request, object{"validate": `sh -c 'case $0 in */e/.inlay*) exit 1; esac' %s`}), "/e/c.yaml")
	m.refuses(m.call(glob([]string{"/d/b.yaml", "/d/*/x"})), "/d/folder.yaml/x", "config_type")

	reply = succeeds(t, m.call(object{"glob": "/d/?.yaml", "_inlay_inspect": true}), false)
	equal(t, "what is read", column(reply, "path")+column(reply, "data"), `["/d/a.yaml","/d/b.yaml"][{"port":2},{"port":1}]`)
	for _, none := range []any{"/no/*.yaml", []string{}} {
		equal(t, "no match", encoded(succeeds(t, m.call(glob(none)), false)), `{"changed":false,"changes":[],"files":[]}`)
	}

	reply = succeeds(t, m.call(batch(nil, glob("/no/*"), request, edit("/d/a.yaml", nil))), true)
	equal(t, "items", column(reply, "changed"), "[false,true,false]")
	equal(t, "the glob's files", column(reply["files"].([]any)[1].(object), "changed"), "[true,false,true,true]")
	m.changed(files{"/d/b.yaml": newText, "/d/$HOME [x].yaml": newText, "/e/c.yaml": newText})
}

func TestRelativeGlob(t *testing.T) {
	m := newMachine(t, files{"/odd [name]/link": "-> ../far/in", "/far/in/x": "", "/far/a.yaml": oldText, "/odd [name]/a.yaml": oldText})
	command := call(glob("link/../*.yaml"))
	command.Dir = m.path("/odd [name]")
	succeeds(t, command, true)
	m.changed(files{"/far/a.yaml": newText})
}

func TestGlobRefuses(t *testing.T) {
	set := files{"/pipe/a.yaml": oldText, "/pipe/b.yaml": fifo, "/loop/a.yaml": "-> a.yaml"}
	for i := range 1001 {
		set[fmt.Sprint("/many/", i, ".yaml")] = oldText
	}
	for i := range 50 {
		set[fmt.Sprint("/maze/", i)] = "-> ."
	}
	m := newMachine(t, set)
	for pattern, says := range map[string]string{
		"/many/*": "limit of 1000 files", "/maze/*/*/*/*/*/*/*": "limit of 256 MiB",
		"/pipe/*": "FIFO", "/loop/*": "loop", "/[": "not closed", "": "empty",
	} {
		m.refuses(m.call(glob(pattern)), says)
	}
	m.refuses(m.call(glob("/*"), object{"path": "/a"}), "excludes path")
	m.refuses(m.call(glob("/*"), object{"create": true}), "create needs path")
}

func TestStarInPathWarns(t *testing.T) {
	m := newMachine(t, files{"/a.yaml": oldText, "/real*.yaml": newText})
	m.refuses(m.call(edit("/*.yaml", nil)), "give it as glob")
	says(t, succeeds(t, m.call(edit("/*.yaml", object{"skip_missing": true})), false)["warnings"], "give it as glob")
	says(t, succeeds(t, m.call(object{"src": "/*.yaml", "_inlay_inspect": true}), false)["warnings"], "give it as glob")
	equal(t, "warnings", succeeds(t, m.call(edit("/real*.yaml", nil)), false)["warnings"], nil)
	m.changed(nil)
}
