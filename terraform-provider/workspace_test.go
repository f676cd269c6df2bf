package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/internal/testtool"
)

// home is that of a new user, who has only installed the provider.
var home string

func TestMain(m *testing.M) {
	var err error
	if home, err = os.MkdirTemp("", "inlay-provider-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	m.Run()
}

var installOnce = sync.OnceValue(func() error { return install("HOME="+home, "XDG_CONFIG_HOME=") })

func install(env ...string) error {
	// Go keeps its caches and settings under the real home.
	settings, err := exec.Command("go", "env", "-json", "GOCACHE", "GOENV", "GOMODCACHE", "GOPATH").Output()
	var goEnv map[string]string
	if err := errors.Join(err, json.Unmarshal(settings, &goEnv)); err != nil {
		return err
	}
	script := exec.Command("../tools/scripts/install-provider", "1.2.3")
	script.Env = append(os.Environ(), env...)
	for name, setting := range goEnv {
		script.Env = append(script.Env, name+"="+setting)
	}
	if output, err := script.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

// workspace is a folder in which one of the two tools runs.
type workspace struct {
	*testing.T
	tool, dir string
	env       []string
}

func underBothTools(t *testing.T, test func(w *workspace)) {
	t.Parallel()
	for _, name := range []string{"terraform", "tofu"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := &workspace{T: t, tool: testtool.Path(t, name), dir: t.TempDir()}
			w.env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color"}
			if err := installOnce(); err != nil {
				t.Fatal(err)
			}
			test(w)
		})
	}
}

// configure starts from pieces of HCL that say nothing of providers.
func (w *workspace) configure(hcl ...string) {
	w.Helper()
	w.write("provider.tf", readFile(w.T, "examples/provider/provider.tf"))
	w.write("main.tf", strings.Join(hcl, "\n"))
	w.run("init")
}

// copyExample starts from a folder under examples, without what a user's run left there.
func (w *workspace) copyExample(name string) {
	w.Helper()
	source := os.DirFS(filepath.Join("..", "examples", name))
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path == ".terraform":
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(strings.TrimPrefix(path, "."), "terraform."):
			w.write(path, readFile(w.T, "..", "examples", name, path))
		}
		return nil
	})
	if err != nil {
		w.Fatal(err)
	}
	w.run("fmt", "-check", "-diff", "-recursive")
	w.run("init")
}

func (w *workspace) write(name, text string) {
	w.Helper()
	path := filepath.Join(w.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) setVariable(name, text string) { w.env = append(w.env, "TF_VAR_"+name+"="+text) }

// try returns all that a command prints, and its error.
func (w *workspace) try(args ...string) (string, error) {
	var output bytes.Buffer
	command := exec.Command(w.tool, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = w.dir, w.env, &output, &output
	err := command.Run()
	return output.String(), err
}

func (w *workspace) run(args ...string) string {
	w.Helper()
	output, err := w.try(args...)
	if err != nil {
		w.Fatalf("%v: %v\n%s", args, err, output)
	}
	return output
}

func (w *workspace) apply() string {
	w.Helper()
	return w.run("apply", "-auto-approve")
}

func (w *workspace) output(name string) string {
	w.Helper()
	return decode[string](w.T, w.run("output", "-json", name))
}

func decode[T any](t *testing.T, text string) (decoded T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return decoded
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (w *workspace) equal(what string, got, want any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s: -want +got:\n%s", what, diff)
	}
}
