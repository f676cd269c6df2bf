// Package e2e runs real ansible-playbook on the built collections.
package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/inlay-config/inlay/internal/rig"
	"github.com/inlay-config/inlay/internal/testtool"
)

type object = map[string]any

// shared holds the tarballs, and an installation for each version of Ansible.
var shared string

func TestMain(m *testing.M) {
	syscall.Umask(0o022)
	var err error
	if shared, err = os.MkdirTemp("", "inlay-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(shared)
	m.Run()
}

var done sync.Map

// once runs work for the first test that asks for key, and fails each one if it failed.
func once(t *testing.T, key string, work func() error) {
	t.Helper()
	result, _ := done.LoadOrStore(key, sync.OnceValue(work))
	must(t, result.(func() error)())
}

func tarball(t *testing.T, name string) string {
	t.Helper()
	once(t, "build", func() error { return rig.Build(testtool.Root(t), shared) })
	return filepath.Join(shared, name)
}

// lab is a directory for one test's playbook, with an inventory of one host, "target".
type lab struct {
	*testing.T
	rig.Ansible
	directory string
	// host holds the variables of every host, and env more of the environment.
	host object
	env  []string
}

// onEachVersion runs test with the target on the local connection.
func onEachVersion(t *testing.T, test func(l *lab)) {
	t.Parallel()
	for _, version := range []string{"ansible-2.14", "ansible-2.20"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			test(newLab(t, version))
		})
	}
}

func newLab(t *testing.T, version string) *lab {
	t.Helper()
	l := &lab{T: t, Ansible: rig.Ansible{Playbook: testtool.Path(t, version), Home: filepath.Join(shared, version)}}
	tarballs := []string{tarball(t, rig.Collection), tarball(t, rig.Redirect)}
	once(t, version, func() error {
		must(t, os.Mkdir(l.Home, 0o755))
		return l.Install(tarballs...)
	})
	var err error
	l.directory, err = filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.Chmod(filepath.Dir(l.directory), 0o755))
	must(t, os.Mkdir(l.path("cache"), 0o755))
	must(t, os.Chmod(l.path("cache"), 0o777|os.ModeSticky))
	l.host = object{
		"ansible_connection": "local", "ansible_python_interpreter": testtool.Path(t, "python"),
		"ansible_remote_tmp": l.path("remote-tmp"), "inlay_cache_dir": "{{ work }}/cache", "work": l.directory,
	}
	return l
}

// overSSH puts the target behind an sshd of its own.
func (l *lab) overSSH(wrapper ...string) {
	l.Helper()
	server, err := rig.StartSSHD(testtool.Path(l, "sshd"), wrapper...)
	must(l, err)
	l.Cleanup(server.Stop)
	maps.Copy(l.host, server.Variables())
}

func (l *lab) path(name string) string { return filepath.Join(l.directory, name) }

func (l *lab) write(name, content string) {
	l.Helper()
	must(l, os.MkdirAll(filepath.Dir(l.path(name)), 0o755))
	must(l, os.WriteFile(l.path(name), []byte(content), 0o644))
}

func (l *lab) read(name string) string {
	l.Helper()
	content, err := os.ReadFile(l.path(name))
	must(l, err)
	return string(content)
}

func (l *lab) holds(name, want string) {
	l.Helper()
	if got := l.read(name); got != want {
		l.Errorf("%s holds %q, want %q", name, got, want)
	}
}

// command prepares a run of the playbook. The group "many" has eight more hosts.
func (l *lab) command(playbook string, flags ...string) *exec.Cmd {
	l.Helper()
	inventory, err := json.Marshal(object{"all": object{
		"vars": l.host, "hosts": object{"target": nil}, "children": object{"many": object{"hosts": object{"host[1:8]": nil}}},
	}})
	must(l, err)
	l.write("inventory.json", string(inventory))
	l.write("playbook.yml", playbook)
	command := l.Command("ansible-playbook", append([]string{"-i", "inventory.json", "playbook.yml"}, flags...)...)
	command.Dir, command.Env = l.directory, append(command.Env, l.env...)
	return command
}

// play returns a playbook that runs the tasks, each written on one line or indented by four.
func play(tasks ...string) string {
	return "- hosts: target\n  gather_facts: false\n  tasks:\n  - " + strings.Join(tasks, "\n  - ") + "\n"
}

// passes runs a playbook that must succeed and print each of the words.
func (l *lab) passes(command *exec.Cmd, words ...string) string {
	l.Helper()
	output, err := rig.Output(command)
	must(l, err)
	says(l, output, words...)
	if strings.Contains(output, "DEPRECATION") {
		l.Errorf("something is deprecated:\n%s", output)
	}
	return output
}

func (l *lab) fails(command *exec.Cmd, words ...string) {
	l.Helper()
	output, _ := rig.Output(command)
	says(l, output, append(words, "failed=1")...)
}

// says looks for words in text that Ansible may have wrapped.
func says(t testing.TB, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), word) {
			t.Errorf("want %q in:\n%s", word, text)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
