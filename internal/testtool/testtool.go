// Package testtool gives the end-to-end tests the programs that they run.
package testtool

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// paths holds a func() (string, error) for each name, so that each is looked up once.
var paths sync.Map

// Path returns the program that tools/scripts/tool knows by name, and installs it if
// need be. It skips the test under -short, and calls [Lacks] if the program
// cannot be had.
func Path(t testing.TB, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skipf("needs %s, which -short leaves out", name)
	}
	script := filepath.Join(Root(t), "tools", "scripts", "tool")
	find, _ := paths.LoadOrStore(name, sync.OnceValues(func() (string, error) {
		return output(exec.Command(script, name))
	}))
	path, err := find.(func() (string, error))()
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 2 {
		t.Fatal(err) // a wrong name is a bug in the test
	} else if err != nil {
		Lacks(t, err.Error())
	}
	return path
}

// Lacks ends a test that this machine cannot run; advice says what it would
// take. The test is skipped, or fails where CI is set: there nothing is skipped.
func Lacks(t testing.TB, advice string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(advice)
	}
	t.Skip(advice)
}

// NeedRoot calls [Lacks] unless the test runs as root.
func NeedRoot(t testing.TB) {
	t.Helper()
	if os.Geteuid() != 0 {
		Lacks(t, "needs root")
	}
}

// Root returns the top directory of the repository.
func Root(t testing.TB) string {
	t.Helper()
	if errRoot != nil {
		t.Fatal(errRoot)
	}
	return root
}

// The root is found at start, before any test changes the working directory.
var root, errRoot = findRoot()

func findRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "tools", "scripts", "tool")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("the working directory is outside the repository")
}

// Build compiles a main package, named from the root as in "./ansible-module",
// and returns the binary. Flags go to go build. The binary lasts as long as t.
func Build(t testing.TB, pkg string, flags ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), filepath.Base(pkg))
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.Command("go", append(append([]string{"build", "-o", binary}, flags...), pkg)...)
	build.Dir = Root(t)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if _, err := output(build); err != nil {
		t.Fatal(err)
	}
	return binary
}

// output runs cmd and returns what it prints. An error starts with its stderr.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s (%w)", bytes.TrimSpace(stderr.Bytes()), err)
	}
	return strings.TrimSpace(string(stdout)), nil
}
