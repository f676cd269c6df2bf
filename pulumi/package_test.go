// Package pulumi_test tests @inlay/pulumi as a user gets it: installed from its
// tarball into a project outside the checkout.
package pulumi_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/internal/cloudinittest"
	"github.com/inlay-config/inlay/internal/testtool"
)

// project is a copy of examples/pulumi, with the package and the tests in it.
type project struct {
	dir string
	env []string
}

func newProject(t *testing.T) project {
	t.Helper()
	programs := t.TempDir()
	for _, name := range []string{"pulumi", "terraform"} {
		check(t, os.Symlink(testtool.Path(t, name), filepath.Join(programs, name)))
	}
	path := strings.Join([]string{programs, filepath.Dir(testtool.Path(t, "node")), os.Getenv("PATH")}, string(os.PathListSeparator))
	p := project{t.TempDir(), append(os.Environ(), "PATH="+path, "CHECKPOINT_DISABLE=1")}

	// The lock file gives the project the versions that the package is built with.
	p.run(t, fmt.Sprintf(`root=%q
		cp -R "$root"/examples/pulumi/*.ts "$root"/examples/pulumi/*.json "$root"/pulumi/test "$root"/pulumi/package-lock.json .
		tarball=$("$root"/tools/scripts/npm-package 1.2.3 .)
		npm install --prefer-offline --ignore-scripts --no-audit --no-fund "$tarball"`, testtool.Root(t)))
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run returns what shell commands print in the project.
func (p project) run(t *testing.T, commands string) string {
	t.Helper()
	var stderr strings.Builder
	shell := exec.Command("sh", "-ec", commands)
	shell.Dir, shell.Env, shell.Stderr = p.dir, p.env, &stderr
	output, err := shell.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", commands, err, output, &stderr)
	}
	return string(output)
}

func (p project) write(t *testing.T, name, text string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600))
}

func (p project) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	check(t, err)
	return string(text)
}

// test runs a file of test/.
func (p project) test(t *testing.T, name string) {
	t.Helper()
	p.run(t, "node --test --test-reporter spec test/"+name+".test.mjs")
}

func TestPackage(t *testing.T) {
	p := newProject(t)
	manual := readManual(t)
	for name, example := range manual {
		p.write(t, name+".ts", example.source)
	}
	p.write(t, "table.ts", typeChecks(t))

	// The example compiles all of the project, so the other tests follow it.
	if !t.Run("the types fit the core's tables, and the example runs", p.testExample) {
		return
	}
	t.Run("manual", func(t *testing.T) { p.testManual(t, manual) })
	t.Run("loading", func(t *testing.T) { p.test(t, "loading") })
	t.Run("calls", func(t *testing.T) { p.test(t, "calls") })
	t.Run("provider", p.testProvider)
	t.Run("engine", p.testEngine)
}

func (p project) testExample(t *testing.T) {
	output := p.run(t, "npm start && DESTDIR=out/root sh out/boot.sh")
	for _, name := range []string{"password", "network-key"} {
		random, found := strings.CutPrefix(p.read(t, "out/root/etc/app/"+name), `it's "$HOME" `)
		if !found || strings.Contains(output, strings.TrimSpace(random)) {
			t.Errorf("the %s is garbled, or was printed: %q\n%s", name, random, output)
		}
	}
}

func (p project) testProvider(t *testing.T) {
	plugins := t.TempDir()
	check(t, os.Symlink(testtool.Build(t, "./terraform-provider", "-trimpath"), filepath.Join(plugins, "terraform-provider-inlay")))
	p.write(t, "terraformrc", fmt.Sprintf("provider_installation {\n  dev_overrides { \"terraform.local/inlay/inlay\" = %q }\n}\n", plugins))
	p.env = append(p.env, "TF_CLI_CONFIG_FILE="+filepath.Join(p.dir, "terraformrc"))
	p.test(t, "provider")
}

func (p project) testEngine(t *testing.T) {
	p.test(t, "engine")
	key, boot := p.read(t, "key"), cloudinittest.Read(t, []byte(p.read(t, "userdata")))
	if len(boot.Scripts) != 2 {
		t.Fatalf("cloud-init finds %d scripts", len(boot.Scripts))
	}
	if quoted, _ := json.Marshal(key); !strings.Contains(string(boot.Scripts[0]), `{"TOKEN":`+string(quoted)+"}") {
		t.Errorf("the edits lack the key:\n%s", boot.Scripts[0])
	}
	if got, want := cloudinittest.Execute(t, boot.Scripts[1]), "up\n--auth-key="+key+"\n"; got != want {
		t.Errorf("the agent got %q, want %q", got, want)
	}
	var settings map[string]string
	check(t, yaml.Unmarshal(boot.Files["/etc/agent.yaml"].Content, &settings))
	if diff := cmp.Diff(map[string]string{"region": "eu-west-1", "token": key}, settings); diff != "" {
		t.Error(diff)
	}
}
