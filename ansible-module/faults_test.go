package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// awaitDraft waits until a run has started to write beside path, or has ended.
func awaitDraft(path string, ended <-chan error) bool {
	for len(ended) == 0 {
		if drafts, _ := filepath.Glob(beside(path, ".inlay-*")); len(drafts) > 0 {
			return true
		}
	}
	return false
}

func start(t *testing.T, command *exec.Cmd) <-chan error {
	t.Helper()
	must(t, command.Start())
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	return ended
}

// Each kill comes at a random moment after the writing has begun.
func TestKilledWhileWriting(t *testing.T) {
	path := oldFile(t)
	source := filepath.Join(t.TempDir(), "big.ini")
	big := strings.Repeat("# "+strings.Repeat("x", 1000)+"\n", 1000)
	must(t, os.WriteFile(source, []byte(big), 0o644))
	random, outcomes := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	// The window follows the time that a write takes here, so both outcomes come up on any disk.
	window := time.Millisecond
	for range 200 {
		must(t, os.WriteFile(path, []byte(oldText), 0o644))
		command := call(object{"src": source, "dest": path, "config_type": "ini"})
		ended := start(t, command)
		if awaitDraft(path, ended) {
			time.Sleep(time.Duration(random.Int64N(int64(window))))
			_ = command.Process.Kill()
		}
		<-ended
		content, err := os.ReadFile(path)
		must(t, err)
		switch string(content) {
		case oldText:
			outcomes["old"]++
			window += window / 4
		case big:
			outcomes["new"]++
			window = max(window-window/5, time.Microsecond)
		default:
			t.Fatalf("the file has %d bytes, and is neither old nor new", len(content))
		}
		drafts, _ := filepath.Glob(beside(path, ".inlay-*"))
		for _, draft := range drafts {
			must(t, os.Remove(draft))
		}
	}
	if t.Log(outcomes); outcomes["old"] == 0 || outcomes["new"] == 0 {
		t.Error("the kills did not fall on both sides of the rename")
	}
}

func TestInterruptLeavesNothing(t *testing.T) {
	path := oldFile(t)
	command := call(edit(path, object{"validate": script(t, "slow", "exec sleep 60") + " %s"}))
	ended := start(t, command)
	equal(t, "it began to write", awaitDraft(path, ended), true)
	must(t, command.Process.Signal(syscall.SIGTERM))
	<-ended
	equal(t, "status", command.ProcessState.ExitCode(), 1)
	untouched(t, path)
}

func TestFileSizeLimit(t *testing.T) {
	path := oldFile(t)
	request := edit(path, object{"config_overrides": object{"a": strings.Repeat("x", 10_000)}, "backup": true})
	fails(t, call(request, "sh", "-c", `ulimit -f 2; exec "$0"`), path, "file too large")
	untouched(t, path)
}

func TestBadOwnerOrOverrides(t *testing.T) {
	path := oldFile(t)
	fails(t, call(edit(path, object{"owner": "no-such-user"})), "owner", "does not exist")
	fails(t, call(edit(path, object{"group": "no-such-group"})), "group", "does not exist")
	fails(t, call(edit(path, object{"config_overrides": []any{1}})), "config_overrides")
	handOver(t, path, filepath.Dir(path))
	fails(t, unprivileged(call(edit(path, object{"owner": "0"}))), "owner", "become")
	fails(t, unprivileged(call(object{"path": path, "owner": "0", "mode": "0600"})), "owner", "become")
	untouched(t, path)
	equal(t, "mode", modeOf(t, path), "0644")
}

func TestReadOnlyDirectory(t *testing.T) {
	path := oldFile(t)
	handOver(t, path)
	must(t, os.Chmod(filepath.Dir(path), 0o555))
	defer func() { must(t, os.Chmod(filepath.Dir(path), 0o755)) }()
	fails(t, unprivileged(call(edit(path, nil))), "permission denied", "unsafe_writes")
	fails(t, unprivileged(call(write(beside(path, "new"), object{"unsafe_writes": true}))), "permission denied")
	fails(t, unprivileged(call(edit(path, object{"unsafe_writes": true, "validate": "false %s"}))), "validate")
	fails(t, unprivileged(call(edit(path, object{"unsafe_writes": true, "backup": true}))), "backup")
	fails(t, unprivileged(call(edit(path, object{"unsafe_writes": false}), "env", "ANSIBLE_UNSAFE_WRITES=1")), "permission denied")
	fails(t, unprivileged(call(edit(path, object{"unsafe_writes": true, "validate": "sh -c ': >$0' %s"}))), "must only read")
	tooLong := edit(path, object{"unsafe_writes": true, "mode": "0600", "config_overrides": object{"a": strings.Repeat("x", 10_000)}})
	fails(t, unprivileged(call(tooLong, "sh", "-c", `ulimit -f 2; exec "$0"`)), "file too large")
	untouched(t, path)
	equal(t, "mode", modeOf(t, path), "0644")

	succeeds(t, unprivileged(call(edit(path, object{"mode": "0400", "validate": "grep -q 2 %s"}), "env", "ANSIBLE_UNSAFE_WRITES=1")), true)
	holds(t, path, newText)
	equal(t, "mode", modeOf(t, path), "0400")
}

