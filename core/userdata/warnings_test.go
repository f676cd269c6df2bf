package userdata_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/cloudinittest"
)

const jinjaConfig = "## template: jinja\n#cloud-config\n"

func file(fields string) string { return "write_files:\n- {path: /a, " + fields + "}\n" }

func TestWarnings(t *testing.T) {
	name := data(`{"name": "hunter2"}`)
	for _, test := range []struct {
		request
		place, want string
	}{
		// Names and types.
		{request{Content: "runcmds: [hunter2]"}, "content.runcmds", "did you mean runcmd?"},
		{request{Content: "Packages: [hunter2]"}, "content.Packages", "did you mean packages?"},
		{request{Overrides: data(`{"write-file": []}`)}, "config_overrides.write-file", "did you mean write_files?"},
		{request{Content: "files: []"}, "content.files", "did you mean write_files?"},
		{request{Content: "authorized_keys: [hunter2]"}, "content.authorized_keys", "did you mean ssh_authorized_keys?"},
		{request{Content: "hostname: a\nnetwork: {version: 2}"}, "content.network", "only from the cloud"},
		{request{Content: "#cloud-config\nignition: {}"}, "content.ignition", "remove it"},
		{request{Parts: parts{{Content: "#cloud-config\nbootcmds: []", MergeType: "list()"}}}, "parts[0].bootcmds", "did you mean bootcmd?"},
		{request{Parts: parts{{Content: jinjaConfig + "hostnam: {{ v1.region }}"}}}, "parts[0].hostnam", "did you mean hostname?"},
		{request{Content: file("permission: hunter2")}, "content.write_files[0].permission", "did you mean permissions?"},
		{request{Content: file("mode: hunter2")}, "content.write_files[0].mode", "did you mean permissions?"},
		{request{Content: file("contents: hunter2")}, "content.write_files[0].contents", "did you mean content?"},
		{request{Content: file("content: {a: hunter2}")}, "content.write_files[0].content", "as a map, and cloud-init needs text"},
		{request{Content: file("encoding: hunter2")}, "content.write_files[0].encoding", "one of b64, base64"},
		{request{Content: "write_files: [{content: hunter2}]"}, "content.write_files[0]", "needs the key path"},
		{request{Content: "write_files: [{pth: hunter2}]"}, "content.write_files[0].pth", "did you mean path?"},
		{request{Content: "users: [{name: a, lock_password: true}]"}, "content.users[0].lock_password", "did you mean lock_passwd?"},
		{request{Content: "users: [{shell: hunter2}]"}, "content.users[0]", "needs the key name"},
		{request{Content: "users: [{name: a, expiredate: 2030-01-01}]"}, "content.users[0].expiredate", "as a date"},
		{request{Content: "ntp: {server: [hunter2]}"}, "content.ntp.server", "did you mean servers?"},
		{request{Content: "apt: {source: {}}"}, "content.apt.source", "did you mean sources?"},
		{request{Content: "yum_repos: {a: {baseurl: b, enable: true}}"}, "content.yum_repos.a.enable", "did you mean enabled?"},
		{request{Content: "power_state: {mode: hunter2}"}, "content.power_state.mode", "poweroff, reboot, halt"},
		{request{Content: "power_state: {mode: halt, delay: hunter2}"}, "content.power_state.delay", "like now or 5"},
		{request{Content: "packages: hunter2"}, "content.packages", "needs a list"},
		{request{Content: "package_update: 'true'"}, "content.package_update", "without quotes"},
		{request{Overrides: data(`{"hostname": null}`)}, "config_overrides.hostname", "ignore_nulls"},

		// The place is in the source at fault, not in the merged document.
		{request{Content: "runcmd: [a, b]", Layers: texts("runcmd: [true]", "runcmd: [c]")}, "layers[0].runcmd[0]", "as a boolean"},
		{request{Content: "users: [a, {name: b, shel: c}]", Layers: texts("users: [{name: b, gecos: d}]")}, "content.users[1].shel", "did you mean shell?"},
		{request{Content: "users: [a, {name: b}]", Overrides: data(`{"users": [{"name": "b", "shel": "c"}]}`)}, "config_overrides.users[0].shel", "did you mean shell?"},
		{request{Layers: texts("write_files: [{content: a, owner: null}]"), IgnoreNulls: true, Files: files{"/a": {}}}, "layers[0].write_files[0]", "needs the key path"},

		// What the merge finds, inside a string too.
		{request{Content: file(`content: "[Service]\nUser=a\n"`), Layers: texts("fqdn: a", `write_files: [{path: /a, content: {$as: systemd, $merge: {Service: {Environment: 'A=b hunter2'}}}}]`)}, "layers[1]", "write_files[0].content: inside it, "},
		{request{Content: "a: b", Overrides: data(`{"a\u00a0": "hunter2"}`), Schema: data(`{}`)}, "config_overrides", "no-break space"},

		// Files.
		{request{Content: file("permissions: '0800'")}, "content.write_files[0].permissions", "no octal mode"},
		{request{Content: file("permissions: u=hunter2")}, "content.write_files[0].permissions", "no octal mode"},
		{request{Content: file("permissions: 6_44")}, "content.write_files[0].permissions", "no octal mode"},
		{request{Content: file("encoding: b64, content: hunter2!")}, "content.write_files[0].content", "not the base64"},
		{request{Content: file("encoding: gz+b64, content: hunter2=")}, "content.write_files[0].content", "not the gzip"},
		{request{Content: "users: [{name: hunter2}]\n" + file("content: a"), Files: files{"/b": {Owner: "hunter2:root"}}}, `files."/b".owner`, "set defer"},
		{request{Content: "groups: [{hunter2: [a]}]\n" + file("owner: 'root:hunter2'")}, "content.write_files[0].owner", "set defer"},
		{request{Files: files{"/a": {Owner: "ubuntu"}}}, `files."/a".owner`, "set defer"},

		// Commands and scripts.
		{request{Content: "runcmd:\n- ls\n- echo a: hunter2"}, "content.runcmd[1]", "as a map"},
		{request{Content: "runcmd: [[ufw, logging, on]]"}, "content.runcmd[0][2]", "put it in quotes"},
		{request{Content: "runcmd: [[chmod, 0600, hunter2]]"}, "content.runcmd[0][1]", "as a number"},
		{request{Content: "runcmd: [[a, [hunter2]]]"}, "content.runcmd[0][1]", "as a list"},
		{request{Overrides: data(`{"bootcmd": "hunter2"}`)}, "config_overrides.bootcmd", "needs a list"},
		{request{Content: "runcmd: [\"a\\nb\", source hunter2]"}, "content.runcmd[1]", "source needs bash"},
		{request{Content: "bootcmd: [ls, echo 'hunter2]"}, "content.bootcmd[1]", "cannot parse"},
		{request{Script: []string{"ls", "", "\nset -euo pipefail"}}, "script[2], line 2", "pipefail needs bash"},
		{request{Script: []string{"#!/bin/sh\r\n[[ -f hunter2 ]]\r\n"}}, "script[0], line 2", "#!/bin/bash"},
		{request{Script: []string{"a=(hunter2)"}}, "script[0], line 1", "needs bash"},
		{request{Script: []string{"ls &>hunter2"}}, "script[0], line 1", "needs bash"},
		{request{Script: []string{"mkdir /{a,hunter2}"}}, "script[0], line 1", "a list in braces"},
		{request{Script: []string{"#!/bin/bash\nls", "if true; then\n: hunter2"}}, "script[1], line 1", "close the"},
		{request{Script: []string{"ls\nhunter2 )"}}, "script[0], line 2", "stray"},
		{request{Parts: parts{{Content: "ls\nsource hunter2", ContentType: "text/x-shellscript"}}}, "parts[0], line 2", "needs bash"},
		{request{Parts: parts{{Content: "#cloud-boothook\n#!/bin/bash\necho 'hunter2"}}}, "parts[0], line 3", "cannot parse"},
		{request{Files: files{"/a": {Content: "#!/bin/sh\nsource hunter2\n"}}}, `files."/a".content, line 2`, "needs bash"},
		{request{Script: []string{"echo hunter2 \\", "ls"}}, "script[1]", "backslash"},
		{request{Script: []string{"#!/bin/bash -ex"}, ScriptEnv: env{"A": secret}}, "script_env", "boot log"},
		{request{Script: []string{"#!/bin/bash", "#!/bin/bash -e"}}, "script[1]", "no effect"},
		{request{Script: []string{"echo 'MIME-Version: hunter2'"}}, "script", "wrapped in MIME"},
		{request{Script: []string{mimeOf("\nls")}, Content: "fqdn: a"}, "script[0]", "move it to parts"},
		{request{Content: mimeOf("\n#!/bin/sh") + secret}, "content", "after the closing boundary"},
		{request{Content: mimeOf("\n#!/bin/sh", "\n#cloud-config\nruncmds: []")}, "content.parts[1].runcmds", "did you mean runcmd?"},
		{request{Parts: parts{{Content: mimeOf("\n#!/bin/sh"), ContentType: "text/plain"}}}, "parts[0].content_type", "taken apart"},
		{edit("/srv/*.ini", userdata.Edit{}), `edits."/srv/*.ini"`, "give it as glob"},
		{edit("/etc/my.cnf", userdata.Edit{Format: "ini", Overrides: data(`{"a": {"b": 1}}`)}), `edits."/etc/my.cnf"`, "set config_type to mysql"},
		{edit("/a.env", userdata.Edit{Overrides: data(`{"a.b": "hunter2"}`)}), `edits."/a.env"`, "unless the file has this key"},
		{edit("/a.yaml", userdata.Edit{Overrides: data(`{"a": "{{ v1.hunter2 }}"}`)}), `edits."/a.yaml".config_overrides.a`, "inlay set"},
		{binary("amd64", "https://a/hunter2.tar.gz?b", anySum), "inlay_binary.amd64.url", "bare binary"},
		{request{Parts: parts{{Content: secret, ContentType: "text/plain"}}}, "parts[0].content_type", "ignores plain text"},
		{request{Parts: parts{{Content: secret, ContentType: "text/x-shell-script"}}}, "parts[0].content_type", "did you mean text/x-shellscript?"},

		// Placeholders and Jinja.
		{request{Vars: name, Script: []string{"ls"}}, "vars", "only content"},
		{request{Content: "fqdn: a", Vars: name, Script: []string{"ls\necho {{ name }}"}}, "script[0], line 2", "script_env"},
		{request{Content: "fqdn: a", Vars: name, Files: files{"/a": {Content: "{{name.first}}"}}}, `files."/a", line 1`, "config_type"},
		{request{Content: "fqdn: a", Vars: name, Parts: parts{{Content: "#!/bin/sh\n: {{ name }}"}}}, "parts[0], line 2", "fills only content"},
		{request{Content: "fqdn: a", Vars: name, Layers: texts("hostname: '{{ name }}'")}, "layers[0], line 1", "fills only content"},
		{request{Content: "fqdn: a", Vars: name, VariableStart: "<", VariableEnd: ">", Overrides: data(`{"hostname": "<name>"}`)}, "config_overrides.hostname", "fills only content"},
		{request{Content: "hostname: ${name}", Vars: name}, "content, line 1", "write {{ name }}"},
		{request{Content: file(`content: "name=${name}"`), Vars: name}, "content, line 2", "templatefile"},
		{request{Content: "hostname: ${hunter2}"}, "content.hostname", "nothing fills"},
		{request{Content: "users: [{name: '{{ hunter2 }}'}]"}, "content.users[0].name", "nothing fills"},
		{request{Overrides: data(`{"hostname": "{{ v1.hunter2 }}"}`)}, "config_overrides.hostname", "no template"},
		{request{Content: "## template:jinja\n#cloud-config\nhostname: '{{ v1.region }}'"}, "content, line 1", "spelt exactly"},
		{request{Content: "#cloud-config\n## template: jinja\nhostname: a"}, "content, line 2", "very first line"},
		{request{Script: []string{"#!/bin/sh\n## template: jinja\nls"}}, "script[0], line 2", "very first line"},
		{request{Content: jinjaConfig + "hostname: {{ hunter2 }}"}, "content, line 3", "no such name"},
		{request{Content: jinjaConfig, Vars: name, Overrides: data(`{"fqdn": "{{ name }}"}`)}, "config_overrides.fqdn", "in content through vars"},
		{request{Parts: parts{{Content: "## template: jinja\n#cloud-boothook\n#!/bin/sh\nls"}}}, "parts[0]", "24.4"},

		{request{Script: scriptOfSize(80_000), Gzip: true, Cloud: userdata.AWS}, "gzip", "only the output base64 fits; rendered is 80000 bytes"},
	} {
		t.Run(test.place+" "+test.want, func(t *testing.T) {
			warnings := render(t, test.request).Warnings
			if len(warnings) != 1 {
				t.Fatalf("got %v, want one warning", warnings)
			}
			checkMessage(t, warnings[0].Argument, warnings[0].Message, test.place, test.want)
		})
	}
}

