package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/inlay-config/inlay/internal/testtool"
)

var (
	fenced = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	// named matches the comment with which an example says that it is a file.
	named = regexp.MustCompile(`^\{?# (\S+)`)
)

// examples returns the files and the tasks that a page of the manual shows.
func (l *lab) examples(page string) (files map[string]string, tasks string) {
	text, err := os.ReadFile(filepath.Join(testtool.Root(l), "docs", page))
	must(l, err)
	files = map[string]string{}
	for _, block := range fenced.FindAllStringSubmatch(string(text), -1) {
		if name := named.FindStringSubmatch(block[2]); name != nil {
			files[name[1]] = block[2]
		} else if block[1] == "yaml" {
			tasks += block[2]
		}
	}
	return files, tasks
}

// TestManual runs the examples with /etc moved into the lab. testdata/manual.txtar has
// the files that they start from, and under want/ those that they must leave.
func TestManual(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		archive, err := txtar.ParseFile("testdata/manual.txtar")
		must(l, err)
		for _, file := range archive.Files {
			l.write(file.Name, string(file.Data))
		}
		for _, page := range []string{"ansible.md", "migration.md", "in-force.md", "guide.md"} {
			files, tasks := l.examples(page)
			for name, content := range files {
				l.write(name, content)
			}
			l.write(page+".yml", strings.ReplaceAll(tasks, "/etc/", l.path("etc")+"/"))
		}
		must(l, os.Chmod(l.path("bin/app"), 0o755))
		l.env = []string{"PATH=" + l.path("bin") + ":" + os.Getenv("PATH"), "ANSIBLE_CONFIG=" + l.path("ansible.cfg")}
		l.passes(l.command(l.read("play.yml"), "-i", "monitor,", "-e", "ansible_connection=local ansible_become=false"))
		for _, file := range archive.Files {
			if name, wanted := strings.CutPrefix(file.Name, "want/"); wanted {
				l.holds(name, string(file.Data))
			}
		}
	})
}
