package scripts

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func writeProgram(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// machine is a PATH that has the basic utilities and the given fake programs.
type machine struct{ bin, tools string }

func newMachine(t *testing.T, programs map[string]string) machine {
	t.Helper()
	m := machine{t.TempDir(), t.TempDir()}
	for name := range strings.FieldsSeq("bash cat chmod dirname flock grep head mkdir perl rm sleep") {
		if path, err := exec.LookPath(name); err == nil {
			if err := os.Symlink(path, filepath.Join(m.bin, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	for name, text := range programs {
		writeProgram(t, filepath.Join(m.bin, name), "#!/bin/sh\n"+text)
	}
	return m
}

func (m machine) tool(name string) (stdout, stderr string, err error) {
	var messages strings.Builder
	cmd := exec.Command("./tool", name)
	cmd.Env, cmd.Stderr = []string{"PATH=" + m.bin, "INLAY_TOOLS=" + m.tools}, &messages
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), messages.String(), err
}

func TestToolTakesTheRightVersionFromPath(t *testing.T) {
	m := newMachine(t, map[string]string{"terraform": "echo Terraform v1.15.5"})
	if path, stderr, err := m.tool("terraform"); err != nil || path != filepath.Join(m.bin, "terraform") {
		t.Errorf("got %q, %v: %s", path, err, stderr)
	}
}

func TestToolSaysWhatToInstall(t *testing.T) {
	for name, programs := range map[string]map[string]string{
		"absent":        nil,
		"too old":       {"terraform": "echo Terraform v1.11.4"},
		"install fails": {"micromamba": "exit 1"},
	} {
		t.Run(name, func(t *testing.T) {
			path, stderr, err := newMachine(t, programs).tool("terraform")
			if err == nil || path != "" || !strings.Contains(stderr, "terraform=1.15") {
				t.Errorf("got %q, %v: %s", path, err, stderr)
			}
		})
	}
}

func TestToolInstallsOnceForConcurrentCalls(t *testing.T) {
	m := newMachine(t, map[string]string{"micromamba": `
		printf x >>"$INLAY_TOOLS/installs"
		while [ "$1" != --prefix ]; do shift; done
		mkdir -p "$2/bin" && : >"$2/bin/tofu" && chmod +x "$2/bin/tofu"
		sleep 0.2
		echo whole >"$2/bin/tofu"`})
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			path, stderr, err := m.tool("tofu")
			if program, _ := os.ReadFile(path); err != nil || string(program) != "whole\n" {
				t.Errorf("got %q, which holds %q, %v: %s", path, program, err, stderr)
			}
		})
	}
	calls.Wait()
	if installs, _ := os.ReadFile(filepath.Join(m.tools, "installs")); len(installs) != 1 {
		t.Errorf("installed %d times", len(installs))
	}
}

func TestVersion(t *testing.T) {
	script, err := os.ReadFile("version")
	if err != nil {
		t.Fatal(err)
	}
	repository := t.TempDir()
	writeProgram(t, filepath.Join(repository, "tools", "scripts", "version"), string(script))
	const commit = "git -c user.name=Test -c user.email=test@example.com commit --quiet --allow-empty --message x"
	for _, step := range []struct{ command, want string }{
		{"true", "0.1.0"},
		{"git init --quiet && " + commit, "0.1.0"},
		{"git tag v1.2.9", "1.2.9"},
		{commit + " && git tag unrelated", "1.2.10"},
		{"git tag v2.0.0-rc.1", "2.0.0-rc.1"},
		{commit, "1.2.10"},
		{"git tag v2.0.0 && git -c user.name=Test -c user.email=test@example.com tag --message x v2.0.0-rc.2", "2.0.0"},
	} {
		cmd := exec.Command("sh", "-c", step.command+" && tools/scripts/version")
		cmd.Dir, cmd.Env = repository, []string{"PATH=" + os.Getenv("PATH")}
		if out, err := cmd.Output(); err != nil || string(out) != step.want+"\n" {
			t.Fatalf("after %s: got %q, %v, want %s", step.command, out, err, step.want)
		}
	}
}

func TestReleaseCollections(t *testing.T) {
	binaries, out := t.TempDir(), t.TempDir()
	for _, platform := range []string{"linux_amd64", "darwin_arm64", "linux_s390x"} {
		writeProgram(t, filepath.Join(binaries, "inlay_"+platform), platform)
	}
	if output, err := exec.Command("./release-collections", "1.2.3", out, binaries).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for name, want := range map[string]string{"inlay-config": "darwin_arm64 linux_amd64", "inlay-config-all": "darwin_arm64 linux_amd64 linux_s390x"} {
		listing, err := exec.Command("tar", "-tzf", filepath.Join(out, name+"-1.2.3.tar.gz")).Output()
		var platforms []string
		for file := range strings.FieldsSeq(string(listing)) {
			if platform, isBinary := strings.CutPrefix(file, "plugins/modules/__inlay_"); isBinary {
				platforms = append(platforms, platform)
			}
		}
		if err != nil || strings.Join(platforms, " ") != want {
			t.Errorf("%s has %v, %v", name, platforms, err)
		}
	}

	noise := make([]byte, 20_000_000)
	_, _ = rand.Read(noise)
	writeProgram(t, filepath.Join(binaries, "inlay_linux_arm64"), string(noise))
	if output, err := exec.Command("./release-collections", "1.2.3", out, binaries).CombinedOutput(); err == nil || !strings.Contains(string(output), "20 MB") {
		t.Errorf("a collection too large for Galaxy gave %v: %s", err, output)
	}
}
