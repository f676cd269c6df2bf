package judges

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var (
	auditdValue = regexp.MustCompile(`(?m)^(\w+)_parser called with: (.*)`)
	auditdFault = regexp.MustCompile(`(?m)^(Wrong number|Missing equal|Skipping line|Not processing).*`)
)

// auditd logs each value as it reads it, and gives up at the unknown keyword that ends the file here. That is
// before it calls the kernel, which would not answer another user namespace. As it exits it removes files in /run.
var auditd = judge{
	name: "auditd", format: "auditd", yes: "yes", no: "no", needsLF: true, needsLastNewline: true,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		write(t, dir, "auditd.conf", f.text+"\nend = here\n")
		_, log, _ := run(dir, "unshare", "--map-root-user", "--mount", "--net", "--pid", "--fork",
			"sh", "-ec", `mount -t tmpfs none /run; exec "$0" -f -c .`, testtool.Path(t, "auditd"))
		if !strings.Contains(log, `Unknown keyword "end"`) || auditdFault.MatchString(log) {
			return nil, errors.New(log)
		}
		found := settings{}
		for _, call := range auditdValue.FindAllStringSubmatch(log, -1) {
			found[call[1]] = call[2:]
		}
		return found, nil
	}),
	sample: `name = first
# why
  Krb5_Principal  =  old
name = old
##krb5_key_file = /etc/audit/audit.key
write_logs = yes
space_left_action = exec /bin/true
`,
	slots: []slot{
		{path: "name", name: "name"}, {path: "krb5_principal", name: "krb5_principal"}, {path: "krb5_key_file", name: "krb5_key_file"},
		{path: "write_logs", name: "write_logs", kind: boolean}, {path: "local_events", name: "local_events", kind: boolean},
	},
	stock: stock{files: []string{"auditd etc/audit/auditd.conf"}, setting: `^(#*)(\w+) = (.*)`, drop: `^(log_file|log_group|action_mail_acct) `, heard: 15},
}
