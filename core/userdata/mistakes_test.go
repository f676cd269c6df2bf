package userdata_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/internal/cloudinittest"
	"github.com/inlay-config/inlay/internal/testtool"
)

// Each was seen to go wrong in a guest. Only advice passes strict.
func TestMistakesThatShowOnlyAtBoot(t *testing.T) {
	const advice, mistake = true, false
	added := files{"/a": {Append: true, Content: secret}}
	users := func(first, second string) request {
		return request{Layers: texts("users: [{name: a, "+first+"}]", "users: [b, {name: a, "+second+"}]")}
	}
	for _, test := range []struct {
		request
		place, want string
		advisory    bool
	}{
		{request{Files: files{"/etc/ssh/sshd_config": {FromOverrides: true}}}, `files."/etc/ssh/sshd_config"`, "move it to edits", mistake},
		{request{Files: files{"/etc//systemd/journald.conf": {FromOverrides: true}}}, `files."/etc//systemd/journald.conf"`, "move it to edits", advice},
		{request{Content: file("content: hunter2"), Files: files{"/a": {FromOverrides: true}}}, `files."/a"`, "$as", mistake},

		{request{Content: file("permissions: '0600'"), Files: added}, `files."/a".append`, "0644", mistake},
		{request{Content: file("permissions: 0755"), Files: added}, `files."/a".append`, "repeat its permissions", mistake},
		{request{Content: file("owner: daemon"), Files: added}, `files."/a".append`, "repeat its owner", mistake},
		{request{Files: files{"/etc/shadow": {Append: true}}}, `files."/etc/shadow".append`, "0644", mistake},
		{request{Files: files{"/root/.ssh/authorized_keys": {Append: true}}}, `files."/root/.ssh/authorized_keys".append`, "0644", advice},
		{request{Content: file("defer: true"), Files: added}, `files."/a".append`, "set defer", mistake},
		{request{Content: file("content: hunter2"), Files: added}, `files."/a".append`, "newline", mistake},
		{request{Content: file("content: hunter2, append: true, defer: true"), Files: files{"/a": {Content: "a"}}}, "content.write_files[0].append", "newline", mistake},
		{request{Files: files{"/a": {Append: true, Format: "json", Content: "{}\n"}}}, `files."/a".append`, "edits", advice},
		{request{Files: files{"/a": {Append: true, Format: "toml", Content: "a = 1\n"}}}, `files."/a".append`, "edits", advice},
		{request{Files: files{"/a": {Append: true, Format: "sshd", Content: "MaxAuthTries 3\n"}}}, `files."/a".append`, "edits", advice},

		{request{Files: files{"/a": {Permissions: "0000"}}}, `files."/a".permissions`, "0400", mistake},
		{request{Content: file("permissions: 000")}, "content.write_files[0].permissions", "0400", mistake},
		{request{Files: files{"/etc/shadow": {Append: true, Permissions: "000"}}}, `files."/etc/shadow".permissions`, "0400", advice},
		{request{Files: files{"/a": {Permissions: "4755", Owner: "daemon"}}}, `files."/a".permissions`, "setuid", advice},
		{request{Files: files{"/a": {Permissions: "02750"}}}, `files."/a".permissions`, "setgid", advice},
		{request{Files: files{"/a": {Owner: "1000"}}}, `files."/a".owner`, "only names", mistake},
		{request{Content: file("owner: 1000")}, "content.write_files[0].owner", "only names", mistake},
		{request{Content: file("owner: true")}, "content.write_files[0].owner", "needs text; put it in quotes", mistake},
		{request{Content: file("owner: 'root: 0', defer: true")}, "content.write_files[0].owner", "only names", mistake},

		{request{Content: "users: [app]", Files: files{"/home/app/a/b": {}}}, `files."/home/app/a/b"`, "set defer", mistake},
		{request{Content: "users: [{name: a, homedir: /srv/a/}]", Files: files{"/srv/a/b": {}}}, `files."/srv/a/b"`, "set defer", mistake},
		{request{Files: files{"/home/ubuntu/a": {}}}, `files."/home/ubuntu/a"`, "set defer", advice},

		{request{Script: []string{"", "#!/bin/bash -euo pipefail\n: hunter2"}}, "script[1]", "env -S", mistake},
		{request{Script: []string{"ls", "#!/usr/bin/env bash -e\r\n"}}, "script[1]", "one argument", mistake},
		{request{Parts: parts{{Content: "#!/usr/bin/python3 -u -B\n"}}}, "parts[0], line 1", "one argument", mistake},
		{request{Parts: parts{{Content: "#!/usr/bin/python3 -W ignore\n"}}}, "parts[0], line 1", "one argument", advice},
		{request{Parts: parts{{Content: "#cloud-boothook\n\n#!/bin/sh -e -u\n"}}}, "parts[0], line 3", "one argument", mistake},
		{request{Parts: parts{{Content: "## template: jinja\n#!/bin/sh -e -u\n{% if 1 %}a{% endif %}"}}}, "parts[0], line 2", "one argument", mistake},
		{request{Files: files{"/a": {Content: "#!/bin/sh -e -u\n"}}}, `files."/a".content, line 1`, "one argument", advice},
		{request{Script: []string{"#!/bin/bash -e"}, ScriptEnv: env{"UID": secret}}, "script_env.UID", "another name", mistake},
		{request{Script: []string{"#!/bin/bash -e"}, ScriptEnv: env{"EPOCHSECONDS": secret}}, "script_env.EPOCHSECONDS", "another name", advice},
		{request{Script: []string{"#!/usr/bin/env zsh"}, ScriptEnv: env{"status": secret}}, "script_env.status", "zsh keeps", mistake},
		{request{Script: []string{"ls"}, ScriptEnv: env{"EUID": secret}}, "script_env.EUID", "another name", advice},
		{request{Parts: parts{{Content: "#cloud-boothook\n: hunter2"}}}, "parts[0], line 1", "#!/bin/sh", advice},
		{request{Parts: parts{{Content: ": hunter2", ContentType: "text/cloud-boothook"}}}, "parts[0], line 1", "#!/bin/sh", advice},

		{request{Content: "users: [a]\nssh_authorized_keys: [hunter2]"}, "content.ssh_authorized_keys", "add default", advice},
		{request{Content: "users: [a, {name: debian, shell: hunter2}]"}, "content.users[1]", "add default", advice},
		{users("groups: 'adm, hunter2'", "groups: [adm]"), "layers[1].users[1].groups", "layers[0].users[0].groups", mistake},
		{users("groups: [hunter2]", "groups: adm"), "layers[1].users[1].groups", "both as lists", mistake},
		{users("sudo: hunter2", "sudo: [b]"), "layers[1].users[1].sudo", "both as lists", mistake},
	} {
		t.Run(test.place+" "+test.want, func(t *testing.T) {
			warnings := render(t, test.request).Warnings
			if len(warnings) != 1 {
				t.Fatalf("got %v, want one warning", warnings)
			}
			checkMessage(t, warnings[0].Argument, warnings[0].Message, test.place, test.want)
			equal(t, warnings[0].Advisory, test.advisory)
		})
	}
}

