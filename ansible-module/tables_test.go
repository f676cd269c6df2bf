package main

import (
	"encoding/json"
	"strings"
	"testing"
)

// table is a file at its usual path with a first row, and a second that the layer adds. In those two, § stands for the word "new".
type table struct{ path, first, second, layer string }

const publicKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQE"

var tables = map[string]table{
	"access": {
		"/etc/security/access.conf", "+:root:LOCAL", "+:§:LOCAL", `{"$merge": [{"permission": "+", "users": "§", "origins": "LOCAL"}]}`,
	},
	"authorized_keys": {
		"/root/.ssh/authorized_keys", publicKey + "B old", publicKey + "C §", `{"$merge": [{"key": "` + publicKey + `C", "comment": "§"}]}`,
	},
	"crontab": {"/var/spool/cron/crontabs/root", "@daily old", "@daily §", `{"$merge": [{"schedule": "@daily", "command": "§"}]}`},
	"fstab":   {"/etc/fstab", "a /a xfs defaults 0 0", "§ /b xfs defaults 0 0", `{"$merge": [{"src": "§", "path": "/b", "fstype": "xfs"}]}`},
	"hosts":   {"/etc/hosts", "192.0.2.1 old", "192.0.2.2 §", `{"$merge": [{"address": "192.0.2.2", "names": "§"}]}`},
	"limits": {
		"/etc/security/limits.conf", "old hard core 0", "§ hard core 0", `{"$merge": [{"domain": "§", "type": "hard", "item": "core", "value": 0}]}`,
	},
	"lines":    {"/etc/cron.allow", "old", "§", `{"$append": ["§"]}`},
	"modprobe": {"/etc/modprobe.d/site.conf", "install a old", "install b §", `{"install b": "§"}`},
	"nsswitch": {"/etc/nsswitch.conf", "hosts: old", "group: §", `{"group": ["§"]}`},
	"pam": {
		"/etc/pam.d/app", "account required pam_a.so", "session required pam_b.so §",
		`{"$merge": [{"type": "session", "control": "required", "module": "pam_b.so", "args": "§"}]}`,
	},
	"pg_hba": {
		"/etc/postgresql/15/main/pg_hba.conf", "local all old peer", "local all § peer",
		`{"$merge": [{"type": "local", "databases": "all", "users": "§", "method": "peer"}]}`,
	},
	"resolv":  {"/etc/resolv.conf", "nameserver 192.0.2.1", "search §", `{"search": ["§"]}`},
	"sudoers": {"/etc/sudoers.d/site", "Defaults mailto=old", "Defaults:bob mailto=§", `{"Defaults:bob": {"mailto": "§"}}`},
	"system-crontab": {
		"/etc/cron.d/site", "@daily root old", "@daily root §", `{"$merge": [{"schedule": "@daily", "user": "root", "command": "§"}]}`,
	},
}

func TestTablesTakeEveryKindOfRequest(t *testing.T) {
	for name, c := range tables {
		t.Run(name, func(t *testing.T) {
			with := func(text, word string) string { return strings.ReplaceAll(text, "§", word) }
			before, second, layer := "# kept\n"+c.first+"\n", with(c.second, "new")+"\n", json.RawMessage(with(c.layer, "new"))
			after := before + second
			m := newMachine(t)
			runs := func(request object, changed bool) object {
				t.Helper()
				reply := succeeds(t, m.call(request), changed)
				equal(t, "warnings", encoded(reply["warnings"]), "null")
				return reply
			}

			twoRows := object{"type": []string{"array", "object"}, "minItems": 2, "minProperties": 2}
			for _, request := range []object{
				{"path": c.path, "config_overrides": layer, "schema": twoRows},
				{"path": c.path, "layers": []string{second}},
				{"dest": c.path, "content": before + with(c.second, "{{ word }}") + "\n", "vars": object{"word": "new"}},
				{"dest": c.path, "content": after, "compare": "data"},
			} {
				m.put(files{c.path: before})
				runs(request, true)
				runs(request, false)
				m.changed(files{c.path: after})
			}
			runs(object{"dest": c.path, "content": c.first + "\n\n# other\n" + second, "compare": "data"}, false)
			says(t, runs(object{"src": c.path, "read": true}, false)["data"], `"new"`)

			m.put(files{c.path: before})
			m.refuses(m.call(object{"src": c.path, "read": true, "schema": twoRows}), "2 or more")

			m.put(files{"/map.json": encoded(object{"file": before})})
			runs(object{"path": "/map.json", "config_overrides": object{"file": object{"$as": name, "$merge": layer}}}, true)
			m.changed(files{"/map.json": encoded(object{"file": after})})

			// As from a template task with nothing to merge.
			const rendered = "no row \"at all \\\nand no last newline"
			runs(object{"dest": c.path, "content": rendered, "_inlay_any_text": true}, true)
			m.changed(files{c.path: rendered})
		})
	}
}
