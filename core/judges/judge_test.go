// Package judges tests each dialect against the program that owns its files.
// The tests edit through the public API, and only that program reads the result.
package judges

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

// judge is a real program, with what to ask of it.
type judge struct {
	name   string
	format core.Format
	read   reader
	// shown gives a string as the program prints it, where that is not as it is.
	shown func(string) string

	// sample holds the slots, and other keys that must stay as they are.
	sample string
	slots  []slot
	// yes and no are how the program prints a boolean.
	yes, no string
	// syntax lists the characters that, by the docs, keep their meaning to the program.
	syntax string
	// needsLF and needsLastNewline mark a program that misreads a file with CRLF, or with no last newline.
	needsLF, needsLastNewline bool
	// fewRounds gives a quarter of the rounds to a slow program, or to a second release.
	fewRounds bool
	// namedBy is the column that the first step of a slot's path is for, in a table.
	namedBy string
	// usual holds, by its path, the ordinary values of a slot that takes only some.
	usual map[string][]string
	// table stands in for the slots where the program can list its rows.
	table *table

	stock stock
}

var judges = slices.Concat([]judge{
	dash, dotenv, environmentFile, sshd, ssh, sysctl, pwquality, useradd, chrony, redis,
	postfix, postgres, java, systemd, php, phpFPM, mysql, samba, git, hosts, nginx,
	auditd, ceph, loginDefs, oslo, sentinel, apache, logrotate, apt,
	libmount, getmntent, pam, limits, access, pgHBA, crontab, systemCrontab, authorizedKeys, shells, modprobe, sudoers, nsswitch, resolv,
}, spaced, []judge{
	later(sshd, sshdReader("openssh-current")), later(ssh, sshReader("openssh-current")), later(git, readGit("git-current")),
	later(mysql, readMySQL("mysqld")), later(postgres, readPostgres("postgres-current")),
	later(redis, readRedis("redis-current")), later(sentinel, readSentinel("redis-current")),
	later(redis.named("valkey"), readRedis("valkey-server")), later(sentinel.named("valkey's sentinel"), readSentinel("valkey-server")),
})

// later returns a judge for the current release of its program, where the others are Debian 12's.
func later(j judge, read reader) judge {
	j.read, j.stock, j.fewRounds = read, stock{}, true
	return j.named(j.name + ", current")
}

func (j judge) named(name string) judge {
	j.name = name
	return j
}

func TestEveryDialectHasAJudge(t *testing.T) {
	for _, format := range core.Formats() {
		judged := slices.ContainsFunc(judges, func(j judge) bool { return j.format == format })
		if !judged && core.FormatOf("file."+string(format)) == "" {
			t.Errorf("%s has no judge", format)
		}
	}
}

func forEachJudge(t *testing.T, judges []judge, test func(*testing.T, judge)) {
	t.Parallel()
	for _, j := range judges {
		t.Run(j.name, func(t *testing.T) {
			t.Parallel()
			test(t, j)
		})
	}
}

// file is a text to read. A program that prints one setting a run is asked for names.
type file struct {
	text  string
	names []string
}

// settings are the values in force, by the program's own names for them.
type settings map[string][]string

func (s settings) add(name, v string) { s[name] = append(s[name], v) }

// reading is what a program made of a file.
type reading struct {
	Settings  settings
	Rows      []settings
	Complaint string
}

type reader func(t *testing.T, files []file) []reading

// oneByOne makes a reader of a function that reads one file, in a folder of its own.
func oneByOne(read func(t *testing.T, dir string, f file) (settings, error)) reader {
	return func(t *testing.T, files []file) []reading {
		readings := make([]reading, len(files))
		for i, f := range files {
			found, err := read(t, t.TempDir(), f)
			readings[i].Settings = found
			if err != nil {
				readings[i].Complaint = err.Error()
			}
		}
		return readings
	}
}

// script makes a reader of a script in testdata, which takes many files and prints their readings as JSON.
func script(tool, name string, arguments ...string) reader {
	return func(t *testing.T, files []file) (readings []reading) {
		command := append([]string{testtool.Path(t, tool), filepath.Join(testtool.Root(t), "core/judges/testdata", name)}, arguments...)
		dir := t.TempDir()
		for i, f := range files {
			command = append(command, write(t, dir, strconv.Itoa(i), f.text))
		}
		stdout, _, err := run(dir, command...)
		if err == nil {
			err = json.Unmarshal([]byte(stdout), &readings)
		}
		if err != nil || len(readings) != len(files) {
			t.Fatalf("%s read %d files of %d: %v", name, len(readings), len(files), err)
		}
		return readings
	}
}

// run runs a command in dir, which is also its home. An error holds its stderr.
func run(dir string, command ...string) (stdout, stderr string, err error) {
	var out, messages bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8"}
	cmd.Stdout, cmd.Stderr = &out, &messages
	if err = cmd.Run(); err != nil {
		err = fmt.Errorf("%w: %s", err, &messages)
	}
	return out.String(), messages.String(), err
}

// runQuiet is run for a program that says nothing on stderr unless the file is at fault.
func runQuiet(dir string, command ...string) (string, error) {
	stdout, stderr, err := run(dir, command...)
	if err == nil && stderr != "" {
		err = errors.New(stderr)
	}
	return stdout, err
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

// beside returns a path that is relative to a tool's own folder.
func beside(t *testing.T, tool, path string) string {
	t.Helper()
	return filepath.Join(filepath.Dir(testtool.Path(t, tool)), path)
}

// pairs reads a program's output: records that each hold a name, a separator and a value.
func pairs(output, end, separator string) settings {
	found := settings{}
	for record := range strings.SplitSeq(output, end) {
		if name, v, _ := strings.Cut(record, separator); name != "" {
			found.add(name, v)
		}
	}
	return found
}

var blanks = regexp.MustCompile(`[ \t\v\f]+`)

func singleSpaced(s string) string { return blanks.ReplaceAllString(s, " ") }

// edit sets the value at a path, whose steps are joined with ">".
type edit struct {
	path  string
	value value.Value
}

func (j judge) render(text string, edits ...edit) (core.Result, error) {
	request := core.Request{Format: j.format, Content: text}
	for _, e := range edits {
		layer := e.value
		for _, step := range slices.Backward(strings.Split(e.path, ">")) {
			layer = one(step, layer)
		}
		if j.namedBy != "" {
			row := layer.Entries()[0]
			layer = one("$merge", value.List(value.Map(value.Entry{Key: j.namedBy, Value: value.String(row.Key)}, row.Value.Entries()[0])))
		}
		request.Layers = append(request.Layers, layer)
	}
	return core.Render(request)
}

func one(key string, v value.Value) value.Value { return value.Map(value.Entry{Key: key, Value: v}) }