func TestTheRemediesGetNoWarning(t *testing.T) {
	for title, r := range map[string]request{
		"a drop-in from overrides":   {Files: files{"/etc/ssh/sshd_config.d/a.conf": {FromOverrides: true}}},
		"overrides after only modes": {Content: file("permissions: '0600'"), Files: files{"/a": {FromOverrides: true}}},
		"$as":                        {Content: file("content: 'a: 1'"), Overrides: data(`{"write_files": [{"path": "/a", "content": {"$as": "yaml", "$merge": {"b": 1}}}]}`)},
		"an append that repeats all": {Content: file(`content: "a\n", permissions: '0600', owner: daemon, defer: true`), Files: files{"/a": {Append: true, Content: "b", Permissions: "0600", Owner: "daemon", Defer: new(true)}}},
		"an append with its newline": {Content: file("content: a"), Files: files{"/a": {Append: true, Content: "\nb"}}},
		"an append to a stock file":  {Files: files{"/etc/environment": {Append: true, Format: "env", FromOverrides: true, Content: "A=1\n"}}},
		"an appended block":          {Files: files{"/a": {Append: true, Format: "sshd", Content: "Match User a\n  X11Forwarding no\n"}}},
		"a sticky bit":               {Files: files{"/a": {Permissions: "1644", Owner: "s3:adm"}}},
		"other homes":                {Content: "users: [a, {name: b, system: true}, c]\nbootcmd: [useradd -m c]", Files: files{"/home/ab/a": {}, "/home/b/a": {}, "/home/c/a": {}}},
		"env -S":                     {Script: []string{"#!/usr/bin/env -S bash -euo pipefail"}},
		"a program from Jinja":       {Parts: parts{{Content: "## template: jinja\n#!/bin/{{ v1.variant }}\n"}}},
		"perl":                       {Script: []string{"#!/usr/bin/perl -w -T"}},
		"dash's own variable":        {Script: []string{"#!/bin/dash -e  "}, ScriptEnv: env{"UID": "1"}},
		"a default user":             {Content: "users: ['a, default', debian]\nssh_authorized_keys: [b]"},
		"a renamed default user":     {Content: "user: {name: a}\nusers: [b]\nssh_authorized_keys: [c]"},
		"keys for root":              {Content: "users: []\ndisable_root: false\nssh_authorized_keys: [a]"},
		"a user with keys":           {Content: "users: [{name: ubuntu, ssh_authorized_keys: [a]}]"},
		"groups that are all kept":   {Content: "users: [{name: a, groups: 'b,c', sudo: d}]", Layers: texts("users: [{name: a, groups: [c, b, e], sudo: false}]")},
		"groups that are replaced":   {Content: "users: [{name: a, groups: b}]", Layers: texts("users: [{name: a, groups: {$replace: [c]}}]")},
		"an option of a row":         edit("/etc/fstab", userdata.Edit{Overrides: data(`{"$merge": [{"path": "/tmp", "opts": {"$append": ["nodev"]}}]}`)}),
		"an item of a list":          edit("/etc/ssh/sshd_config", userdata.Edit{Overrides: data(`{"AllowUsers": {"$append": ["a"], "$remove": ["b"]}}`)}),
	} {
		t.Run(title, func(t *testing.T) { equal(t, render(t, r).Warnings, nil) })
	}
}

