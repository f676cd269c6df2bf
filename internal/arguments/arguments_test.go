package arguments_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

var config, userdata = arguments.Config, arguments.Userdata

// object reads JSON, in which "?" is an unknown value and "?text" an unknown string.
func object(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := value.FromJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var mark func(value.Value) value.Value
	mark = func(v value.Value) value.Value {
		items, entries := v.Items(), v.Entries()
		for i := range items {
			items[i] = mark(items[i])
		}
		for i := range entries {
			entries[i].Value = mark(entries[i].Value)
		}
		switch {
		case v.Text() == "?":
			return arguments.Unknown(value.KindNull)
		case v.Text() == "?text":
			return arguments.Unknown(value.KindString)
		case v.Kind() == value.KindList:
			return value.List(items...)
		case v.Kind() == value.KindMap:
			return value.Map(entries...)
		}
		return v
	}
	return mark(v)
}

func output(outcome arguments.Outcome, name string) string {
	found, _ := outcome.Outputs.Get(name)
	return found.Text()
}

func TestUserdataCases(t *testing.T) {
	text, err := os.ReadFile("testdata/userdata.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name                string
		Args                json.RawMessage
		Reply               map[string]any
		Warns, Error, Hides []string
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&cases); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			got := userdata.Run(object(t, string(c.Args)))
			says := func(messages []arguments.Message, words []string) {
				all := fmt.Sprint(messages)
				if (len(messages) == 0) != (len(words) == 0) {
					t.Errorf("got %s, want %q", all, words)
				}
				for _, word := range words {
					if !strings.Contains(all, word) {
						t.Errorf("%s lacks %q", all, word)
					}
				}
				for _, word := range c.Hides {
					if strings.Contains(all, word) {
						t.Errorf("%s shows %q", all, word)
					}
				}
			}
			says(got.Errors, c.Error)
			says(got.Warnings, c.Warns)
			for name, want := range c.Reply {
				if output(got, name) != fmt.Sprint(want) {
					t.Errorf("%s is %q, want %q", name, output(got, name), want)
				}
			}
		})
	}
}

func TestRendered(t *testing.T) {
	for _, c := range []struct {
		job         arguments.Job
		given, want string
	}{
		{config, `{"config_type": "yaml", "content": "a: [b]", "config_overrides": {"a": ["c"]}, "list_extend": " Yes", "layers": "", "vars": "", "schema": "", "compat": 0}`, "a: [b, c]"},
		{config, `{"config_type": "toml", "content": "a = 0.5\nb = 1.0\nc = 2\n", "config_overrides": {"a": 1, "b": 1, "c": 3}}`, "a = 1.0\nb = 1.0\nc = 3\n"},
		{config, `{"config_type": "sshd", "content": "X11Forwarding yes\n", "config_overrides": {"x11forwarding": false}}`, "X11Forwarding no\n"},
		{userdata, `{"script": ["a", null, 1], "script_env": {"A": "", "B": null}, "strict": true}`, "#!/bin/sh\nexport A=''\na\n1\n"},
		{userdata, `{"files": {"/a": {"content": ""}, "/b": {"config_type": "env", "content": {"A": "b c"}, "permissions": "0600"}}}`,
			"#cloud-config\nwrite_files:\n  - path: /a\n    content: \"\"\n  - path: /b\n    permissions: \"0600\"\n    content: |\n      A=\"b c\"\n"},
		{userdata, `{"parts": [{"config_type": "yaml", "content": "#cloud-config\nfqdn: {{ a }}\n", "vars": {"a": "no"}}]}`, "#cloud-config\nfqdn: \"no\"\n"},
	} {
		if got := c.job.Run(object(t, c.given)); output(got, "rendered") != c.want || got.Warnings != nil {
			t.Errorf("%s: got %q, %v and %v; want %q", c.given, output(got, "rendered"), got.Errors, got.Warnings, c.want)
		}
	}
}

func TestAConfigFileIsCompressedAndMeasured(t *testing.T) {
	text := "a = \"" + strings.Repeat("b", 20_000) + "\"\n"
	got := config.Run(object(t, fmt.Sprintf(`{"config_type": "toml", "content": %q, "cloud": "aws", "gzip": true}`, text)))
	sent, _ := base64.StdEncoding.DecodeString(output(got, "base64"))
	reader, err := gzip.NewReader(bytes.NewReader(sent))
	if err != nil {
		t.Fatal(err, got.Errors)
	}
	if plain, _ := io.ReadAll(reader); string(plain) != text || output(got, "rendered") != text || output(got, "size") != fmt.Sprint(len(sent)) {
		t.Errorf("got %.200v", got.Outputs)
	}
}

