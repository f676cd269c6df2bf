package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/inlay-config/inlay/internal/rig"
	"github.com/inlay-config/inlay/internal/testtool"
)

// newMitogenLab has the Ansible that Debian's Mitogen is made for.
func newMitogenLab(t *testing.T) *lab {
	t.Parallel()
	l := newLab(t, "ansible-2.14")
	home, err := rig.Output(exec.Command(testtool.Path(t, "mitogen-python"), "-c", "import ansible_mitogen as m; print(m.__path__[0])"))
	must(t, err)
	l.env = []string{"ANSIBLE_STRATEGY=mitogen_linear", "ANSIBLE_STRATEGY_PLUGINS=" + filepath.Join(strings.TrimSpace(home), "plugins", "strategy")}
	return l
}

// This suite has every action, and its first case runs in check mode before anything is cached.
func TestMitogen(t *testing.T) {
	l := newMitogenLab(t)
	l.runSuite("in_force")
	if len(l.cached()) != 1 {
		l.Error("the cache holds", l.cached())
	}
}

func TestMitogenBecomes(t *testing.T) {
	l := newMitogenLab(t)
	l.withAccounts()
	l.host["ansible_python_interpreter"] = "/usr/bin/python3" // which every user may run
	cases := []struct {
		name, variables string
		uid             uint32
	}{
		{"none", "ansible_user: easy, ansible_become: false, ansible_python_interpreter: auto_silent", 61001},
		{"sudo", "ansible_user: easy", 0},
		{"password", "ansible_user: asked, ansible_become_password: test", 0},
		{"su", "ansible_user: easy, ansible_become_method: su, ansible_become_user: asked, ansible_become_password: test", 61002},
		{"requiretty", "ansible_user: tty", 0},
		{"no login shell", "ansible_user: easy, ansible_become_user: nobody", 65534},
		{"as a module", "ansible_user: easy, ansible_become_user: nobody, inlay_pipelining: false", 65534},
	}
	var tasks []string
	for _, c := range cases {
		tasks = append(tasks, becoming(c.name, c.variables))
	}
	l.passes(l.command(play(tasks...)), fmt.Sprint("changed=", len(cases)))
	for _, c := range cases {
		l.holds("out/"+c.name+".yaml", edited)
		info, err := os.Stat(l.path("out/" + c.name + ".yaml"))
		must(l, err)
		if uid := info.Sys().(*syscall.Stat_t).Uid; uid != c.uid {
			l.Errorf("%s: the task ran as %d, want %d", c.name, uid, c.uid)
		}
	}
	if log := l.read("sudo.log"); strings.Contains(log, "INLAY") || strings.Contains(log, secret) {
		l.Errorf("sudo ran more than Mitogen's Python:\n%s", log)
	}
}
