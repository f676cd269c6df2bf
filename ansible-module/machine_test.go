package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// files holds contents by path. A link is "-> TARGET", and a FIFO is fifo.
type files = map[string]string

const fifo = "(a FIFO)"

// machine is a folder that stands for /, alone in one that any user can reach.
type machine struct {
	*testing.T
	root string
	// known is what it held at the last look.
	known files
}

func newMachine(t *testing.T, sets ...files) *machine {
	t.Helper()
	outside := t.TempDir()
	must(t, os.Chmod(filepath.Dir(outside), 0o755))
	m := &machine{T: t, root: filepath.Join(outside, "root")}
	must(t, os.Mkdir(m.root, 0o755))
	for _, set := range sets {
		m.put(set)
	}
	return m
}

func (m *machine) path(name string) string { return m.root + name }

func (m *machine) put(set files) {
	m.Helper()
	for name, content := range set {
		path := m.path(name)
		must(m.T, os.MkdirAll(filepath.Dir(path), 0o755))
		must(m.T, os.RemoveAll(path))
		switch target, isLink := strings.CutPrefix(content, "-> "); {
		case isLink:
			must(m.T, os.Symlink(target, path))
		case content == fifo:
			must(m.T, syscall.Mkfifo(path, 0o644))
		default:
			must(m.T, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	m.known = m.look()
}

// look returns all the files. The names of those beside the root start with "/..".
func (m *machine) look() files {
	m.Helper()
	found := files{}
	must(m.T, filepath.WalkDir(filepath.Dir(m.root), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, _ := filepath.Rel(m.root, path)
		content := fifo
		if target, err := os.Readlink(path); err == nil {
			content = "-> " + target
		} else if entry.Type().IsRegular() {
			text, _ := os.ReadFile(path) // some are unreadable on purpose
			content = string(text)
		}
		found["/"+name] = content
		return nil
	}))
	return found
}

// changed checks that these files, and no others, have changed since the last look.
func (m *machine) changed(set files) {
	m.Helper()
	maps.Copy(m.known, set)
	if diff := cmp.Diff(m.known, m.look()); diff != "" {
		m.Fatalf("the files, -want +got:\n%s", diff)
	}
}

// call prepares a request below the root. The later maps add to the first.
func (m *machine) call(keys ...object) *exec.Cmd {
	request := object{"root": m.root}
	for _, more := range keys {
		maps.Copy(request, more)
	}
	return call(request)
}

// refuses checks that a request fails with these words, shows no value, and changes nothing.
func (m *machine) refuses(command *exec.Cmd, words ...string) {
	m.Helper()
	reply := encoded(fails(m.T, command, words...))
	equal(m.T, "a value in "+reply, strings.Contains(reply, secret), false)
	m.changed(nil)
}

// secret stands for a value, which no message may hold.
const secret = "hunter2"

// says checks that a part of a reply holds the words.
func says(t *testing.T, part any, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(encoded(part), word) {
			t.Fatalf("got %s, want %q in it", encoded(part), word)
		}
	}
}
