package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/inlay-config/inlay/internal/rig"
	"github.com/inlay-config/inlay/internal/testtool"
)

// withAccounts puts the target behind a server with the users of [rig.WithAccounts].
func (l *lab) withAccounts() {
	script, err := rig.WithAccounts(l.directory)
	must(l, err)
	l.overSSHWithMounts(script)
	delete(l.host, "inlay_cache_dir")
	l.host["ansible_remote_tmp"] = "/var/tmp/ansible-{{ ansible_user }}"
	l.openOut()
}

// openOut makes a directory out/ in which every user may write.
func (l *lab) openOut() {
	must(l, os.Mkdir(l.path("out"), 0o755))
	must(l, os.Chmod(l.path("out"), 0o777|os.ModeSticky))
}

// becoming returns a task that writes edited into out/NAME.yaml under become.
func becoming(name, variables string) string {
	return strings.Replace(editTask, "app.yaml", "out/"+name+".yaml", 1) + "\n    become: true\n    vars: {" + variables + "}"
}

func TestBecome(t *testing.T) {
	cases := []struct {
		name, variables string
		uid             uint32
		// cache is where the binary must be, if the task is to take one call.
		cache string
	}{
		{"none", "ansible_user: easy, ansible_become: false", 61001, "var-tmp/inlay-61001"},
		{"sudo", "ansible_user: easy", 0, "var-cache/inlay-0"},
		{"password", "ansible_user: asked, ansible_become_password: test", 0, "var-cache/inlay-0"},
		{"needless password", "ansible_user: easy, ansible_become_password: test", 0, "var-cache/inlay-0"},
		{"login shell", "ansible_user: easy, ansible_become_user: asked, ansible_become_flags: -H -S -n -i", 61002, "var-tmp/inlay-61002"},
		{"pipelined", "ansible_user: easy, ansible_pipelining: true", 0, "var-cache/inlay-0"},
		{"root already", "ansible_user: root", 0, "var-cache/inlay-0"},
		{"no home", "ansible_user: easy, ansible_become_user: nobody", 65534, "var-tmp/inlay-65534"},
		{"unprivileged upload", "ansible_user: easy, ansible_become_user: nobody, inlay_pipelining: false", 65534, ""},
		{"requiretty and pipelining", "ansible_user: tty, ansible_pipelining: true", 0, ""},
		{"su", "ansible_user: easy, ansible_become_method: su, ansible_become_user: asked, ansible_become_password: test, ansible_pipelining: true", 61002, ""},
	}
	onEachVersion(t, func(l *lab) {
		l.withAccounts()
		calls := l.recordCalls()
		var all, fast []string
		for _, c := range cases {
			all = append(all, becoming(c.name, c.variables))
			if c.cache != "" {
				fast = append(fast, becoming(c.name, c.variables))
			}
		}
		l.passes(l.command(play(all...)), fmt.Sprint("changed=", len(cases)))
		for _, c := range cases {
			l.holds("out/"+c.name+".yaml", edited)
			info, err := os.Stat(l.path("out/" + c.name + ".yaml"))
			must(l, err)
			cached, _ := filepath.Glob(l.path(c.cache + "/*"))
			if uid := info.Sys().(*syscall.Stat_t).Uid; uid != c.uid || c.cache != "" && len(cached) != 1 {
				l.Errorf("%s: the task ran as %d, want %d; %s holds %v", c.name, uid, c.uid, c.cache, cached)
			}
		}
		if strings.Contains(strings.Join(calls(), "")+l.read("sudo.log"), secret) {
			l.Error("a value is on a command line, or in sudo's log")
		}
		l.passes(l.command(play(fast...)), "changed=0")
		if got := calls(); len(got) != len(fast) {
			l.Errorf("%d tasks took %d calls", len(fast), len(got))
		}
	})
}

func TestRequirettyIsFoundOutOnce(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.withAccounts()
		output := l.passes(l.command(play(becoming("a", "ansible_user: tty"), becoming("b", "ansible_user: tty"))), "changed=2")
		l.holds("out/a.yaml", edited)
		l.holds("out/b.yaml", edited)
		calls := l.recordCalls()
		l.passes(l.command(play(becoming("a", "ansible_user: tty"), becoming("b", "ansible_user: tty"))), "changed=0")
		if tries := strings.Count(strings.Join(calls(), ""), "INLAY-STARTED"); tries != 1 || strings.Contains(output, "WARNING") {
			l.Errorf("sudo was tried %d times without a terminal:\n%s", tries, output)
		}
	})
}

func TestSudoRefuses(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.withAccounts()
		l.fails(l.command(play(becoming("a", "ansible_user: asked"))), "Missing sudo password")
		l.fails(l.command(play(becoming("a", "ansible_user: asked, ansible_become_password: wrong"))), "Incorrect sudo password")
	})
}

// With a password, the local connection gives sudo a terminal in place of the request.
func TestLocalSudo(t *testing.T) {
	testtool.NeedRoot(t)
	onEachVersion(t, func(l *lab) {
		l.openOut()
		l.passes(l.command(play(becoming("a", "ansible_become_user: nobody"),
			becoming("b", "ansible_become_user: nobody, ansible_become_password: unused"))), "changed=2")
		l.holds("out/a.yaml", edited)
		l.holds("out/b.yaml", edited)
	})
}