func TestOrdinaryRequestsGetNoWarning(t *testing.T) {
	name := data(`{"name": "a"}`)
	for title, r := range map[string]request{
		"a key that is gone":        {Content: "user: a\nusers: [b]\nruncmds: [d]\n", Overrides: data(`{"runcmds": {"$delete": true}}`)},
		"a key from a later layer":  {Content: "power_state: {delay: 5}", Layers: texts("power_state: {mode: reboot}")},
		"YAML 1.1's forms":          {Content: "package_update: yes\nhostname: y\ngrowpart: {mode: off}\n" + file("permissions: 0644, append: on")},
		"wrapped base64":            {Content: "write_files:\n- path: /a\n  encoding: b64\n  content: |\n    YWJj\n    ZA==\n"},
		"a deferred owner":          {Content: "users: [{name: a}]", Files: files{"/a": {Owner: "a:a", Defer: new(true)}}},
		"an owner made by bootcmd":  {Content: "users: [{name: app}]\nbootcmd: [useradd app]", Files: files{"/a": {Owner: "app"}}},
		"an owner in every image":   {Content: "users: [default, {name: root}]\ngroups: [adm]", Files: files{"/a": {Owner: "root:adm"}}},
		"a block across commands":   {Content: "runcmd: [if true; then, [echo, \"it's\"], fi, null]"},
		"a block across fragments":  {Script: []string{"if true; then", "local a; echo '[[' \"{a,b}\"; find . -exec ls {} +; fi"}},
		"bash under bash":           {Script: []string{"set -o pipefail", "#!/usr/bin/env bash\n[[ a ]]"}},
		"another interpreter":       {Script: []string{"#!/usr/bin/python3\nprint('a')"}},
		"a script nested too deep":  {Script: []string{strings.Repeat("$(", 100_000)}},
		"a pipeline too long":       {Script: []string{strings.Repeat("a|", 30_000) + "b"}},
		"the shell's own variable":  {Content: "fqdn: a", Vars: name, Script: []string{"name=b", "echo ${name} {{ other }}"}},
		"an exported variable":      {Content: "fqdn: a", Vars: name, Script: []string{"echo ${name}"}, ScriptEnv: env{"name": "b"}},
		"cloud-init's own dollars":  {Content: "final_message: up ${uptime}\nyum_repos: {a: {name: '${basearch}', baseurl: b}}"},
		"other programs' braces":    {Content: "runcmd: ['docker ps --format {{.Names}}']", Files: files{"/a": {Content: "{{ v1.region }} {{ a }}"}}},
		"Jinja's own names":         {Parts: parts{{Content: jinjaConfig + "{% set a = v1.region %}\nhostname: {{ a }}{{ b | default('') }}{{ instance_id }}\n"}}},
		"a key that a schema knows": {Content: "vendor: a", Schema: value.String("properties: {vendor: {type: string}}")},
		"small and compressed":      {Script: []string{"ls"}, Gzip: true, Cloud: userdata.AWS},
	} {
		t.Run(title, func(t *testing.T) { equal(t, render(t, r).Warnings, nil) })
	}
}

