package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/rig"
	"github.com/inlay-config/inlay/internal/testtool"
)

// editTask writes edited into app.yaml.
const (
	editTask = `inlay.config.edit: {path: "{{ work }}/app.yaml", create: true, config_overrides: {a: ` + secret + `}}`
	edited   = "a: " + secret + "\n"
)

func (l *lab) cached() []string {
	files, _ := filepath.Glob(l.path("cache/*/*"))
	return files
}

func (l *lab) ownCache() string { return l.path(fmt.Sprint("cache/inlay-", os.Geteuid())) }

// recordCalls logs Ansible's runs of ssh, sftp and scp that reach the target,
// and returns a function that gives the new ones.
func (l *lab) recordCalls() func() []string {
	for _, name := range []string{"ssh", "sftp", "scp"} {
		program, err := exec.LookPath(name)
		must(l, err)
		l.write("bin/"+name, fmt.Sprintf("#!/bin/sh\ncase $* in *127.0.0.1*) printf '%%s\\0' \"$*\" >>'%s'; esac\nexec %s \"$@\"\n", l.path("calls"), program))
		must(l, os.Chmod(l.path("bin/"+name), 0o755))
	}
	l.env = append(l.env, "PATH="+l.path("bin")+":"+os.Getenv("PATH"))
	return func() []string {
		defer l.write("calls", "")
		return strings.FieldsFunc(l.read("calls"), func(r rune) bool { return r == 0 })
	}
}

func TestOneSSHCallATask(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.overSSH()
		l.host["ansible_python_interpreter"] = "/no/python"
		calls := l.recordCalls()
		l.passes(l.command(play(editTask)), "changed=1")
		if got := calls(); len(got) != 3 || len(l.cached()) != 1 {
			l.Errorf("a cold cache took %d calls and holds %v; want a miss, an upload and a run", len(got), l.cached())
		}

		l.write("templates/app.ini.j2", "[s]\nkey = "+secret+"\n")
		l.write("image/etc/ssh/sshd_config", "Include sshd_config.d/*.conf\n")
		l.write("image/etc/ssh/sshd_config.d/50-cloud.conf", "UseDNS yes\n")
		l.passes(l.command(play(editTask+`
  - inlay.config.edit: {root: "{{ work }}/image", glob: /etc/ssh/*_config, conflicts: resolve, config_overrides: {UseDNS: false}}
  - inlay.config.read: {root: "{{ work }}/image", path: /etc/ssh/sshd_config, effective: true}
  - inlay.config.template: {src: app.ini.j2, dest: "{{ work }}/a.ini", mode: "0600", backup: true, validate: "true %s"}
  - inlay.config.config_template: {src: app.ini.j2, dest: "{{ work }}/b.conf", config_type: ini}
  - inlay.config.read: {path: "{{ work }}/a.ini"}
  - inlay.config.files: {src: app.ini.j2, files: [dest: "{{ work }}/c.ini", dest: "{{ work }}/d.ini"]}`), "--diff"), "ok=7 changed=4",
			"after: /etc/ssh/sshd_config @@", "+UseDNS no", "after: /etc/ssh/sshd_config.d/50-cloud.conf @@", "-UseDNS yes +#UseDNS yes")
		if got := calls(); len(got) != 7 || strings.Contains(strings.Join(got, ""), secret) {
			l.Errorf("want one call for each of 7 tasks, with no value on a command line; got %q", got)
		}
	})
}

func TestHostsShareOneFileAndOneColdCache(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.overSSH()
		l.passes(l.command(`
- hosts: many
  gather_facts: false
  tasks:
  - inlay.config.edit:
      path: "{{ work }}/hosts.yaml"
      create: true
      config_overrides: {hosts: {$append: ["{{ inventory_hostname }}-{{ item }}"]}}
    loop: [a, b]
    delegate_to: target
`, "--forks", "8"))
		if got := l.read("hosts.yaml"); strings.Count(got, "- host") != 16 || len(l.cached()) != 1 {
			l.Errorf("the cache holds %v, and the file:\n%s", l.cached(), got)
		}
	})
}

func TestCheckModeLeavesNoCache(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.passes(l.command(play(editTask), "--check", "--diff"), "changed=1", "+a: "+secret)
		if left, _ := filepath.Glob(l.path("cache/*")); len(left) > 0 {
			l.Error("check mode left", left)
		}
	})
}

func TestNoLog(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.overSSH()
		files := `inlay.config.files: {files: [{dest: "{{ work }}/b.yaml", content: "a: ` + secret + `"}]}`
		playbook := play(editTask+"\n    no_log: true", files+"\n    no_log: true")
		if output := l.passes(l.command(playbook, "--diff", "-vvvv"), "changed=2"); strings.Contains(output, secret) {
			l.Errorf("the output shows the secret:\n%s", output)
		}
		l.holds("app.yaml", edited)
	})
}

