package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/inlay-config/inlay/internal/testtool"
)

func TestWritesOnlyWhatDiffers(t *testing.T) {
	path := oldFile(t)
	reply := succeeds(t, call(edit(path, nil)), true)
	holds(t, path, newText)
	for key, want := range (object{
		"dest": path, "state": "file", "mode": "0644", "size": 15.0, "uid": float64(os.Geteuid()),
		"checksum": "b0270433db8696305da877fec4bc5e20b5f8c20d", "md5sum": "22eeb851eb5b329c0ecf5f4c251085f3", "content": nil,
	}) {
		equal(t, key, reply[key], want)
	}
	inode := lstat(t, path).Ino
	succeeds(t, call(edit(path, nil)), false)
	succeeds(t, call(edit(path, object{"mode": "go-r"})), true)
	equal(t, "inode", lstat(t, path).Ino, inode)
	equal(t, "mode", modeOf(t, path), "0600")
}

func TestMode(t *testing.T) {
	for _, c := range []struct {
		mode            any
		existing, fresh string
	}{
		{nil, "4750", "0644"},
		{"0600", "0600", "0600"},
		{"600", "0600", "0600"},
		{0o440, "0440", "0440"},
		{"u-s,g+w", "0770", "0664"},
		{"0", "0000", "0000"},
	} {
		path := oldFile(t)
		must(t, os.Chmod(path, 0o750|os.ModeSetuid))
		for dest, want := range map[string]string{path: c.existing, beside(path, "new"): c.fresh} {
			succeeds(t, call(write(dest, object{"mode": c.mode})), true)
			equal(t, fmt.Sprint("mode ", c.mode), modeOf(t, dest), want)
		}
	}

	path := oldFile(t)
	succeeds(t, call(write(beside(path, "private"), nil), "sh", "-c", `umask 077; exec "$0"`), true)
	equal(t, "under umask 077", modeOf(t, beside(path, "private")), "0600")

	must(t, os.Chmod(path, 0o750))
	succeeds(t, call(object{"src": path, "dest": beside(path, "copy"), "mode": "preserve"}), true)
	equal(t, "preserved", modeOf(t, beside(path, "copy")), "0750")

	reply := succeeds(t, call(edit(path, object{"mode": 644})), true)
	equal(t, "decimal 644", reply["mode"], any("01204"))
	equal(t, "warned", strings.Contains(encoded(reply["warnings"]), "octal"), true)
}

func TestCheckModeAndDiff(t *testing.T) {
	path := oldFile(t)
	check := object{"_ansible_check_mode": true, "_ansible_diff": true, "mode": "0600", "backup": true, "validate": "false %s"}
	equal(t, "diff", encoded(succeeds(t, call(edit(path, check)), true)["diff"]), encoded([]object{
		{"before": oldText, "after": newText, "before_header": path, "after_header": path},
		{"before": object{"path": path, "mode": "0644"}, "after": object{"path": path, "mode": "0600"}},
	}))
	missing := beside(path, "not/yet.yaml")
	equal(t, "diff of a new file", encoded(succeeds(t, call(write(missing, check)), true)["diff"]),
		encoded([]object{{"before": "", "after": newText, "after_header": missing}}))

	succeeds(t, call(object{"dest": path, "content": "", "_ansible_check_mode": true}), true)
	check["_ansible_no_log"] = true
	equal(t, "diff under no_log", succeeds(t, call(edit(path, check)), true)["diff"], nil)

	reply := succeeds(t, call(object{"path": path, "_ansible_check_mode": true, "owner": "made-by-an-earlier-task"}), true)
	equal(t, "warned", strings.Contains(encoded(reply["warnings"]), "does not exist"), true)
	untouched(t, path)
	equal(t, "mode", modeOf(t, path), "0644")

	for key, old := range map[string]string{"dst_binary": "\x00", "dst_larger": strings.Repeat("#", 200_000)} {
		must(t, os.WriteFile(path, []byte(old), 0o644))
		diff := encoded(succeeds(t, call(write(path, object{"_ansible_diff": true})), true)["diff"])
		equal(t, diff, strings.Contains(diff, key) && !strings.Contains(diff, `"before"`), true)
	}
}