func TestManyMistakesGiveFewWarnings(t *testing.T) {
	var content strings.Builder
	content.WriteString("write_files:\n")
	for i := range 10_000 {
		fmt.Fprintf(&content, "- {path: /%d, mode: a}\n", i)
	}
	warnings := render(t, request{Content: content.String()}).Warnings
	equal(t, len(warnings), 50)
	checkMessage(t, "content", warnings[49].Message, "content.write_files[49].mode", "only the first 50")
}

// The table follows a later cloud-init than the tests' own, and keeps the older names.
func TestTheTableAgreesWithCloudInit(t *testing.T) {
	samples := cloudinittest.SchemaSamples(t)
	var alarms, missed []string
	for _, example := range samples.Examples {
		if warnings := render(t, request{Data: data(example)}).Warnings; len(warnings) > 0 {
			alarms = append(alarms, warnings[0].Message)
		}
	}
	for _, misspelt := range samples.Misspelt {
		result, err := userdata.Render(request{Data: data(misspelt)})
		if err == nil && !strings.Contains(fmt.Sprint(result.Warnings), "ignores this key") {
			missed = append(missed, misspelt)
		}
	}
	if len(samples.Examples) < 50 || len(alarms) > 2 {
		t.Errorf("%d examples give these warnings: %q", len(samples.Examples), alarms)
	}
	if len(samples.Misspelt) < 200 || len(missed)*20 > len(samples.Misspelt) {
		t.Errorf("of %d misspelt keys, these pass: %q", len(samples.Misspelt), missed)
	}
}

func BenchmarkFiles(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		r := request{Content: "users: [{name: a}]\nhostname: {{ a }}", Vars: data(`{"a": "b"}`), Files: files{}}
		for i := range count {
			r.Files[fmt.Sprint("/etc/", i)] = userdata.File{Content: "a = 1\nb = 2\n", Permissions: "0640", Owner: "a"}
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if _, err := userdata.Render(r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