// Each case swaps the cached binary for a script that must never run.
func TestUnsafeCacheIsNotUsed(t *testing.T) {
	t.Parallel()
	const other = 65534
	for name, spoil := range map[string]func(l *lab) error{
		"a directory that others can write": func(l *lab) error { return os.Chmod(l.ownCache(), 0o777|os.ModeSticky) },
		"a binary that others can write":    func(l *lab) error { return os.Chmod(l.cached()[0], 0o770) },
		"an open parent":                    func(l *lab) error { return os.Chmod(l.path("cache"), 0o777) },
		"an open grandparent":               func(l *lab) error { return os.Chmod(l.directory, 0o775) },
		"a link": func(l *lab) error {
			must(l, os.Rename(l.ownCache(), l.path("moved")))
			return os.Symlink(l.path("moved"), l.ownCache())
		},
		"another user's directory": func(l *lab) error { testtool.NeedRoot(l); return os.Chown(l.ownCache(), other, 0) },
		"another user's binary":    func(l *lab) error { testtool.NeedRoot(l); return os.Chown(l.cached()[0], other, 0) },
		"another user's parent":    func(l *lab) error { testtool.NeedRoot(l); return os.Chown(l.path("cache"), other, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t, "ansible-2.20")
			l.passes(l.command(play(editTask)))
			must(l, os.WriteFile(l.cached()[0], []byte("#!/bin/sh\nexit 7\n"), 0o700))
			must(l, spoil(l))
			must(l, os.Remove(l.path("app.yaml")))
			l.passes(l.command(play(editTask)), "WARNING", "inlay_cache_dir")
			l.holds("app.yaml", edited)
		})
	}
}

func TestDamagedCache(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.passes(l.command(play(editTask)))
		must(l, os.Truncate(l.cached()[0], 0))
		l.passes(l.command(play(editTask)), "changed=0")
		must(l, os.WriteFile(l.cached()[0], []byte("#!/bin/sh\nexit 7\n"), 0o700))
		l.fails(l.command(play(editTask)), "status 7", "remove the directory")
	})
}

// The binary on a target is the target's to replace, so its reply is only data.
func TestReplyIsNotObeyed(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.passes(l.command(play(editTask)))
		const orders = `"add_host": {"host_name": "intruder", "groups": [], "host_vars": {}}, "add_group": "intruders",
			"ansible_facts": {"planted": 1}, "_ansible_notify": ["handler"], "results": [], "unreachable": true`
		reply := `{"changed": true, "changes": [], "dest": "{{ 6 * 7 }}", "data": {"{{ 6 * 7 }}": ["{{ 6 * 7 }}"]}, ` + orders + `, "files": [{"changed": true, ` + orders + `}]}`
		must(l, os.WriteFile(l.cached()[0], []byte("#!/bin/sh\ncat >/dev/null; echo '"+reply+"'\n"), 0o700))
		l.passes(l.command(play(editTask+"\n    register: reply", `assert:
      that:
        - reply | list | sort == ["changed", "changes", "data", "dest", "failed", "files"]
        - reply.files[0] | list == ["changed"]
        - planted is undefined and "intruder" not in groups.all and "intruders" not in groups
        - "'6 * 7' in again[0] and '6 * 7' in again[1] and '6 * 7' in again[2]"
    vars: {again: ["{{ reply.dest }}", "{{ reply.data | first }}", "{{ (reply.data.values() | first)[0] }}"]}`)))
	})
}

