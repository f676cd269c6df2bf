package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// suite is a file in testdata/cases. Its cases become the tasks of one playbook.
type suite struct {
	// Action and Args are the cases' defaults.
	Action string
	Args   nodes
	Vars   nodes
	// Files are written beside the playbook, with mode 0750.
	Files map[string]string
	Cases []taskCase
}

// nodes reach Ansible as they were written, with tags such as !vault.
type nodes map[string]yaml.Node

// taskCase is one task. It has the variables dest and src, which are also its
// default arguments: dest always, and src if there is a Template.
type taskCase struct {
	Name, Action   string
	Args, Keywords nodes
	// Only names the one version of Ansible that the case is for.
	Only string
	// Ext is the extension of dest and of the template; the default is yaml.
	// With a slash in it, it is the end of their paths instead.
	Ext           string
	Template, Old *string

	// Want is what dest must hold after the task. Left out, it is Old, or no file.
	Want *string
	Mode string
	// Builtin asks that ansible.builtin.template give the same bytes.
	Builtin bool
	// Fails lists words of the message. Result lists keys of the result.
	Fails  []string
	Result object
	// Holds lists Jinja conditions on the variable result.
	Holds []string
	// Warns lists words of the warnings. Without it there must be none.
	Warns []string
}

// No message may hold this, which stands for a secret in the cases.
const secret = "hunter2"

func TestCases(t *testing.T) {
	t.Parallel()
	for name, connections := range map[string][]string{
		"template": {"local", "ssh"}, "edit": {"local", "ssh"}, "config_template": {"local", "ssh"},
		"files": {"ssh"}, "read": {"ssh"}, "dialects": {"ssh"}, "in_force": {"local"},
		// What these test happens on the controller.
		"jinja": {"local"}, "autoescape": {"local"}, "controller": {"local"}, "layer_files": {"local"},
	} {
		for _, connection := range connections {
			t.Run(name+"/"+connection, func(t *testing.T) {
				onEachVersion(t, func(l *lab) {
					if connection == "ssh" {
						l.overSSH()
					}
					l.runSuite(name)
				})
			})
		}
	}
}

// The same tasks must work where the binary is uploaded as an ordinary module.
func TestCasesOnTheStandardPath(t *testing.T) {
	onEachVersion(t, func(l *lab) {
		l.env = []string{"ANSIBLE_KEEP_REMOTE_FILES=1"}
		l.runSuite("edit")
		if cached, _ := filepath.Glob(l.path("cache/*")); len(cached) > 0 {
			l.Error("the cache was used:", cached)
		}
	})
}

func (l *lab) runSuite(name string) {
	encoded, err := os.ReadFile(filepath.Join("testdata", "cases", name+".yml"))
	must(l, err)
	var s suite
	decoder := yaml.NewDecoder(bytes.NewReader(encoded))
	decoder.KnownFields(true)
	must(l, decoder.Decode(&s))
	l.write("password", "test")
	for name, content := range s.Files {
		l.write(name, content)
		must(l, os.Chmod(l.path(name), 0o750))
	}

	var cases []taskCase
	var tasks []object
	var registered []string
	for _, c := range s.Cases {
		if c.Only == "" || strings.HasSuffix(l.Home, c.Only) {
			registered = append(registered, fmt.Sprint("result_", len(cases)))
			tasks = append(tasks, l.prepare(s, c, len(cases))...)
			cases = append(cases, c)
		}
	}
	tasks = append(tasks, object{"ansible.builtin.copy": object{
		"content": "{{ [" + strings.Join(registered, ", ") + "] | to_json }}", "dest": l.path("results.json"),
	}, "vars": object{"ansible_connection": "local"}})
	playbook, err := yaml.Marshal([]object{{"hosts": "target", "gather_facts": false, "vars": s.Vars, "tasks": tasks}})
	must(l, err)
	l.passes(l.command(string(playbook), "--vault-password-file", "password"))

	var results []object
	must(l, json.Unmarshal([]byte(l.read("results.json")), &results))
	for i, c := range cases {
		l.Run(c.Name, func(t *testing.T) {
			within := *l
			within.T = t
			within.check(c, i, results[i])
		})
	}
}

func (c taskCase) file(number int) string {
	if strings.Contains(c.Ext, "/") {
		return fmt.Sprint(number, c.Ext)
	}
	return fmt.Sprintf("%d.%s", number, cmp.Or(c.Ext, "yaml"))
}

// prepare writes the files of a case and returns its tasks.
func (l *lab) prepare(s suite, c taskCase, number int) []object {
	src, dest := c.file(number)+".j2", c.file(number)
	must(l, os.MkdirAll(filepath.Dir(l.path(dest)), 0o755))
	if c.Template != nil {
		l.write("templates/"+src, *c.Template)
	}
	if c.Old != nil {
		l.write(dest, *c.Old)
	}
	task := func(action, dest string) object {
		arguments := object{}
		if strings.HasSuffix(action, ".edit") || strings.HasSuffix(action, ".read") {
			arguments["path"] = l.path(dest)
		} else if strings.HasSuffix(action, "template") {
			if arguments["dest"] = l.path(dest); c.Template != nil {
				arguments["src"] = src
			}
		}
		inner := object{"name": c.Name, action: arguments, "ignore_errors": true}
		for _, given := range []struct {
			into object
			from nodes
		}{{arguments, s.Args}, {arguments, c.Args}, {inner, c.Keywords}} {
			for key, node := range given.from {
				given.into[key] = &node
			}
		}
		if action != "ansible.builtin.template" {
			inner["register"] = fmt.Sprint("result_", number)
		}
		return object{"block": []object{inner}, "vars": object{"src": src, "dest": l.path(dest)}}
	}
	tasks := []object{task(cmp.Or(c.Action, s.Action), dest)}
	if c.Holds != nil {
		tasks = append(tasks, object{"name": c.Name, "assert": object{"that": c.Holds}, "vars": object{"result": fmt.Sprintf("{{ result_%d }}", number)}})
	}
	if c.Builtin {
		tasks = append(tasks, task("ansible.builtin.template", "builtin-"+dest))
	}
	return tasks
}

func (l *lab) check(c taskCase, number int, result object) {
	dest, message := c.file(number), fmt.Sprint(result["msg"])
	if failed := result["failed"] == true; failed != (c.Fails != nil) || failed && strings.Contains(message, secret) {
		l.Fatalf("unexpected result: %v", result)
	}
	says(l, message, c.Fails...)
	warnings, _ := result["warnings"].([]any)
	if (len(warnings) > 0) != (c.Warns != nil) {
		l.Errorf("unexpected warnings: %v", warnings)
	}
	says(l, fmt.Sprint(warnings), c.Warns...)
	for key, want := range c.Result {
		got, _ := json.Marshal(result[key])
		wanted, _ := json.Marshal(want)
		if strings.ReplaceAll(string(got), l.path(dest), "DEST") != string(wanted) {
			l.Errorf("%s is %s, want %s", key, got, wanted)
		}
	}
	info, err := os.Stat(l.path(dest))
	switch want := cmp.Or(c.Want, c.Old); {
	case want != nil:
		l.holds(dest, *want)
	case !c.Builtin && err == nil:
		l.Errorf("dest was written: %q", l.read(dest))
	}
	if c.Builtin {
		l.holds(dest, l.read("builtin-"+dest))
	}
	if c.Mode != "" && fmt.Sprintf("%04o", info.Mode()) != c.Mode {
		l.Errorf("the mode is %04o, want %s", info.Mode(), c.Mode)
	}
}
