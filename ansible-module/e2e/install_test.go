package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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

// docs/migration.md sets compare for a whole play, under whichever name the roles use.
func TestModuleDefaults(t *testing.T) {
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
	})
}

func TestWarningsAreShown(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.passes(l.command(play(`inlay.config.config_template: {dest: "{{ work }}/a.yaml", config_overrides: {dn: "a,b"}}
  - debug: {msg: "{{ '' | inlay.config.merge({'filtered': 'a,b'}, config_type='yaml', compat=true) }}"}`)),
			"[WARNING]", "dn", "split_commas", "filtered")
	})
}

// The arguments that a plugin takes are read from its refusal of an unknown one.
func TestDocumentationListsEveryArgument(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		listing := l.passes(l.Command("ansible-doc", "--list", "inlay.config"))
		if strings.Count(listing, "\n") != 3 {
			l.Errorf("want three modules and no warning:\n%s", listing)
		}
		for _, plugin := range []struct{ kind, name, task, undocumented string }{
			{"module", "template", "inlay.config.template: {zzz: 1}", "attr"},
			{"module", "config_template", "inlay.config.config_template: {zzz: 1}", "attr"},
			{"module", "edit", "inlay.config.edit: {zzz: 1}", "attr list_extend"},
			{"filter", "merge", `debug: {msg: "{{ '' | inlay.config.merge(zzz=1) }}"}`, "content"},
			{"lookup", "template", `debug: {msg: "{{ lookup('inlay.config.template', 'a', zzz=1) }}"}`, ""},
		} {
			name := "inlay.config." + plugin.name
			l.passes(l.Command("ansible-doc", "--type", plugin.kind, name), "EXAMPLES")
			var pages map[string]struct{ Doc struct{ Options object } }
			must(l, json.Unmarshal([]byte(l.passes(l.Command("ansible-doc", "--json", "--type", plugin.kind, name))), &pages))
			documented := slices.AppendSeq(strings.Fields(plugin.undocumented), maps.Keys(pages[name].Doc.Options))
			documented = slices.DeleteFunc(documented, func(option string) bool { return option[0] == '_' })
			slices.Sort(documented)

			output, _ := rig.Output(l.command(play(plugin.task)))
			list := output[strings.LastIndex(output, "the arguments are ")+len("the arguments are "):]
			list = list[:strings.IndexFunc(list, func(r rune) bool { return r != '_' && r != ',' && r != ' ' && (r < 'a' || r > 'z') })]
			if diff := cmp.Diff(documented, strings.Split(list, ", ")); diff != "" {
				l.Errorf("%s %s: -documented +taken:\n%s", plugin.kind, name, diff)
			}
		}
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

func TestExamples(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		for example, files := range map[string][]string{"vm-description": {"vm.yaml"}, "helm-endpoints": {"values.yaml", "release.yaml"}} {
			must(l, os.CopyFS(l.path(example), os.DirFS(filepath.Join(testtool.Root(l), "examples", example))))
			must(l, os.RemoveAll(l.path(example+"/out")))
			arguments := []string{"playbook.yml", "--extra-vars", "inlay_cache_dir=" + l.path("cache")}
			if _, err := os.Stat(l.path(example + "/inventory.yml")); err == nil {
				arguments = append(arguments, "--inventory", "inventory.yml")
			}
			for _, changed := range []string{"failed=0", "changed=0"} {
				command := l.Command("ansible-playbook", arguments...)
				command.Dir = l.path(example)
				l.passes(command, changed)
			}
			for _, file := range files {
				l.holds(example+"/out/"+file, l.read(example+"/expected/"+file))
			}
		}
	})
}
