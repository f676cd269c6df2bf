package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
	"golang.org/x/sys/unix"
)

func TestHelpOnATerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	defer terminal.Close()
	command := exec.CommandContext(t.Context(), binary)
	command.Stdin = terminal
	help, err := command.Output()
	must(t, err)
	equal(t, string(help), strings.Contains(string(help), "Commands:"), true)
}

func TestACLAndXattrsAreKept(t *testing.T) {
	path := oldFile(t)
	acl := func(path string) string {
		return strings.Join(strings.Fields(system(t, "getfacl", "-cnEp", path)), " ")
	}
	system(t, "setfacl", "-m", "u:4242:rw,g::-,o::-", path)
	system(t, "setfattr", "-n", "user.origin", "-v", "package", path)
	system(t, "setfacl", "-d", "-m", "u:4343:rw", filepath.Dir(path))
	backup := succeeds(t, call(edit(path, object{"backup": true})), true)["backup_file"].(string)
	for _, file := range []string{path, backup} {
		equal(t, "ACL", acl(file), "user::rw- user:4242:rw- group::--- mask::rw- other::---")
		equal(t, "xattr", system(t, "getfattr", "--absolute-names", "--only-values", "-n", "user.origin", file), "package")
	}

	succeeds(t, call(object{"path": path, "config_overrides": object{"port": 3}, "mode": "0400"}), true)
	equal(t, "ACL under a new mode", acl(path), "user::r-- user:4242:rw- group::--- mask::--- other::---")

	// Neither a new file nor one that had no ACL takes the directory's.
	fresh := beside(path, "new.yaml")
	succeeds(t, call(write(fresh, nil)), true)
	succeeds(t, call(object{"path": fresh, "config_overrides": object{"port": 3}}), true)
	equal(t, "no ACL", acl(fresh), "user::rw- group::r-- other::r--")
}

// With an ACL, the group's bits in the mode are not the group's rights.
func TestReplacingALinkKeepsTheACL(t *testing.T) {
	path := oldFile(t)
	system(t, "setfacl", "-m", "u:4242:r,g::-,o::-", path)
	link := beside(path, "link.yaml")
	must(t, os.Symlink(path, link))
	succeeds(t, call(write(link, nil)), true)
	equal(t, "ACL", system(t, "getfacl", "-cnEp", link), system(t, "getfacl", "-cnEp", path))
}

// The kernel stores a label even where SELinux is off, though it enforces none.
func TestSELinuxLabel(t *testing.T) {
	testtool.NeedRoot(t)
	path := oldFile(t)
	label := func(path string) string {
		return strings.TrimRight(system(t, "getfattr", "--absolute-names", "--only-values", "-n", "security.selinux", path), "\x00")
	}
	policy := script(t, "matchpathcon", "echo system_u:object_r:etc_t:s0")
	underPolicy := func(request object) *exec.Cmd { return call(request, "env", "PATH="+filepath.Dir(policy)) }

	if _, err := unix.Getxattr(path, "security.selinux", nil); err != nil {
		succeeds(t, call(object{"path": path, "setype": "etc_t"}), false)
	}
	for _, labelled := range []string{path, filepath.Dir(path)} {
		system(t, "setfattr", "-n", "security.selinux", "-v", "unconfined_u:object_r:tmp_t:s0:c1,c2", labelled)
	}
	equal(t, "secontext", succeeds(t, call(edit(path, nil)), true)["secontext"], any("unconfined_u:object_r:tmp_t:s0:c1,c2"))
	equal(t, "kept", label(path), "unconfined_u:object_r:tmp_t:s0:c1,c2")

	succeeds(t, underPolicy(edit(path, object{"setype": "var_t", "seuser": "_default"})), true)
	succeeds(t, underPolicy(edit(path, object{"setype": "var_t", "seuser": "_default"})), false)
	equal(t, "in part", label(path), "system_u:object_r:var_t:s0:c1,c2")

	succeeds(t, underPolicy(write(beside(path, "new"), object{"selevel": "s0:c3"})), true)
	equal(t, "new file", label(beside(path, "new")), "system_u:object_r:etc_t:s0:c3")

	handOver(t, path, filepath.Dir(path))
	succeeds(t, unprivileged(call(object{"path": path, "config_overrides": object{"port": 3}})), true)
}

func TestAttributes(t *testing.T) {
	testtool.NeedRoot(t)
	path := oldFile(t)
	flags := func() string {
		return strings.NewReplacer("-", "", "e", "").Replace(strings.Fields(system(t, "lsattr", path))[0])
	}
	set := func(port int, attributes any) *exec.Cmd {
		return call(object{"path": path, "config_overrides": object{"port": port}, "attributes": attributes})
	}
	system(t, "chattr", "+di", path)
	defer system(t, "chattr", "-i", path)

	succeeds(t, set(1, nil), false)
	fails(t, set(2, nil), "immutable")
	fails(t, set(1, "+A"), "immutable")
	fails(t, call(edit(path, object{"attributes": "+i", "validate": "false %s"})), "validate")
	untouched(t, path)
	for _, step := range []struct {
		port             int
		attributes, want string
	}{{2, "+i", "id"}, {2, "-i", "d"}, {3, "+A", "dA"}, {4, "", "dA"}, {4, "i", "i"}, {5, "=", ""}} {
		succeeds(t, set(step.port, step.attributes), true)
		succeeds(t, set(step.port, step.attributes), false)
		equal(t, fmt.Sprint(step), flags(), step.want)
		holds(t, path, fmt.Sprintf("# kept\nport: %d\n", step.port))
	}

	handOver(t, path, filepath.Dir(path))
	fails(t, unprivileged(set(6, "+i")), "attributes")
	holds(t, path, "# kept\nport: 5\n")
}