func TestDestIsALink(t *testing.T) {
	linked := func() (path, link string) {
		path, link = oldFile(t), filepath.Join(t.TempDir(), "link.yaml")
		must(t, os.Symlink(path, link))
		return path, link
	}
	isLink := func(path string) bool { return lstat(t, path).Mode&syscall.S_IFMT == syscall.S_IFLNK }

	for _, request := range []func(string) object{
		func(link string) object { return edit(link, nil) },
		func(link string) object { return write(link, object{"follow": true}) },
		func(link string) object { return write(link, object{"compat": true}) },
	} {
		path, link := linked()
		succeeds(t, call(request(link)), true)
		holds(t, path, newText)
		equal(t, "still a link", isLink(link), true)
	}

	path, link := linked()
	fails(t, call(write(link, object{"validate": "false %s"})), "validate")
	succeeds(t, call(write(link, object{"force": false})), false)
	equal(t, "still a link", isLink(link), true)
	backup := succeeds(t, call(write(link, object{"backup": true})), true)["backup_file"].(string)
	equal(t, "neither is a link", isLink(backup) || isLink(link), false)
	holds(t, backup, oldText)
	holds(t, link, newText)
	untouched(t, path)

	path, link = linked()
	must(t, os.Remove(path))
	succeeds(t, call(write(link, object{"follow": true})), true)
	equal(t, "a dangling link is replaced", isLink(link), false)

	must(t, os.Symlink(path, path))
	fails(t, call(edit(path, nil)), "symbolic links")
}

func TestReplacingALinkOpensNothing(t *testing.T) {
	for _, c := range []struct {
		file, directory os.FileMode
		mode            any
		want            string
	}{
		{0o600, 0o755, nil, "0600"},
		{0o640, 0o755, nil, "0640"},
		{0o600, 0o755, "u+x", "0700"},
		{0o600, 0o755, "0644", "0644"},
		{0o444, 0o755, nil, "0644"},
		{0o644, 0o750, nil, "0640"},
		{0o644, 0o700, nil, "0600"},
	} {
		for _, request := range []func(string) object{
			func(link string) object { return edit(link, object{"follow": false}) },
			func(link string) object { return object{"src": link, "dest": link} },
			func(link string) object { return write(link, nil) },
		} {
			path, link := oldFile(t), filepath.Join(t.TempDir(), "link.yaml")
			handOver(t, path, filepath.Dir(path))
			must(t, errors.Join(os.Symlink(path, link), os.Chmod(path, c.file), os.Chmod(filepath.Dir(path), c.directory)))
			asked := request(link)
			asked["mode"], asked["backup"] = c.mode, true
			backup := succeeds(t, call(asked), true)["backup_file"].(string)
			equal(t, fmt.Sprint(c), modeOf(t, link), c.want)
			if c.file != 0o444 {
				equal(t, "group", lstat(t, link).Gid, lstat(t, path).Gid)
				equal(t, "owner", lstat(t, link).Uid, lstat(t, path).Uid)
				equal(t, "others' rights to the backup", lstat(t, backup).Mode&7, 0)
			}
			untouched(t, path)
		}
	}
}

func TestDestIsNotAFile(t *testing.T) {
	path, directory := oldFile(t), t.TempDir()
	fails(t, call(write(directory, nil)), "directory")
	fails(t, call(edit(directory, object{"config_type": "yaml"})), "directory")
	succeeds(t, call(object{"src": path, "dest": directory}), true)
	holds(t, filepath.Join(directory, "app.yaml"), oldText)
	fails(t, call(write(path+"/below", nil)), "not a directory")

	fifo := filepath.Join(directory, "fifo.yaml")
	must(t, syscall.Mkfifo(fifo, 0o644))
	fails(t, call(write(fifo, object{"unsafe_writes": true})), "FIFO")
	fails(t, call(edit(fifo, nil)), "FIFO")
	fails(t, call(object{"src": fifo}), "FIFO")
	equal(t, "still a FIFO", lstat(t, fifo).Mode&syscall.S_IFMT, syscall.S_IFIFO)
}

func TestSixteenWritersLoseNoUpdate(t *testing.T) {
	for _, name := range []string{"app.yaml", "missing.yaml", "not/even/the/directory.yaml"} {
		path := beside(oldFile(t), name)
		for round := range 5 {
			var writers []<-chan error
			for writer := range 16 {
				key := fmt.Sprintf("key_%d_%d", round, writer)
				writers = append(writers, start(t, call(object{"path": path, "create": true, "config_overrides": object{key: true}})))
			}
			for _, ended := range writers {
				must(t, <-ended)
			}
		}
		content, err := os.ReadFile(path)
		must(t, err)
		equal(t, "keys in "+name, strings.Count(string(content), "key_"), 5*16)
	}
}

func TestAnotherProgramsEditIsKept(t *testing.T) {
	path := oldFile(t)
	meddler := script(t, "meddle", `echo "theirs: 1" >>"$1"`)
	fails(t, call(edit(path, object{"validate": meddler + " '" + path + "' %s"})), "another program", "try again")
	holds(t, path, oldText+"theirs: 1\n")
}

func TestAnotherProgramsChmodIsKept(t *testing.T) {
	for _, request := range []func(string, object) object{edit, write} {
		path := oldFile(t)
		meddler := script(t, "meddle", `chmod 600 "$1"`)
		fails(t, call(request(path, object{"validate": meddler + " '" + path + "' %s"})), "another program", "try again")
		untouched(t, path)
		equal(t, "mode", modeOf(t, path), "0600")
	}
}

func TestValidateMustOnlyRead(t *testing.T) {
	path := oldFile(t)
	for _, meddle := range []string{
		`cp "$1" "$1.2"; mv "$1.2" "$1"`, `rm "$1"`, `echo more >>"$1"`, `: >"$1"`, `printf X 1<>"$1"`, `chmod 666 "$1"`,
	} {
		fails(t, call(edit(path, object{"validate": script(t, "meddle", meddle) + " %s"})), "must only read")
		untouched(t, path)
	}
}
