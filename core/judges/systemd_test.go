package judges

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var systemd = judge{
	name: "systemd", format: "systemd", yes: "yes", no: "no", read: readUnits,
	sample: `[Unit]
Description=first
DefaultDependencies=no
Description=old

[Service]
ExecStart=/bin/true
UtmpIdentifier = old \
# why
   continued
  PAMName=old
#SyslogIdentifier=
IgnoreSIGPIPE=on
User=daemon
`,
	slots: []slot{
		{path: "Unit>Description", name: "Description"}, {path: "Service>UtmpIdentifier", name: "UtmpIdentifier"}, {path: "Service>PAMName", name: "PAMName"},
		{path: "Service>IgnoreSIGPIPE", name: "IgnoreSIGPIPE", kind: boolean}, {path: "Service>NonBlocking", name: "NonBlocking", kind: boolean},
	},
	stock: stock{
		files: []string{
			"openssh lib/systemd/system/ssh.service", "chronyd lib/systemd/system/chrony.service", "redis-server lib/systemd/system/redis-server.service",
			"php lib/systemd/system/php*fpm.service", "systemd-analyze lib/systemd/system/systemd-*d.service",
		},
		setting: `^(#?)(\w+)=((?:.*\\\n)*.*)`, header: `^\[(\w+)\]`, heard: 40,
	},
}

// readUnits has systemd load all the files as services, and dump them.
func readUnits(t *testing.T, files []file) []reading {
	dir := t.TempDir()
	// With --user it keeps out of /run.
	command := []string{
		"env", "SYSTEMD_LOG_LEVEL=debug", "SYSTEMD_UNIT_PATH=" + dir, "XDG_RUNTIME_DIR=" + dir,
		testtool.Path(t, "systemd-analyze"), "verify", "--user", "--man=no",
	}
	for i, f := range files {
		command = append(command, write(t, dir, fmt.Sprintf("unit%d.service", i), f.text))
	}
	// It fails for a command that this machine lacks, which is no fault of the file.
	dumps, log, _ := run(dir, command...)
	log = newerSystemCall.ReplaceAllString(log, "")
	readings := make([]reading, len(files))
	for i := range files {
		unit := fmt.Sprintf("unit%d.service", i)
		_, dump, loaded := strings.Cut(dumps, "-> Unit "+unit+":\n")
		dump, _, _ = strings.Cut(dump, "\t-> Unit ")
		readings[i].Complaint = regexp.MustCompile(`/` + unit + `:\d+: .*`).FindString(log)
		if !loaded {
			readings[i].Complaint += " (not loaded)"
		}
		dump = strings.NewReplacer("\n\t\t", "\n", dir, "", unit, "").Replace("\n" + origin.ReplaceAllString(dump, ""))
		found := pairs(dump, "\n", ": ")
		// Sets come in any order.
		for _, name := range []string{"SystemCallFilter", "SystemCallArchitectures"} {
			found[name] = strings.Fields(strings.Replace(strings.Join(found[name], " "), "~", "~ ", 1))
		}
		for _, values := range found {
			slices.Sort(values)
		}
		readings[i].Settings = found
	}
	return readings
}

var (
	origin          = regexp.MustCompile(` \((origin|destination)-.*`)
	newerSystemCall = regexp.MustCompile(`.*Failed to parse system call.*`)
)
