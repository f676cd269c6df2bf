package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

// samples are laid out so plainly that the other tools keep their bytes too.
var samples = map[string]string{
	"sshd_config": "PermitRootLogin yes\nX11Forwarding yes\n",
	"grub":        "GRUB_CMDLINE_LINUX=\"quiet\"\n",
	"fstab":       "tmpfs /tmp tmpfs defaults 0 0\n/swapfile none swap sw 0 0\n",
	"app.ini":     "[db]\nport = 5432\nhosts = a\n",
	"site.ini":    "[db]\nport = 6432\n",
	"app.yaml":    "server:\n  port: 80\n  names:\n    - a\nusers:\n  - name: app\n    shell: /bin/sh\n",
	"site.yaml":   "server:\n  port: 81\n",
}

func TestTableOfOtherTools(t *testing.T) {
	bin := t.TempDir()
	for name, program := range map[string]string{
		"inlay": testtool.Build(t, "./ansible-module"), "crudini": testtool.Path(t, "crudini"), "yq": testtool.Path(t, "yq"),
	} {
		if err := os.Symlink(program, filepath.Join(bin, name)); err != nil {
			t.Fatal(err)
		}
	}
	// outcome returns what a command prints, and then all the files.
	outcome := func(command string) string {
		dir := t.TempDir()
		for name, content := range samples {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		shell := exec.Command("sh", "-c", strings.ReplaceAll(command, `\|`, "|")+" && cat ./*")
		shell.Dir, shell.Env = dir, append(os.Environ(), "TOKEN=secret", "PATH="+bin+":"+os.Getenv("PATH"))
		output, err := shell.CombinedOutput()
		if err != nil {
			t.Errorf("%s: %v\n%s", command, err, output)
		}
		return string(output)
	}
	rows := regexp.MustCompile("(?m)^\\| `((?:sed|crudini|yq) .*)` \\| `(inlay .*)` \\|$").FindAllStringSubmatch(read(t, "command-line.md"), -1)
	if len(rows) == 0 {
		t.Fatal("the page has no such table")
	}
	untouched := outcome("true")
	for _, row := range rows {
		if theirs, ours := outcome(row[1]), outcome(row[2]); ours != theirs || ours == untouched {
			t.Errorf("%s gives\n%s\nand %s gives\n%s", row[1], theirs, row[2], ours)
		}
	}
}
