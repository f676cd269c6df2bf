package userdata_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

// Every value that a message might be tempted to quote holds this word.
const secret = "hunter2"

func TestErrors(t *testing.T) {
	const script, config, jinja = "#!/bin/sh\n: hunter2\n", "#cloud-config\n", "## template: jinja\n#cloud-config\n"
	for _, test := range []struct {
		request
		place, want string
	}{
		{request{Content: "a: b\nc: [hunter2\n"}, "content, line 2", "not valid YAML"},
		{request{Content: script}, "content", "move it to script or parts"},
		{request{Content: "## template: jinja\n" + script}, "content", "move it to script or parts"},
		{request{Content: "#cloud-config-archive\n- hunter2"}, "content", "move it to parts"},
		{request{Content: "hunter2"}, "content", "is a map"},
		{request{Data: data(`["hunter2"]`)}, "content", "is a map"},
		{request{Content: "a: hunter2\n---\nb: c\n"}, "content", "second YAML document"},
		{request{Content: "runcmd: [a]\nb: c\nruncmd: [hunter2]\n"}, "content, line 3", "given twice"},
		{request{Content: "password: {{ hunter2 }}\n"}, "content, at password", "set vars"},
		{request{Content: "password: !hunter2\n"}, "content, at password", "no such tag"},
		{request{Content: "password: !!hunter2\n"}, "content, at password", "no such tag"},
		{request{Content: "runcmd: [[test, a, =, hunter2]]\n"}, "content, at runcmd[0][2]", "quote it"},
		{request{Content: "a: 'b'\nc: hunter2\t# d\n"}, "content, line 2", "a tab"},
		{request{Content: "a: |\t\n  hunter2\n"}, "content, line 1", "a tab"},
		{request{Content: "a: b#c\thunter2\n"}, "content, line 1", "a tab"},
		{request{Content: `a: "\\ \'hunter2\'"`}, "content, line 1", "no escape"},
		{request{Content: "a: &x hunter2\nb: &x c\n"}, "content, line 2", "earlier anchor"},
		{request{Content: "a: 2025-02-29\n"}, "content, at a", "does not exist"},
		{request{Content: "a: {{ b }}\n", Vars: data(`{"c": "hunter2"}`)}, "content, line 1", "vars"},
		{request{Content: "write_files: [{path: /a, permissions: {{ mode }}}]", Vars: data(`{"mode": 644}`)}, "content.write_files[0].permissions", "as a string"},
		{request{Content: "a: b", Vars: data(`"hunter2"`)}, "vars", "map"},
		{request{Content: jinja + "a: {{ v1.region }}.hunter2\n"}, "content, line 3", "move the template to parts"},
		{request{Content: jinja + "a: {{ b }}\n", Vars: data(`{"b": ["{#hunter2"]}`)}, "vars.b", "would render"},

		{request{Content: "## template: jinja2\n" + config}, "content", "nothing more"},
		{request{Content: jinja + "runcmd:\n- echo ${#hunter2[@]}\n"}, "content, line 4", "opens a comment"},
		{request{Content: jinja, Overrides: data(`{"runcmd": ["ls", "docker ps --format {{.hunter2}}"]}`)}, "config_overrides.runcmd[1]", `write {{ "{{" }}`},
		{request{Content: jinja, Overrides: data(`{"runcmd": ["docker inspect -f '{{json .hunter2}}'"]}`)}, "config_overrides.runcmd[0]", "does not define"},
		{request{Content: jinja, Layers: texts("fqdn: a\nhostname: {{ v1.region | hunter2 }}.a")}, "layers[0], line 2", "no such filter"},
		{request{Content: jinja, Layers: texts("runcmd: ['printf {%s} hunter2']")}, "layers[0], line 1", "no valid Jinja"},
		{request{Parts: parts{{Content: "\n## template: jinja\n\n#!/bin/sh\n{% if hunter2 %}\n"}}}, "parts[0], line 5", "no endif"},
		{request{Parts: parts{{Content: "## template: jinja2\n" + script}}}, "parts[0]", "nothing more"},
		{request{Parts: parts{{Content: "## template: jinja\n#include\nhunter2"}}}, "parts[0]", "drops a template of"},
		{request{Data: data(`{"ignition": {"version": "hunter2"}}`)}, "content", "Ignition"},
		{request{Content: "variant: fcos\nversion: hunter2\npasswd: {}"}, "content", "Butane"},
		{request{Content: "version: v1alpha1\nmachine: {token: hunter2}\n---\nkind: a"}, "content", "Talos"},
		{request{Content: "apiVersion: node.eks.aws/hunter2\nkind: NodeConfig"}, "content", "application/node.eks.aws"},
		{request{Content: "network: {version: 2, ethernets: {}}"}, "content", "network config"},
		{request{Content: "version: 2\nethernets: {}"}, "content", "network config"},
		{request{Content: "hostname: hunter2", Schema: data(`{"properties": {"hostname": {"maxLength": 3}}}`)}, "schema", "hostname, on line 2"},
		{request{Schema: data(`{"type": 5}`)}, "schema", "not a valid JSON Schema"},
		{request{Script: []string{"ls"}, Parts: parts{{Content: "<powershell>hunter2"}}}, "parts[0]", "only if it is alone"},
		{request{MaxBytes: 99, Content: "hostname: a", Script: []string{"ls\n# é hunter2"}}, "max_bytes", "adds a third: remove those in script (first on its line 3)"},

		{request{Layers: texts("a: b", "\n'hunter2")}, "layers[1], line 2", "not valid YAML"},
		{request{Layers: texts(script)}, "layers[0]", "move it to script or parts"},
		{request{Layers: texts(jinja + "a: hunter2")}, "layers[0]", "move it to parts"},
		{request{Layers: []value.Value{data(`["hunter2"]`)}}, "layers[0]", "is a map"},
		{request{Content: "runcmd: [a]", Layers: texts("runcmd: hunter2")}, "layers[0].runcmd", "wipe out what content has"},
		{request{Content: "groups: {a: [b]}", Layers: texts("groups: [hunter2]")}, "layers[0].groups", "wipe out what content has"},
		{request{Content: "write_files: [{path: /a, encoding: b64, content: YQ==}]", Layers: texts("write_files: [{path: /a, content: hunter2}]")}, "layers[0].write_files[0]", "state its own"},
		{request{Parts: parts{{Content: config + "a: b"}, {Content: config + "c: d"}}, Layers: texts("a: {$apend: [hunter2]}")}, "layers[0], at a", "$append"},
		{request{Overrides: value.String("a: hunter2")}, "config_overrides", "put text in layers"},
		{request{Overrides: data(`{"a": {"$delte": "hunter2"}}`)}, "config_overrides, at a", "$delete"},
		{request{Overrides: data(`{"write_files": {"$append": [{"path": "/a", "permissions": 644}]}}`)}, "config_overrides.write_files[0].permissions", "as a string"},
		{request{Content: "write_files: hunter2", Files: files{"/a": {}}}, "content.write_files", "a list"},

		{request{Files: files{"etc/a": {Content: secret}}}, `files."etc/a"`, "absolute path"},
		{request{Files: files{"/etc/": {Content: secret}}}, `files."/etc/"`, "absolute path"},
		{request{Files: files{"/a": {Permissions: secret}}}, `files."/a".permissions`, "octal"},
		{request{Files: files{"/a": {Permissions: "0999"}}}, `files."/a".permissions`, "octal"},

		{request{Script: []string{"", "hunter2\x00"}}, "script[1]", "NUL"},
		{request{Script: []string{config + "a: hunter2"}}, "script[0]", "move it to parts"},
		{request{Script: []string{"<powershell>hunter2"}}, "script[0]", "for Windows"},
		{request{Script: []string{script, "#!/bin/bash\nhunter2"}}, "script[1]", "another interpreter"},
		{request{Script: []string{"a", "#!/opt/hunter2"}}, "script[1]", "another interpreter"},
		{request{Script: []string{"#!/opt/hunter2"}, ScriptEnv: env{"A": secret}}, "script_env", "no POSIX shell"},
		{request{Script: []string{"a"}, ScriptEnv: env{"A;B": secret}}, `script_env."A;B"`, "letters, digits"},
		{request{Script: []string{"a"}, ScriptEnv: env{"A": "hunter2\xff"}}, "script_env.A", "UTF-8"},
		{request{Parts: parts{{Content: script}}, ScriptEnv: env{"A": secret}}, "script_env", "no script"},

		{request{Parts: parts{{}, {Content: secret}}}, "parts[1]", "set content_type"},
		{request{Parts: parts{{Content: script + "\xff"}}}, "parts[0]", "UTF-8"},
		{request{Parts: parts{{Content: "\n" + config + "a: [hunter2", MergeType: "list()"}}}, "parts[0], line 3", "not valid YAML"},
		{request{Parts: parts{{Content: config + "write_files: [{path: /a}]"}, {Content: config + "write_files:\n"}}}, "parts[1].write_files", "wipe out what parts[0] has"},
		{request{Parts: parts{{Content: config + "launch-index: 1"}}}, "parts[0]", "give the part a merge_type"},
		{request{Parts: parts{{Content: script, ContentType: "text/jinja2"}}}, "parts[0]", "must start with"},
		{request{Parts: parts{{Content: "## template: jinja\nhunter2"}}}, "parts[0]", "second line"},
		{request{Content: jinja, Parts: parts{{Content: config + "a: '{{.hunter2}}'"}}}, "parts[0]", "would render"},
		{request{Parts: parts{{Content: script, ContentType: "text/cloud-config"}}}, "parts[0].content_type", "make the two agree"},
		{request{Parts: parts{{Content: script, ContentType: secret}}}, "parts[0].content_type", "not a MIME type"},
		{request{Parts: parts{{Content: script, ContentType: "text/plain\r\nX: hunter2"}}}, "parts[0].content_type", "one line"},
		{request{Parts: parts{{Content: script, ContentType: "multipart/mixed"}}}, "parts[0].content_type", "nested"},
		{request{Parts: parts{{Content: config, MergeType: "list()\nX: hunter2"}}}, "parts[0].merge_type", "in the form"},
		{request{Parts: parts{{Content: config, MergeType: "hunter2(append)"}}}, "parts[0].merge_type", "in the form"},
		{request{Parts: parts{{Content: script, Filename: "a\nX: hunter2"}}}, "parts[0].filename", "one line"},
		{request{Parts: parts{{Content: script, Filename: "é"}}}, "parts[0].filename", "no file name"},
		{request{Parts: parts{{Content: script, Filename: "a/hunter2"}, {Content: script, Filename: "a_ hunter2"}}}, "parts[1].filename", "and parts[0] in one file"},
		{request{Parts: parts{{Content: script, Filename: "part-002"}, {Content: script}}}, "parts[0].filename", "and parts[1] in one file"},
		{request{Parts: parts{{Content: script, Filename: "runcmd"}}}, "parts[0].filename", "and runcmd in one file"},

		{edit("etc/a.ini", userdata.Edit{}), `edits."etc/a.ini"`, "absolute path"},
		{edit("/a.conf", userdata.Edit{}), `edits."/a.conf"`, "set config_type"},
		{edit("/a", userdata.Edit{Format: secret}), `edits."/a"`, "config_type"},
		{edit("/etc/ssh/sshd_config", userdata.Edit{Overrides: data(`{"AllowUsers": {"$apend": ["hunter2"]}}`)}), `edits."/etc/ssh/sshd_config": config_overrides, at AllowUsers`, "$append"},
		{edit("/etc/fstab", userdata.Edit{Overrides: data(`{"$merge": [{"path": "/tmp", "options": "hunter2"}]}`)}), `edits."/etc/fstab"`, "no such column"},
		{edit("/a.toml", userdata.Edit{Layers: texts("a = 1", "a = hunter2")}), `edits."/a.toml": layers[1], line 1`, "not valid TOML"},
		{edit("/a.toml", userdata.Edit{Schema: data(`{"type": 5}`)}), `edits."/a.toml": schema`, "not a valid JSON Schema"},
		{edit("/a.ini", userdata.Edit{Validate: secret}), `edits."/a.ini".validate`, "%s once"},
		{edit("/a.ini", userdata.Edit{Validate: "%s hunter2\xff"}), `edits."/a.ini"`, "UTF-8"},
		{edit("/a.ini", userdata.Edit{Mode: secret}), `edits."/a.ini".mode`, "octal"},
		{edit("/a.ini", userdata.Edit{DirectoryMode: "preserve"}), `edits."/a.ini".directory_mode`, "octal"},
		{edit("/a.ini", userdata.Edit{Attributes: secret}), `edits."/a.ini".attributes`, "letters"},
		{edit("/a.ini", userdata.Edit{Owner: "hunter2:a"}), `edits."/a.ini".owner`, "as group"},
		{edit("/a.ini", userdata.Edit{Conflicts: secret}), `edits."/a.ini".conflicts`, "resolve"},
		{edit("/a.ini", userdata.Edit{Root: secret}), `edits."/a.ini".root`, "absolute"},
		{edit("/a.ini", userdata.Edit{Create: true, SkipMissing: true}), `edits."/a.ini"`, "exclude each other"},
		{edit("/a.ini", userdata.Edit{Options: core.Options{ListExtend: true}}), `edits."/a.ini"`, "$append"},
		{edit("/a.ini", userdata.Edit{Glob: []string{"/*.ini"}}), `edits."/a.ini"`, "would not be edited"},
		{edit("a", userdata.Edit{Glob: []string{"/[hunter2.ini"}}), "edits.a.glob", "is closed"},
		{edit("a", userdata.Edit{Glob: []string{"/*.ini"}, Create: true}), "edits.a", "leave out create"},
		{edit("a", userdata.Edit{Glob: []string{"/*.ini", "/*"}}), "edits.a", "set config_type"},
		{binary("x86_64", "file:///hunter2", anySum), "inlay_binary.x86_64", "did you mean amd64?"},
		{binary("amd64", "/hunter2", anySum), "inlay_binary.amd64.url", "starts with https://"},
		{binary("amd64", "s3://hunter2/inlay", anySum), "inlay_binary.amd64.url", "starts with https://"},
		{binary("amd64", "https://a/\"\noutput=hunter2", anySum), "inlay_binary.amd64.url", "percent-encode"},
		{binary("amd64", "file:///a%20hunter2", anySum), "inlay_binary.amd64.url", "plain path"},
		{binary("amd64", "https://a/b", anySum+"  hunter2"), "inlay_binary.amd64.sha256", "64 hexadecimal"},

		{request{Content: mimeOf("\n" + config + "a: [hunter2")}, "content.parts[0], line 2", "not valid YAML"},
		{request{Content: mimeOf("\n" + script), Vars: data(`{"a": "hunter2"}`)}, "vars", "content is MIME"},
		{request{Content: strings.ReplaceAll(mimeOf("\n"+script), "--", "  --")}, "content", "indent no line"},
		{request{Content: "H4sIhunter2=\n"}, "content", "in base64"},
		{request{Layers: texts(mimeOf("\n" + script))}, "layers[0]", "move it to parts"},
		{request{Parts: parts{{Content: "Q29udGVudC1UeXBlhunter2"}}}, "parts[0]", "in base64"},
		{request{Parts: parts{{Content: mimeOf("\n" + script), Filename: secret}}}, "parts[0]", "their own filename"},
		{request{Parts: parts{{Content: mimeOf("\n"+script, "Launch-Index: 1\n\n"+script)}}}, "parts[0].parts[1]", "Launch-Index"},
		{request{Parts: parts{{Content: mimeOf("Content-Transfer-Encoding: base64\n\nhunter2!")}}}, "parts[0].parts[0]", "encode it again"},
		{request{Parts: parts{{Content: mimeOf("Content-Transfer-Encoding: hunter2\n\n" + script)}}}, "parts[0].parts[0]", "not known"},
		{request{Parts: parts{{Content: mimeOf("Content-Type: application/x-gzip\n\nhunter2")}}}, "parts[0].parts[0]", "not the gzip"},

		{request{Boundary: `hunter2"`}, "boundary", "at most 70"},
		{request{Boundary: secret, Script: []string{"--hunter2"}}, "boundary", "script holds the boundary"},
		{request{Content: "a: b", Parts: parts{{Content: script + "--MIMEBOUNDARY--\n"}}}, "boundary", "parts[0] holds the boundary"},
		{request{Cloud: secret}, "cloud", "aws azure digitalocean gce hetzner openstack"},
		{request{Cloud: userdata.DigitalOcean, Gzip: true}, "gzip", "only plain text"},
		{request{MaxBytes: -1}, "max_bytes", "negative"},
		{request{MaxBytes: 9, Files: files{"/a": {Content: secret}, "/b": {Content: "1234567890"}}}, "max_bytes", "Largest files: /b (10 bytes), /a (7 bytes)."},
	} {
		t.Run(test.place+" "+test.want, func(t *testing.T) {
			result, err := userdata.Render(test.request)
			fault, ok := errors.AsType[*userdata.Error](err)
			if !ok {
				t.Fatalf("got %q and the error %v", result.Content, err)
			}
			equal(t, result, userdata.Result{})
			checkMessage(t, fault.Argument, fault.Message, test.place, test.want)
		})
	}
}

func checkMessage(t *testing.T, argument, message, place, want string) {
	t.Helper()
	equal(t, argument, place[:strings.IndexAny(place+".", ".[,")])
	if !strings.HasPrefix(message, place) || !strings.Contains(message, want) || strings.Contains(message, secret) {
		t.Errorf("got %q; want it to start with %q, hold %q, and quote no value", message, place, want)
	}
}
