package judges

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/inlay-config/inlay/internal/request"
	runner "github.com/inlay-config/inlay/internal/run"
)

// files holds texts by their absolute paths. One that starts with linkTo is a link.
type files map[string]string

const linkTo = "-> "

func (all files) String() string {
	var out strings.Builder
	for _, path := range slices.Sorted(maps.Keys(all)) {
		fmt.Fprintf(&out, "-- %s --\n%s\n", path, strings.TrimSuffix(strings.ReplaceAll(all[path], "\r", `\r`), "\n"))
	}
	return out.String()
}

// changedFrom returns the files that differ from an earlier state.
func (all files) changedFrom(before files) files {
	changed := maps.Clone(all)
	maps.DeleteFunc(changed, func(path, text string) bool { old, had := before[path]; return had && old == text })
	return changed
}

// scratch is a folder that stands for /, to Inlay and to a program.
type scratch struct {
	*testing.T
	root    string
	hostKey func() string
}

// fixtures are what programs need of any machine.
var fixtures = files{
	"/etc/passwd": "root:x:0:0::/srv:/bin/sh\nsshd:x:1:1::/run/sshd:/bin/false\n", "/etc/group": "root:x:0:\n",
	"/run/sshd/.keep": "", "/run/systemd/systemd-units-load": "",
	"/srv/.keep": "", "/usr/lib/sysctl.d/.keep": "", "/usr/lib/systemd/system/.keep": "", "/lib": linkTo + "usr/lib",
}

func newScratch(t *testing.T) scratch {
	s := scratch{t, t.TempDir(), sync.OnceValue(func() string { return newHostKey(t) })}
	s.add(fixtures)
	return s
}

func (s scratch) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s scratch) add(all files) {
	for path, text := range all {
		if target, isLink := strings.CutPrefix(text, linkTo); isLink {
			s.must(errors.Join(os.MkdirAll(filepath.Dir(s.root+path), 0o755), os.Symlink(target, s.root+path)))
		} else {
			write(s.T, s.root, path, text)
		}
	}
}

// hold leaves just these files, beside the fixtures.
func (s scratch) hold(all files) {
	now := s.files()
	for path := range now.changedFrom(all) {
		s.must(os.Remove(s.root + path))
	}
	s.add(all.changedFrom(now))
}

func (s scratch) files() files {
	all := files{}
	s.must(filepath.WalkDir(s.root, func(onHost string, entry fs.DirEntry, err error) error {
		path := strings.TrimPrefix(onHost, s.root)
		if _, isFixture := fixtures[path]; err != nil || entry.IsDir() || isFixture {
			return err
		}
		if target, err := os.Readlink(onHost); err == nil {
			all[path] = linkTo + target
			return nil
		}
		text, err := os.ReadFile(onHost)
		all[path] = string(text)
		return err
	}))
	return all
}

// shell runs a script in a mount namespace of its own, where the scratch folders hide the machine's.
func (s scratch) shell(script string, arguments ...string) (string, error) {
	const mounts = `for folder in /run /srv /etc; do mount -n --bind "$0$folder" $folder; done; cd /srv` + "\n"
	stdout, _, err := run(s.root, append([]string{"unshare", "--map-root-user", "--mount", "sh", "-ec", mounts + script, s.root}, arguments...)...)
	return stdout, err
}

// withVendorFolder starts a script whose program also reads a folder in /usr/lib, which the machine may lack.
func withVendorFolder(name string) string {
	return `mount -n -t overlay overlay -o "lowerdir=$0/usr/lib:/usr/lib" /usr/lib; mount -n --bind "$0/usr/lib/` + name + `" /usr/lib/` + name + "\n"
}

type object = map[string]any

// inlay carries out a request inside the scratch folder, as the binary does.
func (s scratch) inlay(arguments object) (runner.Result, error) {
	arguments["root"] = s.root
	r, err := request.Read(strings.NewReader(asJSON(arguments)))
	s.must(err)
	results, err := runner.Jobs(s.Context(), r)
	if err != nil {
		return runner.Result{}, err
	}
	return results[0], nil
}

func asJSON(data any) string {
	encoded, err := json.Marshal(data)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
