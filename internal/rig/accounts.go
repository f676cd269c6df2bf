package rig

import (
	"errors"
	"os"
	"path/filepath"
)

// WithMounts returns a wrapper command that runs a server in a mount namespace of
// its own, which script prepares from within directory. The machine's own files
// and mounts stay as they are. It needs root.
func WithMounts(directory, script string) []string {
	return []string{"unshare", "--mount", "sh", "-ec", `cd "$0"; ` + script + `; cd /; exec "$@"`, directory}
}

// testPassword is the hash of "test".
const testPassword = "$6$inlay$pINHbEXbSY0/rOdb5PhTCkP55GoYc.X3wEuBhmwzuHSaqFd5FFBFwhe2cnZz/CpUnF8XEY1ywSrHgrqrYjD0s/"

// WithAccounts returns a script for [WithMounts]. It gives the server three users
// who may use sudo: "easy", "asked" for the password "test", and "tty" only on a
// terminal. The server gets empty cache directories
// too, which directory holds as var-cache and var-tmp, and sudo logs to sudo.log there.
func WithAccounts(directory string) (script string, err error) {
	passwd, err := os.ReadFile("/etc/passwd")
	passwd = append(passwd, "easy:*:61001:65534::/:/bin/sh\nasked:"+testPassword+":61002:65534::/:/bin/sh\n"+
		"tty:*:61003:65534::/:/bin/sh\n"...)
	sudoers := "Defaults env_reset, use_pty, !fqdn, !syslog, !mail_no_user, logfile=" + filepath.Join(directory, "sudo.log") +
		"\nDefaults:tty requiretty\nroot,easy,tty ALL=(ALL) NOPASSWD: ALL\nasked ALL=(ALL) ALL\n"
	err = errors.Join(err, os.WriteFile(filepath.Join(directory, "passwd"), passwd, 0o644),
		os.WriteFile(filepath.Join(directory, "sudoers"), []byte(sudoers), 0o440))
	return "mkdir -m 755 var-cache; mkdir -m 1777 var-tmp; mount --bind var-cache /var/cache; " +
		"mount --bind var-tmp /var/tmp; mount --bind passwd /etc/passwd; mount --bind sudoers /etc/sudoers", err
}
