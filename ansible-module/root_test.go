package main

import (
	"path/filepath"
	"testing"
)

// Each way out has a file of the same name at its end, inside the root and outside.
func TestNothingLeadsOutOfRoot(t *testing.T) {
	m := newMachine(t)
	outside := filepath.Dir(m.root)
	m.put(files{
		"/../a.yaml": "port: " + secret + "\n", "/../only.yaml": "port: " + secret + "\n",
		"/up": "-> ../..", "/d/relative.yaml": "-> ../../a.yaml", "/d/absolute.yaml": "-> " + outside + "/a.yaml", "/d/folder": "-> " + outside,
	})
	for way, inside := range map[string]string{
		"/../a.yaml": "/a.yaml", "../a.yaml": "/a.yaml", "/up/a.yaml": "/a.yaml", "/up/../a.yaml": "/a.yaml", "/d/relative.yaml": "/a.yaml",
		outside + "/a.yaml": outside + "/a.yaml", "/d/absolute.yaml": outside + "/a.yaml", "/d/folder/a.yaml": outside + "/a.yaml",
	} {
		for _, request := range []object{edit(way, nil), write(way, object{"follow": true}), glob(way)} {
			m.put(files{inside: oldText})
			equal(t, way, succeeds(t, m.call(object{"src": way}), false)["content"], any(oldText))
			succeeds(t, m.call(request), true)
			m.changed(files{inside: newText})
		}
		m.put(files{inside: oldText})
		backup := succeeds(t, m.call(edit(way, object{"backup": true})), true)["backup_file"].(string)
		m.changed(files{inside: newText, backup: oldText})
	}

	m.put(files{"/a.yaml": oldText, "/d/dangling.yaml": "-> ../../only.yaml"})
	backup := succeeds(t, m.call(edit("/d/relative.yaml", object{"follow": false, "backup": true})), true)["backup_file"].(string)
	m.changed(files{"/d/relative.yaml": newText, backup: oldText})

	m.refuses(m.call(edit("/d/dangling.yaml", nil)), "/d/dangling.yaml does not exist")
	m.refuses(m.call(object{"src": "/../only.yaml"}), "no such file")
	backup = succeeds(t, m.call(edit("/d/dangling.yaml", object{"create": true, "backup": true})), true)["backup_file"].(string)
	m.changed(files{"/d/dangling.yaml": "port: 2\n", backup: "-> ../../only.yaml"})

	succeeds(t, m.call(edit("/up/new/b.yaml", object{"create": true})), true)
	equal(t, "dest", succeeds(t, m.call(object{"src": "/a.yaml", "dest": "/up/new"}), true)["dest"], "/up/new/a.yaml")
	succeeds(t, m.call(object{"src": "/a.yaml", "dest": "/d/folder/made/"}), true)
	m.changed(files{"/new/b.yaml": "port: 2\n", "/new/a.yaml": oldText, outside + "/made/a.yaml": oldText})
}

func TestIncludeStaysInRoot(t *testing.T) {
	m := newMachine(t, files{"/../out.conf": cloudText})
	m.put(files{sshdConfig: "Include ../../../*.conf " + filepath.Dir(m.root) + "/*.conf sshd_config.d/*.conf\n"})
	succeeds(t, m.call(setBanner("resolve")), true)
	m.changed(files{site: siteText})
}

func TestDotsAfterALink(t *testing.T) {
	for _, rooted := range []bool{false, true} {
		m := newMachine(t, files{
			"/a/link": "-> ../b/in", "/a/sshd_config": "Include *.conf\n", "/a/1.conf": cloudText,
			"/b/in/x": "", "/b/sshd_config": "Include *.conf\n# b\n", "/b/1.conf": cloudText,
		})
		where := object{"path": "/a/link/../sshd_config"}
		if !rooted {
			where = object{"path": m.path("/a/link/../sshd_config"), "root": nil}
		}
		succeeds(t, m.call(setBanner("resolve"), where), true)
		m.changed(files{"/b/sshd_config": "Include *.conf\n# b\n" + siteText, "/b/1.conf": cloudResolved})
	}
}

func TestRootMustBeAFolder(t *testing.T) {
	m := newMachine(t, files{"/a.yaml": oldText})
	for root, says := range map[string]string{m.path("/a.yaml"): "folder that exists", m.path("/none"): "folder that exists", "": "is empty"} {
		m.refuses(m.call(edit(m.path("/a.yaml"), object{"create": true, "root": root})), "root", says)
	}
}