func TestErrors(t *testing.T) {
	const port = `"config_type": "yaml", "schema": {"properties": {"port": {"type": "integer"}, "key": {"type": "string"}}, "required": ["key"]}`
	for _, c := range []struct {
		job         arguments.Job
		given, want string
	}{
		{config, `[]`, "the arguments: this must be an object"},
		{config, `{"config_type": "hunter2"}`, "config_type: this must be yaml, ini, toml, json, .*sshd"},
		{config, `{"config_type": "yaml", "content": true}`, "content: this must be text, a map or a list"},
		{config, `{"config_type": "yaml", "default_section": "hunter2\u0000"}`, "default_section: .*NUL"},
		{config, `{"config_type": "toml", "content": "a = 'hunter2'", "max_bytes": 5}`, "max_bytes: .*13 bytes, and the limit is 5"},
		{config, `{"content": "port: hunter2\nkey: a", ` + port + `}`, "content: .*port, on line 1"},
		{userdata, `{"files": {"/a": {"content": {"a": "hunter2"}}}}`, `files."/a".content: .*set config_type`},
		{userdata, `{"files": {"/a": {"content": "", "vars": {"a": "hunter2"}}}}`, `files."/a".vars: .*set config_type`},
		{userdata, `{"files": {"/a": {"config_type": "json", "content": "{hunter2"}}}`, `files."/a": content, line 1`},
		{userdata, `{"files": {"/a": {"config_type": "json", "content_base64": ""}}}`, "either content or content_base64"},
		{userdata, `{"files": {"/a": {"content": "port: hunter2\nkey: a", ` + port + `}}}`, `files."/a": .*breaks the schema`},
		{userdata, `{"files": {"/a": {"config_type": "yaml", "config_overrides": {"a": "b,hunter2"}, "split_commas": true}}, "strict": true}`, `files."/a": .*split`},
		{userdata, `{"files": {"/etc/my.cnf": {"config_type": "ini", "config_overrides": {"a": {"b": "hunter2"}}}}, "strict": true}`, `files."/etc/my.cnf": .*mysql`},
		{userdata, `{"edits": {"/a.ini": "hunter2"}}`, `edits."/a.ini": this must be an object`},
		{userdata, `{"edits": {"/a.ini": {"content": "hunter2"}}}`, `edits."/a.ini".content: .*use files`},
		{userdata, `{"edits": {"/a.ini": {"permissions": "0600"}}}`, `edits."/a.ini".permissions: .*it is mode`},
		{userdata, `{"edits": {"/a.ini": {"validat": "hunter2"}}}`, `edits."/a.ini".validat: .*did you mean validate`},
		{userdata, `{"edits": {"/a.ini": {"mode": 644}}}`, `edits."/a.ini".mode: .*as a string`},
		{userdata, `{"edits": {"/a": {"config_type": "hunter2"}}}`, `edits."/a".config_type: this must be yaml`},
		{userdata, `{"inlay_binary": {"url": "hunter2"}}`, `inlay_binary.url: .*under an architecture`},
		{userdata, `{"inlay_binary": {"amd64": {"url": "file:///hunter2"}}}`, `inlay_binary.amd64.sha256: `},

		// What is known is checked, although other values are not.
		{userdata, `{"edits": {"/etc/ssh/sshd_config": {"config_overrides": {"Banner": "?", "AllowUsers": {"$apend": ["a"]}}}}}`, `\$append`},
		{userdata, `{"edits": {"/a.ini": {"config_overrides": "?", "validate": "hunter2"}, "/b": "?"}}`, `validate: .*%s once`},
		{userdata, `{"edits": {"/a": {"config_overrides": "?"}}}`, `set config_type`},
		{userdata, `{"inlay_binary": {"amd64": {"url": "?", "sha256": "hunter2"}}}`, `sha256: .*64 hex`},
		{config, `{"config_type": "yaml", "content": "a: {{ a.b[0] }}\nc: {{ c }}", "vars": {"a": "?"}}`, "content, line 2: vars has no c"},
		{config, `{"config_type": "json", "content": "{{{ a }} hunter2", "vars": "?"}`, "content, line 1"},
		{config, `{"config_type": "yaml", "content": "?", "schema": {"type": 5}}`, "schema.*not a valid"},
		{config, `{"content": "port: hunter2", "config_overrides": {"key": "?"}, ` + port + `}`, "schema: .*port must be"},
		{userdata, `{"content": "hostname: {{ a }}\nruncmds: []", "vars": {"a": "?"}, "strict": true}`, "content.runcmds"},
		{userdata, `{"content": {"hostname": "?", "runcmds": []}, "strict": true}`, "content.runcmds"},
		{userdata, `{"content": "?", "config_overrides": {"write_files": [{"content": "?"}]}, "strict": true}`, "needs the key path"},
		{userdata, `{"content": "users: [{name: a}]", "files": {"/a": {"content": "?", "owner": "a"}}, "strict": true}`, "set defer"},
		{userdata, `{"script": ["#!/bin/sh", "?", "source a"], "strict": true}`, `script\[2\], line 1: source needs bash`},
		{userdata, `{"script": ["?", "#cloud-config"]}`, `script\[1\]: .*move it to parts`},
		{userdata, `{"content": {"write_files": [{"path": "/a", "content": "?", "permissions": 420}]}}`, "as a string"},
		{config, `{"config_type": "toml", "content": {"a": "?", "b": null}}`, "content, at b"},
	} {
		got := c.job.Run(object(t, c.given))
		if len(got.Errors) != 1 || !regexp.MustCompile(c.want).MatchString(got.Errors[0].Text) || strings.Contains(got.Errors[0].Text, "hunter2") {
			t.Errorf("%s: got %v, want one error that matches %q and quotes no value", c.given, got.Errors, c.want)
		}
		if got.Outputs.Kind() != value.KindNull {
			t.Errorf("%s: there are outputs beside an error", c.given)
		}
	}
}