// mounted runs the binary in a mount namespace of its own, between two scripts
// that find path in $1.
func mounted(t *testing.T, request object, path, before, after string) *exec.Cmd {
	t.Helper()
	testtool.NeedRoot(t)
	system(t, "unshare", "--mount", "true")
	return call(request, "unshare", "--mount", "sh", "-c", before+` || exit 9; "$2"; status=$?; `+after+`; exit $status`, "sh", path)
}

func TestFullDisk(t *testing.T) {
	path, disk := oldFile(t), t.TempDir()
	request := edit(filepath.Join(disk, "app.yaml"), object{"config_overrides": object{"a": strings.Repeat("x", 200_000)}, "unsafe_writes": true})
	fails(t, mounted(t, request, path,
		`mount -t tmpfs -o size=64k tmpfs `+disk+` && mv "$1" `+disk,
		`cp -a `+disk+`/. "${1%/*}"`), "no space left", "free some space")
	untouched(t, path)
}

func TestBindMount(t *testing.T) {
	path := oldFile(t)
	const bind = `mount --bind "$1" "$1"`
	fails(t, mounted(t, edit(path, object{"backup": true}), path, bind, ":"), "busy", "unsafe_writes")
	fails(t, mounted(t, edit(path, object{"unsafe_writes": true}), path, bind+` && mount -o remount,bind,ro "$1"`, ":"), "read-only")
	untouched(t, path)
	succeeds(t, mounted(t, edit(path, object{"unsafe_writes": true}), path, bind, ":"), true)
	holds(t, path, newText)
}

func TestBatchOnAFullDisk(t *testing.T) {
	first, path, disk := oldFile(t), oldFile(t), t.TempDir()
	request := batch(object{"backup": true}, edit(first, nil),
		edit(filepath.Join(disk, "app.yaml"), object{"config_overrides": object{"a": strings.Repeat("x", 200_000)}}))
	fails(t, mounted(t, request, path,
		`mount -t tmpfs -o size=64k tmpfs `+disk+` && mv "$1" `+disk,
		`cp -a `+disk+`/. "${1%/*}"`), "no space left")
	untouched(t, first)
	untouched(t, path)
}

// A file that is a mount point can be staged, and fails only at its rename.
func TestFailedRenamePutsTheOthersBack(t *testing.T) {
	replaced, chmodded, sealed, rewritten, pointee, busy := oldFile(t), oldFile(t), oldFile(t), oldFile(t), oldFile(t), oldFile(t)
	directory := t.TempDir()
	link, inode := filepath.Join(directory, "link.yaml"), lstat(t, replaced).Ino
	must(t, os.Symlink(pointee, link))
	request := batch(object{"backup": true, "mode": "0600"},
		edit(replaced, nil), object{"path": chmodded}, edit(sealed, object{"attributes": "-i"}), edit(rewritten, object{"unsafe_writes": true}),
		write(link, nil), edit(filepath.Join(directory, "new/file.yaml"), object{"create": true}), edit(busy, nil))
	command := mounted(t, request, busy, `mount --bind "$1" "$1" && mount --bind `+rewritten+" "+rewritten, ":")
	system(t, "chattr", "+i", sealed)
	defer system(t, "chattr", "-i", sealed)

	fails(t, command, busy, "busy")
	for _, path := range []string{replaced, chmodded, sealed, rewritten, pointee, busy} {
		untouched(t, path)
		equal(t, "mode of "+path, modeOf(t, path), "0644")
	}
	equal(t, "inode", lstat(t, replaced).Ino, inode)
	equal(t, "still immutable", strings.Contains(strings.Fields(system(t, "lsattr", sealed))[0], "i"), true)
	untouched(t, link)
	target, err := os.Readlink(link)
	must(t, err)
	equal(t, "link", target, pointee)
}

// The old file's ACL and mode are wider than the new mode. Whoever could open
// the draft for a moment could read the secret that is written into it.
func TestDraftIsNeverOpenToOthers(t *testing.T) {
	path := oldFile(t)
	system(t, "setfacl", "-m", "u:4242:r", path)
	for port := range 100 {
		must(t, os.Chmod(path, 0o644))
		ended := start(t, call(object{"path": path, "mode": "0600", "config_overrides": object{"port": port + 2}}))
		for awaitDraft(path, ended) {
			drafts, _ := filepath.Glob(beside(path, ".inlay-*"))
			for _, draft := range drafts {
				for info, err := os.Stat(draft); err == nil; info, err = os.Stat(draft) {
					equal(t, "the draft's mode", info.Mode(), 0o600)
				}
			}
		}
		must(t, <-ended)
	}
}

func TestOtherFilesAreOpenedOnlyIfAsked(t *testing.T) {
	m := newMachine(t, sshd)
	watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	must(t, err)
	defer unix.Close(watcher)
	for _, name := range []string{sshdConfig, cloud} {
		_, err := unix.InotifyAddWatch(watcher, m.path(name), unix.IN_OPEN)
		must(t, err)
	}
	for _, c := range []struct {
		keys  object
		opens bool
	}{
		{object{"compat": true}, false},
		{object{"conflicts": "ignore"}, false},
		{object{"compat": true, "conflicts": "warn"}, true},
		{object{}, true},
	} {
		list := object{"config_overrides": object{"Banner": "/a", "Ciphers": object{"$append": []string{"aes256-ctr"}}}}
		succeeds(t, m.call(setBanner(nil), list, c.keys, object{"_ansible_check_mode": true}), true)
		events, _ := unix.Read(watcher, make([]byte, 4096))
		equal(t, encoded(c.keys)+" opens another file", events > 0, c.opens)
	}
}