func TestCompareData(t *testing.T) {
	path := oldFile(t)
	must(t, os.WriteFile(path, []byte("{port: 2}"), 0o644))
	succeeds(t, call(write(path, object{"compare": "data"})), false)
	succeeds(t, call(write(path, object{"compare": "data", "mode": "0600"})), true)
	holds(t, path, "{port: 2}")
	for _, other := range []string{`{port: "2"}`, "not: [yaml", ""} {
		must(t, os.WriteFile(path, []byte(other), 0o644))
		succeeds(t, call(write(path, object{"compare": "data"})), true)
		holds(t, path, newText)
	}
}

func TestForceFalse(t *testing.T) {
	path := oldFile(t)
	succeeds(t, call(write(path, object{"force": false, "mode": "0600"})), false)
	untouched(t, path)
	equal(t, "mode", modeOf(t, path), "0644")
	succeeds(t, call(write(beside(path, "new"), object{"force": false})), true)
	holds(t, beside(path, "new"), newText)
}

func TestBackup(t *testing.T) {
	path, modified := oldFile(t), time.Unix(1e9, 0)
	must(t, os.Chmod(path, 0o600))
	must(t, os.Chtimes(path, modified, modified))
	backup := succeeds(t, call(edit(path, object{"backup": true, "mode": "0644"})), true)["backup_file"].(string)
	equal(t, backup, regexp.MustCompile(`/app\.yaml\.\d+\.\d{4}-\d\d-\d\d@\d\d:\d\d:\d\d~$`).MatchString(backup), true)
	holds(t, backup, oldText)
	equal(t, "mode", modeOf(t, backup), "0600")
	info, err := os.Stat(backup)
	must(t, err)
	equal(t, "time", info.ModTime().Unix(), modified.Unix())
	equal(t, "with no new content", succeeds(t, call(edit(path, object{"backup": true, "mode": "0640"})), true)["backup_file"], nil)
}

func TestValidate(t *testing.T) {
	path := oldFile(t)
	refuse := script(t, "refuse", `printf '[%s]' "${1##*.}" "$(ls -l "$1" | cut -c 1-10)" "$2" "$3" "$4" "$5"; cat "$1" >&2; exit 3`)
	command := call(edit(path, object{"validate": refuse + ` %s 'a b' 100%% $WORD ";" | >x`, "mode": "0640", "backup": true}))
	command.Env = append(os.Environ(), "WORD=two words")
	reply := fails(t, command, "failed to validate", path)
	equal(t, "stdout", reply["stdout"], any("[yaml][-rw-r-----][a b][100%][two words][;]"))
	equal(t, "stderr", reply["stderr"], any(newText))
	equal(t, "exit_status", reply["exit_status"], any(3.0))
	untouched(t, path)

	fails(t, call(edit(path, object{"validate": "no-such-validator %s"})), "cannot run validate")
	untouched(t, path)

	succeeds(t, call(edit(path, object{"validate": "grep -q 'port: 2' %s"})), true)
	succeeds(t, call(edit(path, object{"validate": "false %s"})), false)
}