// Each request is right. So it must stay quiet with any one of its values unknown.
func TestNoUnknownValueMakesAMistake(t *testing.T) {
	for _, c := range []struct {
		job   arguments.Job
		given string
	}{
		{config, `{"config_type": "yaml", "content": "{{ all }}", "vars": {"all": {"a": 1}}, "config_overrides": {"b": 2}}`},
		{config, `{"config_type": "yaml", "content": "{{ a }}: {{ b.c[0] }}\n{{ d }}: x-{{ b['e f'] }}\n", "vars": {"a": "a", "d": "d", "b": {"c": [1], "e f": 2}}}`},
		{config, `{"config_type": "json", "content": {"a": ["{{ a.b }}", 1]}, "vars": {"a": {"b": 1}}, "layers": [{"a": {"$append": [2]}}]}`},
		{config, `{"config_type": "mysql", "content": {"mysqld": {"a": "b"}}, "layers": ["[client]\nc = d"], "config_overrides": {"mysqld": {"e": 1}}}`},
		{config, `{"config_type": "systemd", "content": "[Service]\nUser={{ a }}\n", "vars": {"a": "b"}, "default_section": "Service", "config_overrides": {"Nice": 1}}`},
		{config, `{"config_type": "sshd", "content": "Port {{ a }}\n", "vars": {"a": 22}, "config_overrides": {"Match User a": {"X11Forwarding": false}}}`},
		{config, `{"config_type": "yaml", "content": "port: CHANGE", "layers": [{"a": {"b": 1}}], "config_overrides": {"port": 1, "key": "a"},
			"schema": {"properties": {"port": {"type": "integer"}, "a": {"required": ["b"]}}, "required": ["key"]}}`},
		{config, `{"config_type": "yaml", "config_overrides": {"kind": "a", "b": 1},
			"schema": {"if": {"properties": {"kind": {"const": "a"}}}, "else": {"properties": {"b": {"type": "string"}}}}}`},
		{config, `{"config_type": "yaml", "content": "a: ` + strings.Repeat("b", 200) + `", "gzip": true, "max_bytes": 300}`},
		{userdata, `{"strict": true, "content": "power_state: {mode: reboot}\nusers: {{ users }}\nwrite_files: {{ files }}\nfqdn: a.{{ b.c }}\n",
			"vars": {"users": [{"name": "a"}], "files": [{"path": "/a", "encoding": "b64", "content": "YQ=="}], "b": {"c": "d"}},
			"layers": [{"power_state": {"delay": 5}, "runcmd": ["if true; then", ["a", "b"], "fi"]}, "users: [{name: b}]"],
			"config_overrides": {"write_files": [{"path": "/b", "permissions": "0600", "owner": "b", "defer": true, "encoding": "b64", "content": "YQ=="}]},
			"files": {"/c": {"config_type": "yaml", "content": {"a": 1}, "owner": "b", "defer": true}}}`},
		{userdata, `{"strict": true, "content": "## template: jinja\nhostname: {{ v1.region }}\nfqdn: '{{ v1.region | lower }}.{{ a }}'\n", "vars": {"a": "b"},
			"layers": ["final_message: {{ v1.region }} up"], "config_overrides": {"timezone": "{{ region }}", "runcmd": ["echo {{ v1.region }}"]}}`},
		{userdata, `{"strict": true, "script": ["[[ a ]] && {", "#!/bin/bash", "b; }"], "script_env": {"A": "b"}, "max_bytes": 60}`},
		{userdata, `{"strict": true, "inlay_binary": {"amd64": {"url": "https://a/b", "sha256": "` + strings.Repeat("a", 64) + `"}}, "edits": {
			"/etc/fstab": {"config_overrides": {"$merge": [{"path": "/tmp", "opts": {"$append": ["nodev"]}}]}, "conflicts": "error", "validate": "a %s"},
			"/etc/hosts": {"layers": [[{"address": "::1", "names": ["a"]}]], "mode": "0644", "root": "/mnt", "create": true},
			"/a": {"config_type": "ini", "ini_multilines": true, "layers": ["[a]\nb = c"], "config_overrides": {"a": {"b": "c\nd"}}, "vars": {"a": 1}},
			"/b.toml": {"ignore_nulls": true, "config_overrides": {"a": null, "b": {"$delete": true}}, "schema": {"required": ["c"]}},
			"all": {"glob": ["/srv/*.yaml"], "config_overrides": {"a": {"$as": "env", "$merge": {"A": 1}}}}}}`},
		{userdata, `{"strict": true, "content": "Content-Type: multipart/mixed; boundary=B\n\n--B\n\n#cloud-config\nruncmd: [a]\n--B--", "vars": {},
			"config_overrides": {"runcmd": {"$append": ["b"], "$before": "a"}}}`},
		{userdata, `{"strict": true, "layers": [{"users": [{"name": "a", "groups": ["b"]}], "ssh_authorized_keys": ["c"]}, {"users": ["default", {"name": "a", "groups": ["d"]}]}],
			"content": {"write_files": [{"path": "/a", "content": "a\n", "permissions": "0600", "defer": false}]},
			"files": {"/a": {"append": true, "content": "b", "permissions": "0600"}, "/home/a/b": {"content": "", "defer": true},
				"/etc/ssh/sshd_config": {"config_type": "sshd", "content": "", "config_overrides": {"Port": 22}}}}`},
		{userdata, `{"strict": true, "content": "vendor: a", "schema": {"required": ["vendor", "b"]}, "config_overrides": {"b": 1}}`},
	} {
		whole := object(t, c.given)
		if got := c.job.Run(whole); got.Errors != nil || got.Warnings != nil {
			t.Errorf("%s: %v %v", c.given, got.Errors, got.Warnings)
		}
		for path, partial := range withOneUnknown(whole, "") {
			if got := c.job.Run(partial); got.Errors != nil || got.Warnings != nil || got.Outputs.Kind() != value.KindNull {
				t.Errorf("%s\nwith %q unknown: %v %v", c.given, path, got.Errors, got.Warnings)
			}
		}
	}
}

// withOneUnknown returns a copy of v for each value in it, by that value's path.
func withOneUnknown(v value.Value, path string) map[string]value.Value {
	copies := map[string]value.Value{path: arguments.Unknown(value.KindNull), path + " with its kind": arguments.Unknown(v.Kind())}
	for i, item := range v.Items() {
		for at, changed := range withOneUnknown(item, fmt.Sprintf("%s[%d]", path, i)) {
			items := v.Items()
			items[i] = changed
			copies[at] = value.List(items...)
		}
	}
	for i, entry := range v.Entries() {
		for at, changed := range withOneUnknown(entry.Value, path+"."+entry.Key) {
			entries := v.Entries()
			entries[i].Value = changed
			copies[at] = value.Map(entries...)
		}
	}
	return copies
}
