package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/rig"
	"github.com/inlay-config/inlay/internal/testtool"
)

func TestBinaryAsAnOrdinaryModule(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.env = []string{"ANSIBLE_LIBRARY=" + filepath.Dir(testtool.Build(l, "./ansible-module"))}
		playbook := play(`ansible-module:
      content: "# kept\nname: web\n"
      dest: "{{ work }}/app.yaml"
      config_overrides:
        script: |
          #!/bin/sh
          echo one, two`)
		l.passes(l.command(playbook), "changed=1")
		l.holds("app.yaml", "# kept\nname: web\nscript: |\n  #!/bin/sh\n  echo one, two\n")
		l.passes(l.command(playbook), "changed=0")
	})
}

// A role's template and its includes are found, however the role spells the action.
func TestUnchangedRoles(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		const arguments = `src=role.conf.j2 dest="{{ work }}/{{ role_name }}.conf" config_type=ini`
		for role, task := range map[string]string{
			"full":   "openstack.config_template.config_template: " + arguments,
			"listed": "action: config_template " + arguments,
			"bare":   "config_template: " + arguments,
		} {
			l.write("roles/"+role+"/tasks/main.yml", "- "+task+"\n")
			l.write("roles/"+role+"/templates/role.conf.j2", "[s]\n{% include 'templates/a.j2' %}\n\n{% include 'b.j2' %}\n\n")
			l.write("roles/"+role+"/templates/a.j2", "a={{ role_name }}\n")
		}
		l.write("b.j2", "b=playbook\n")
		l.write("roles/listed/meta/main.yml", "collections: [openstack.config_template]\n")
		l.passes(l.command("- {hosts: target, gather_facts: false, roles: [full, listed]}"))

		l.write("action_plugins/config_template.py",
			"from ansible_collections.inlay.config.plugins.action.config_template import ActionModule\n")
		l.passes(l.command("- {hosts: target, gather_facts: false, roles: [bare]}"))
		for _, role := range []string{"full", "listed", "bare"} {
			l.holds(role+".conf", "[s]\na="+role+"\nb=playbook\n\n")
		}
	})
}

// compare can be set for a play or a fleet, under whichever name the roles use.
func TestDefaultCompare(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.write("a.yaml", "{a: 1}")
		l.passes(l.command(`
- hosts: target
  gather_facts: false
  module_defaults:
    inlay.config.config_template: {compare: data}
  tasks:
  - inlay.config.config_template: &arguments {dest: "{{ work }}/a.yaml", content: "a: 1"}
  - openstack.config_template.config_template: *arguments
`), "ok=2 changed=0")

		l.write("fleet.cfg", "[inlay]\ncompare = data\n")
		l.env = []string{"ANSIBLE_CONFIG=" + l.path("fleet.cfg")}
		l.write("nova.conf", "[pci]\nalias = a\nalias = b\n\n")
		l.passes(l.command(play(
			`openstack.config_template.config_template: {dest: "{{ work }}/nova.conf", config_type: ini, content: "[pci]\nalias=b\nalias=a\n"}`,
			`inlay.config.files: {files: [{dest: "{{ work }}/a.yaml", content: "a: 1"}]}`)), "ok=2 changed=0")
	})
}

func TestWarningsAreShown(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.passes(l.command(play(`inlay.config.config_template: {dest: "{{ work }}/a.yaml", config_overrides: {dn: "a,b"}}
  - debug: {msg: "{{ '' | inlay.config.merge({'filtered': 'a,b'}, config_type='yaml', compat=true) }}"}`)),
			"[WARNING]", "dn", "split_commas", "filtered")
	})
}

func TestTarballs(t *testing.T) {
	t.Parallel()
	l := newLab(t, "ansible-2.20")
	l.passes(l.Command("ansible-galaxy", "collection", "verify", "--offline", "inlay.config", "openstack.config_template"))

	binaries, err := filepath.Glob(filepath.Join(l.Collections(), "ansible_collections/inlay/config/plugins/modules/__inlay_*"))
	must(t, err)
	if len(binaries) == 0 {
		t.Fatal("the collection holds no binary")
	}
	l.passes(exec.Command(binaries[0], "--version"), "inlay "+rig.Version)

	must(t, os.Mkdir(l.path("bin"), 0o755))
	must(t, os.Symlink(binaries[0], l.path("bin/inlay_linux_amd64")))
	script := filepath.Join(testtool.Root(t), "tools", "scripts", "collection")
	for _, umask := range []string{"022", "077"} {
		l.passes(exec.Command("sh", "-c", `umask "$0"; exec "$@"`, umask, script, rig.Version, l.path(umask), l.path("bin")))
	}
	for _, name := range []string{rig.Collection, rig.Redirect} {
		if l.read("022/"+name) != l.read("077/"+name) {
			t.Errorf("two builds of %s differ", name)
		}
	}
}

func TestCollectionWithoutBinaries(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.Home = l.directory
		must(l, l.Install(filepath.Join(testtool.Root(l), "ansible-module", "collection")))
		l.fails(l.command(play(editTask)), "no binaries", "make collection")
	})
}

func TestInstallFromGit(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.Home = l.directory
		l.passes(exec.Command("git", "init", "--quiet", "--bare", l.path("inlay.git")))
		for range 2 {
			publish := exec.Command(filepath.Join(testtool.Root(l), "tools", "scripts", "collection-branch"), tarball(l.T, rig.Collection))
			publish.Dir = l.path("inlay.git")
			publish.Env = append(os.Environ(), "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
				"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			l.passes(publish)
		}
		files, _ := l.examples("ansible.md")
		local := regexp.MustCompile(`source: .*`).ReplaceAllLiteralString(files["requirements.yml"], "source: file://"+l.path("inlay.git"))
		if !strings.Contains(local, "source: file://") {
			l.Fatal("the manual's requirements.yml names no source")
		}
		l.write("requirements.yml", local)
		must(l, l.Install("--requirements-file", "requirements.yml"))
		l.passes(l.command(play(editTask, `debug: {msg: "{{ 'a: 41' | inlay.config.merge({'a': 42}, config_type='yaml') }}"}`)), "a: 42")
		l.holds("app.yaml", edited)
	})
}