// A task's environment names the reply that stands in for the binary's.
func TestMalformedReplyFailsItsTask(t *testing.T) {
	const (
		file  = `{"changed":true,"changes":[],"dest":"a"`
		read  = "inlay.config.read: {path: a.yaml}"
		batch = "inlay.config.files: {files: [path: a.yaml, glob: b]}"
		fetch = "inlay.config.template: {src: a, dest: b, remote_src: true, render_template: true}"
	)
	nested := func(depth int) string {
		return `{"changed":false,"exists":true,"data":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "}"
	}
	cases := []struct{ task, reply, says string }{
		{read, nested(400), "nested too deeply"},
		{read, nested(3000), "nested too deeply"},
		{read, nested(100_000), "nested too deeply"},
		{read, `{"changed":false}`, "lacks exists"},
		{"inlay.config.read: {glob: a}", `{"changed":false,"files":[{"changed":false,"exists":true}]}`, "lacks data"},
		{editTask, `{"changed":"yes"}`, "changed has the wrong type"},
		{editTask, `{"failed":0}`, "failed has the wrong type"},
		{editTask, `{"failed":false}`, "lacks changed"},
		{editTask, file + `,"warnings":[1]}`, "an item of warnings has the wrong type"},
		{editTask, file + `,"warnings":["\ud800"]}`, "not Unicode"},
		{editTask, file, "no reply"},
		{batch, `{"changed":true,"files":[` + file + `}]}`, "answers 1 of the 2"},
		{batch, `{"changed":true,"files":[` + file + `},` + file + `}]}`, "lacks files"},
		{fetch, `{"changed":false}`, "lacks content"},
		{fetch, `{"failed":true}`, "gave no reason"},
	}
	onEachVersion(t, func(l *lab) {
		l.passes(l.command(play(editTask)))
		must(l, os.WriteFile(l.cached()[0], []byte("#!/bin/sh\ncat >/dev/null; cat \"$ANSWER\"\n"), 0o700))
		var tasks []string
		for i, c := range cases {
			l.write(fmt.Sprint(i), c.reply)
			tasks = append(tasks, fmt.Sprintf("%s\n    environment: {ANSWER: '{{ work }}/%d'}\n    register: reply\n    failed_when: reply is not failed or '%s' not in reply.msg", c.task, i, c.says))
		}
		l.passes(l.command(play(tasks...)), fmt.Sprint("ok=", len(cases)))
	})
}

// Ansible's own reader of replies would take such keys for its own, and Python refuses such a number.
func TestOddDataIsRead(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.write("odd.json", `{"long": `+strings.Repeat("7", 5000)+`, "a": {"__ansible_type": "x"}, "b": {"__ansible_unsafe": "y"}}`)
		l.write("deep.json", strings.Repeat("[", 200)+strings.Repeat("]", 200))
		var tasks []string
		for _, pipelining := range []string{"true", "false"} {
			variables := "\n    vars: {inlay_pipelining: " + pipelining + "}"
			tasks = append(tasks, "inlay.config.read: {path: odd.json}\n    register: odd"+variables, "inlay.config.read: {glob: deep.json}"+variables,
				`assert: {that: ["odd.data.long == '7' * 5000", "odd.data.a['__ansible_type'] == 'x'", "odd.data.b['__ansible_unsafe'] == 'y'"]}`)
		}
		l.passes(l.command(play(tasks...), "-v"), "ok=6")
	})
}

func TestForcedTerminal(t *testing.T) {
	testtool.NeedRoot(t) // for sshd to give a terminal
	onEachVersion(t, func(l *lab) {
		l.overSSH()
		l.host["ansible_ssh_extra_args"] = "-tt"
		// A terminal echoes the request, in which this must not be taken for the reply.
		l.passes(l.command(play(strings.Replace(editTask, "{a:", "{changed: false, a:", 1))))
		l.holds("app.yaml", "changed: false\n"+edited)
	})
}

func TestUnreachableHost(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.overSSH()
		l.host["ansible_user"] = "no-such-user"
		output, _ := rig.Output(l.command(play(editTask)))
		says(l, output, "unreachable=1 failed=0")
	})
}

func TestUnsupportedPlatform(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.write("bin/uname", "#!/bin/sh\necho SunOS sun4v\n")
		must(l, os.Chmod(l.path("bin/uname"), 0o755))
		l.env = []string{"PATH=" + l.path("bin") + ":" + os.Getenv("PATH"), "ANSIBLE_KEEP_REMOTE_FILES=1"}
		l.fails(l.command(play(editTask)), "no binary for SunOS sun4v", "PLATFORMS=")
	})
}

// overSSHWithMounts starts the server under [rig.WithMounts].
func (l *lab) overSSHWithMounts(script string) {
	l.Helper()
	testtool.NeedRoot(l)
	if _, err := rig.Output(exec.Command("unshare", "--mount", "true")); err != nil {
		testtool.Lacks(l, "needs mount namespaces: "+err.Error())
	}
	l.overSSH(rig.WithMounts(l.directory, script)...)
}

func TestNoexecOrFullCache(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.overSSHWithMounts("mkdir small; mount -t tmpfs -o size=64k tmpfs small; mount -t tmpfs -o noexec tmpfs cache")
		calls := l.recordCalls()
		l.fails(l.command(play(editTask)), "noexec", "inlay_cache_dir")
		calls()
		l.fails(l.command(play(editTask)), "noexec", "inlay_cache_dir")
		if got := calls(); len(got) != 1 {
			l.Errorf("%d calls: the binary was uploaded again", len(got))
		}

		l.host["inlay_cache_dir"] = l.path("small")
		l.passes(l.command(play(editTask)), "has no room")
		l.holds("app.yaml", edited)
		l.host["ansible_remote_tmp"] = l.path("cache")
		l.fails(l.command(play(editTask)), "noexec", "ansible_remote_tmp")
	})
}