func TestIgnoreNullsIsAdvisedOnlyWhereItHelps(t *testing.T) {
	const null = "#cloud-config\nhostname:\n"
	for _, r := range []request{
		{Content: null}, {Layers: texts(null)}, {Parts: parts{{Content: null}}}, {Content: "fqdn: a", Parts: parts{{Content: null}}},
		{Parts: parts{{Content: null, MergeType: "list()"}}}, {Layers: texts("packages: [null]")}, {Layers: texts("users: [{name: a, shell: null}]")},
	} {
		message := render(t, r).Warnings[0].Message
		r.IgnoreNulls = true
		if helps := render(t, r).Warnings == nil; helps != strings.Contains(message, "ignore_nulls") {
			t.Errorf("ignore_nulls helps: %v, yet the warning is %q", helps, message)
		}
	}
}

func TestAVariableIsWarnedOfIfBashLosesIt(t *testing.T) {
	listed, err := exec.Command("bash", "-c", "compgen -v").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(strings.Fields(string(listed)), "FUNCNAME") {
		if name == "PATH" || name == "_" {
			continue
		}
		result := render(t, request{Script: []string{"#!/bin/bash -e", `echo "$` + name + `"`}, ScriptEnv: env{name: "77"}})
		output, _ := exec.Command("bash", "-ec", result.Content).Output()
		// SECONDS goes on counting from what it is given.
		if lost := string(output) != "77\n"; lost != (result.Warnings != nil) && name != "SECONDS" {
			t.Errorf("%s: bash prints %q, and the warnings are %v", name, output, result.Warnings)
		}
	}
}

func TestAVariableIsAMistakeIfZshRefusesIt(t *testing.T) {
	listed, err := exec.Command(testtool.Path(t, "zsh"), "-fc", "print -l ${(k)parameters[(R)(scalar|integer)-readonly*]}").Output()
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`(?m)^[A-Za-z]\w*$`).FindAllString(string(listed), -1)
	equal(t, len(names) > 5, true)
	for _, name := range names {
		warnings := render(t, request{Script: []string{"#!/bin/zsh"}, ScriptEnv: env{name: "1"}}).Warnings
		if len(warnings) != 1 || warnings[0].Advisory {
			t.Errorf("%s: the warnings are %v", name, warnings)
		}
	}
}

func TestCloudInitsOwnExamplesAreNoMistakeAtBoot(t *testing.T) {
	// The other warnings on these are counted where the table is tested.
	isAboutBoot := func(w userdata.Warning) bool {
		return !regexp.MustCompile(`YAML reads this as|ignores this key|needs the key|announces`).MatchString(w.Message)
	}
	examples := cloudinittest.SchemaSamples(t).Examples
	equal(t, len(examples) > 50, true)
	for _, example := range examples {
		for _, warning := range render(t, request{Data: data(example)}).Warnings {
			if isAboutBoot(warning) {
				t.Errorf("%s\n%s", example, warning.Message)
			}
		}
	}
}
