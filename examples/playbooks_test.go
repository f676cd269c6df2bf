package examples

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/internal/testtool"
)

func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, output)
	}
	return string(output)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// scratchCopy returns a copy of an example, without what an earlier run left in out/.
func scratchCopy(t *testing.T, example string) string {
	t.Helper()
	dir := t.TempDir()
	out := filepath.Join(dir, "out")
	if err := errors.Join(os.CopyFS(dir, os.DirFS(example)), os.RemoveAll(out)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// checkOutput compares out/ with expected/.
func checkOutput(t *testing.T, dir string) {
	t.Helper()
	files := func(name string) map[string]string {
		texts := map[string]string{}
		err := fs.WalkDir(os.DirFS(filepath.Join(dir, name)), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				texts[path] = read(t, dir, name, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		return texts
	}
	if diff := cmp.Diff(files("expected"), files("out")); diff != "" {
		t.Errorf("-expected +out:\n%s", diff)
	}
}

func TestDemo(t *testing.T) {
	dir := scratchCopy(t, "demo")
	if err := os.Mkdir(filepath.Join(dir, "out"), 0o755); err != nil {
		t.Fatal(err)
	}
	run(t, dir, nil, testtool.Build(t, "./ansible-module"), "request.json")
	checkOutput(t, dir)
}

func TestPlaybooks(t *testing.T) {
	for _, version := range []string{"ansible-2.14", "ansible-2.20"} {
		t.Run(version, func(t *testing.T) {
			playbook := testtool.Path(t, version)
			home := t.TempDir()
			env := []string{
				"ANSIBLE_HOME=" + home, "ANSIBLE_COLLECTIONS_PATH=" + filepath.Join(home, "collections"),
				"ANSIBLE_REMOTE_TEMP=" + filepath.Join(home, "tmp"), "ANSIBLE_NOCOLOR=1",
			}
			run(t, testtool.Root(t), nil, "tools/scripts/collection", "0.1.0", home)
			run(t, home, env, filepath.Join(filepath.Dir(playbook), "ansible-galaxy"), "collection", "install", "inlay-config-0.1.0.tar.gz")

			t.Run("README", func(t *testing.T) {
				task := regexp.MustCompile("(?s)## Ansible\n\n```yaml\n(.*?)```").FindStringSubmatch(read(t, "../README.md"))[1]
				dir := t.TempDir()
				if err := os.WriteFile(filepath.Join(dir, "task.yml"), []byte(strings.ReplaceAll(task, "/etc/", dir+"/")), 0o600); err != nil {
					t.Fatal(err)
				}
				run(t, dir, env, filepath.Join(filepath.Dir(playbook), "ansible"), "localhost", "--extra-vars", "inlay_cache_dir="+home,
					"--module-name", "include_tasks", "--args", "task.yml")
				want := "{\n  \"registry-mirrors\": [\n    \"https://mirror.example\"\n  ]\n}\n"
				if got := read(t, dir, "docker", "daemon.json"); got != want {
					t.Errorf("got %q", got)
				}
			})
			for _, example := range []string{
				"audit", "containerd", "docker-daemon", "harden-host", "helm-endpoints", "helm-values",
				"kubernetes", "openstack-conf", "systemd-unit", "vm-description",
			} {
				t.Run(example, func(t *testing.T) {
					t.Parallel()
					dir := scratchCopy(t, example)
					command := []string{playbook, "playbook.yml", "--extra-vars", "inlay_cache_dir=" + home}
					if _, err := os.Stat(filepath.Join(dir, "inventory.yml")); err == nil {
						command = append(command, "--inventory", "inventory.yml")
					}
					run(t, dir, env, command...)
					checkOutput(t, dir)
					if again := run(t, dir, env, command...); !strings.Contains(again, "changed=0") {
						t.Errorf("a second run changed something:\n%s", again)
					}
				})
			}
		})
	}
}

func TestIndexListsEveryExample(t *testing.T) {
	index := read(t, "README.md")
	readmes, err := filepath.Glob("*/README.md")
	if err != nil || len(readmes) == 0 {
		t.Fatal("found no example:", err)
	}
	for _, readme := range readmes {
		if link := "(" + filepath.Dir(readme) + "/)"; !strings.Contains(index, link) {
			t.Errorf("README.md has no link %s", link)
		}
	}
}