func TestMissingFilesAndDirectories(t *testing.T) {
	path := oldFile(t)
	deep := beside(path, "a/b/app.yaml")
	fails(t, call(write(deep, nil)), "directory", "does not exist")
	fails(t, call(edit(beside(path, "other.yaml"), nil)), "does not exist", "create")
	equal(t, "skipped", succeeds(t, call(edit(deep, object{"skip_missing": true})), false)["skipped"], any(true))
	fails(t, call(edit(deep, object{"create": true, "validate": "false %s"})), "validate")
	untouched(t, path)

	succeeds(t, call(edit(deep, object{"create": true, "directory_mode": "0750"})), true)
	holds(t, deep, "port: 2\n")
	equal(t, "a", modeOf(t, beside(path, "a")), "0750")
	equal(t, "a/b", modeOf(t, beside(path, "a/b")), "0750")

	equal(t, "skipped", succeeds(t, call(object{"path": deep, "skip_missing": true, "mode": "0600"}), true)["skipped"], nil)

	succeeds(t, call(object{"src": path, "dest": beside(path, "c") + "/d/"}), true)
	holds(t, beside(path, "c/d/app.yaml"), oldText)
	equal(t, "c", modeOf(t, beside(path, "c")), "0755")
}

func TestNamesAreExpanded(t *testing.T) {
	path := oldFile(t)
	command := call(write("~/${NAME}-$NAME.$NOT_SET", nil))
	command.Env = []string{"HOME=" + filepath.Dir(path), "NAME=n"}
	succeeds(t, command, true)
	holds(t, beside(path, "n-n.$NOT_SET"), newText)

	command = call(edit("app.yaml", object{"validate": "test -f %s"}))
	command.Dir = filepath.Dir(path)
	succeeds(t, command, true)
	holds(t, path, newText)

	longest := beside(path, strings.Repeat("n", 255))
	succeeds(t, call(write(longest, nil)), true)
	holds(t, longest, newText)
}

func TestOwnerAndGroup(t *testing.T) {
	testtool.NeedRoot(t)
	path := oldFile(t)
	owners := func(path string) string { return fmt.Sprint(lstat(t, path).Uid, lstat(t, path).Gid) }
	must(t, os.Chown(path, 4242, 4343))
	equal(t, "a number with no name", succeeds(t, call(edit(path, nil)), true)["owner"], any("4242"))
	equal(t, "kept", owners(path), "4242 4343")

	// This getent stands for a directory server.
	getent := script(t, "getent", `case "$1 $2" in
		"passwd ada" | "passwd 7001") echo ada:*:7001:7002::/home/ada:/bin/sh ;;
		"group crew" | "group 7002") echo crew:*:7002: ;;
		*) exit 2 ;; esac`)
	command := call(edit(path, object{"owner": "ada", "group": "crew"}))
	command.Env = []string{"PATH=" + filepath.Dir(getent)}
	reply := succeeds(t, command, true)
	equal(t, "from NSS", fmt.Sprint(owners(path), " ", reply["owner"], ":", reply["group"]), "7001 7002 ada:crew")

	must(t, os.Chmod(path, 0o755|os.ModeSetuid))
	succeeds(t, call(edit(path, object{"owner": "root", "group": 0})), true)
	equal(t, "setuid does not pass to a new owner", owners(path)+" "+modeOf(t, path), "0 0 0755")

	must(t, os.Chown(filepath.Dir(path), 0, 4343))
	must(t, os.Chmod(filepath.Dir(path), 0o755|os.ModeSetgid))
	succeeds(t, call(write(beside(path, "new"), nil)), true)
	equal(t, "in a setgid directory", owners(beside(path, "new")), "0 4343")
}

func TestOwnerThatCannotBeKept(t *testing.T) {
	testtool.NeedRoot(t)
	path := oldFile(t)
	handOver(t, filepath.Dir(path))
	must(t, os.Chmod(path, 0o666))
	fails(t, unprivileged(call(edit(path, nil))), "owner", "become", "unsafe_writes")

	must(t, os.Chown(path, nobody, 0))
	must(t, os.Chmod(path, 0o640))
	fails(t, unprivileged(call(edit(path, nil))), "group")
	untouched(t, path)

	must(t, os.Chmod(path, 0o644))
	reply := succeeds(t, unprivileged(call(edit(path, nil))), true)
	equal(t, "warned", strings.Contains(encoded(reply["warnings"]), "new group"), true)
}
