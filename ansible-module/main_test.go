package main

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func encoded(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestReplyWithoutDest(t *testing.T) {
	request := object{
		"content": "a: 1 # one\nlist: [x]\n", "config_type": "yaml",
		"layers": []any{"a: 0644", nil}, "config_overrides": object{"list": object{"$delete": true}},
	}
	equal(t, "reply", encoded(succeeds(t, call(request), true)), `{"changed":true,"changes":[`+
		`{"action":"set","layer":0,"path":["a"]},{"action":"delete","layer":2,"path":["list"]}],"content":"a: 0644 # one\n"}`)

	idle := succeeds(t, call(object{"config_type": "ini", "validate": "false %s"}), false)["warnings"]
	equal(t, encoded(idle), strings.Contains(encoded(idle), "no effect: validate"), true)
	equal(t, "empty reply", encoded(succeeds(t, call(object{"config_type": "ini"}), false)), `{"changed":false,"changes":[],"content":""}`)
}

func TestEveryMergeKeyReachesTheCore(t *testing.T) {
	for _, c := range []struct{ request, want string }{
		{`"config_type": "yaml", "content": {"b": 1, "a": 1.10}`, "b: 1\na: 1.10\n"},
		{`"config_type": "yaml", "config_overrides": {"a": "x\nz"}, "yml_multilines": "no"`, "a:\n  - x\n  - z\n"},
		{`"config_type": "toml", "config_overrides": {"a": "x,z"}, "split_commas": "yes"`, "a = [\"x\", \"z\"]\n"},
		{`"config_type": "json", "content": "[1]", "config_overrides": [1], "list_extend": 1`, "[1, 1]"},
		{`"config_type": "yaml", "content": "a: 1\n", "config_overrides": {"a": null}, "ignore_nulls": true`, "a: 1\n"},
		{`"config_type": "ini", "content": "[s]\na = 1\n", "config_overrides": {"s": {"a": null}}, "ignore_none_type": true`, "[s]\n"},
		{`"config_type": "ini", "config_overrides": {"a": 1}, "default_section": "main"`, "[main]\na = 1\n"},
		{`"config_type": "ini", "config_overrides": {"s": {"a": true}}, "compat": true`, "[s]\na = True\n"},
		{`"config_type": "yaml", "content": "a: <% v %>\n", "vars": {"v": "no"}, "variable_start_string": "<%", "variable_end_string": "%>"`, "a: \"no\"\n"},
	} {
		command := exec.Command(binary)
		command.Stdin = strings.NewReader("{" + c.request + "}")
		equal(t, c.request, replyTo(t, command)["content"], any(c.want))
	}
	multiline := object{"config_type": "ini", "config_overrides": object{"s": object{"a": "x\nz"}}}
	fails(t, call(multiline), "ini_multilines")
	multiline["ini_multilines"] = true
	succeeds(t, call(multiline), true)
}

func TestNamesImplyTheFormat(t *testing.T) {
	directory := t.TempDir()
	for _, c := range []struct {
		dest, source string
		more         object
		want         string
	}{
		{"a.yml", "b.toml", nil, "X11Forwarding: false\n"},
		{"a.conf", "b.toml.j2", nil, "X11Forwarding = false\n"},
		{"a.json", "b", object{"config_type": "yaml"}, "X11Forwarding: false\n"},
		{"sshd_config", "b", nil, "X11Forwarding no\n"},
		{"other", "sshd_config.j2", nil, "X11Forwarding no\n"},
		{"sshd_config", "b.yaml", nil, "X11Forwarding: false\n"},
		{"a.xml", "b", nil, "<X11Forwarding>false</X11Forwarding>\n"},
		{"b.xml", "b.yaml", nil, "X11Forwarding: false\n"},
		{"c.xml", "sshd_config.j2", nil, "X11Forwarding no\n"},
	} {
		src, dest := filepath.Join(directory, c.source), filepath.Join(directory, c.dest)
		must(t, os.WriteFile(src, nil, 0o644))
		request := object{"src": src, "dest": dest, "config_overrides": object{"X11Forwarding": false}}
		maps.Copy(request, c.more)
		succeeds(t, call(request), true)
		holds(t, dest, c.want)
	}
	fails(t, call(object{"content": ""}), "config_type is needed", "yaml", "sshd")
	for name, says := range map[string]string{
		"b.conf": "yaml, ini, toml, json, xml, or a dialect", "postfix/master.cf": "or a dialect", "sshd_config.orig": "nearest is sshd,",
		"php.ini-production": "nearest is ini,", "a.toml~": "nearest is toml,", "a.jsonc": "nearest is json,", "mysql-extra.txt": "nearest is mysql,",
	} {
		dest := filepath.Join(directory, name)
		fails(t, call(object{"dest": dest, "config_overrides": object{}, "_inlay_any_text": true}), "config_type is needed", "kind of "+dest+" is not known", says)
	}
}

func TestXMLWithNothingToMergeIsCopied(t *testing.T) {
	dest := filepath.Join(t.TempDir(), "part.xml")
	succeeds(t, call(object{"dest": dest, "content": "<a/><b>", "_inlay_any_text": true}), true)
	holds(t, dest, "<a/><b>")
	fails(t, call(object{"path": dest, "config_overrides": object{"a": 1}}), "line 1", "not valid XML")
	holds(t, dest, "<a/><b>")
}

func TestIncludedFilesAreRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd [name]", "sshd_config")
	must(t, os.MkdirAll(beside(path, "d/directory.conf"), 0o755))
	must(t, syscall.Mkfifo(beside(path, "d/0-fifo.conf"), 0o644))
	for name, content := range map[string]string{
		"sshd_config": "Include d/*.conf\n", "d/.hidden.conf": "X11Forwarding yes\n",
		"d/20-second.conf": "X11Forwarding yes\n", "d/10-first.conf": "X11Forwarding yes\n",
	} {
		must(t, os.WriteFile(beside(path, name), []byte(content), 0o644))
	}
	overrides := object{"X11Forwarding": false}
	for _, key := range []string{"src", "path"} {
		warnings := encoded(succeeds(t, call(object{key: path, "config_overrides": overrides}), true)["warnings"])
		equal(t, warnings, strings.Contains(warnings, "10-first.conf") && !strings.Contains(warnings, "hidden"), true)
	}
}

func TestRead(t *testing.T) {
	path := oldFile(t)
	reply := succeeds(t, call(edit(path, object{"read": true})), true)
	equal(t, "data", encoded([]any{reply["data"], reply["documents"]}), `[{"port":2},null]`)
	reply = succeeds(t, call(object{"config_type": "yaml", "content": "a: 1\n---\n[x]\n", "read": true}), false)
	equal(t, "documents", encoded([]any{reply["data"], reply["documents"]}), `[{"a":1},[{"a":1},["x"]]]`)

	latin1 := beside(path, "latin1.ini")
	must(t, os.WriteFile(latin1, []byte("a = caf\xe9\n"), 0o644))
	fails(t, call(edit(latin1, object{"read": true})), "UTF-8")
	holds(t, latin1, "a = caf\xe9\n")
}

func TestSchemaComesBeforeTheWrite(t *testing.T) {
	path := oldFile(t)
	schema := object{"properties": object{"port": object{"maximum": 1}}}
	for _, check := range []bool{false, true} {
		fails(t, call(edit(path, object{"schema": schema, "_ansible_check_mode": check})), "port", "line 2")
	}
	untouched(t, path)
}

func TestUserdata(t *testing.T) {
	reply := succeeds(t, call(object{"userdata": object{"config_overrides": object{"packages": []any{"git"}}}}), false)
	equal(t, "outputs", encoded([]any{reply["rendered"], reply["size"], reply["warnings"]}), `["#cloud-config\npackages:\n  - git\n",32,[]]`)
	fails(t, call(object{"userdata": object{"scripts": []any{}}}), "did you mean script")
}

func TestCommandLine(t *testing.T) {
	version, err := exec.Command(binary, "--version").Output()
	must(t, err)
	equal(t, "version", string(version), "inlay 1.2.3\n")

	path := oldFile(t)
	requestFile := beside(path, "request")
	must(t, os.WriteFile(requestFile, []byte(encoded(edit(path, object{"_ansible_verbosity": 3}))), 0o600))
	succeeds(t, exec.Command(binary, requestFile), true)
	holds(t, path, newText)

	fails(t, exec.Command(binary), "empty", "--help")
	fails(t, exec.Command(binary, "--frob"), "--help")
	fails(t, exec.Command(binary, beside(path, "missing")), "no such file")
	fails(t, exec.Command(binary, "/dev/zero"), "128 MiB")
	if reply := fails(t, exec.Command(binary, `{"content": "hunter2"}`), "--help"); strings.Contains(encoded(reply), "hunter2") {
		t.Errorf("%v quotes the argument", reply)
	}
}

func TestSrc(t *testing.T) {
	path := oldFile(t)
	equal(t, "content", succeeds(t, call(object{"src": path, "config_overrides": object{"port": 2}}), true)["content"], any(newText))
	untouched(t, path)

	fails(t, call(object{"src": beside(path, "missing.yaml"), "dest": path}), "missing.yaml", "no such file")
	fails(t, call(object{"src": "/dev/zero", "dest": path}), "device")
	untouched(t, path)

	huge := beside(path, "huge.yaml")
	must(t, os.WriteFile(huge, nil, 0o644))
	must(t, os.Truncate(huge, 1<<30))
	fails(t, call(object{"src": huge}), "32 MiB")
	succeeds(t, call(write(huge, object{"_ansible_diff": true, "compare": "data"})), true)
	holds(t, huge, newText)
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	path := beside(oldFile(t), "latin1.ini")
	must(t, os.WriteFile(path, []byte("# caf\xe9\nport = 1\n"), 0o644))
	fails(t, call(object{"src": path}), "not UTF-8", "dest")
	succeeds(t, call(edit(path, nil)), true)
	holds(t, path, "# caf\xe9\nport = 2\n")
}

func TestReplyIsOneLineToPython(t *testing.T) {
	reply, err := call(object{"config_type": "ini", "content": "# \u0085 \u2028 \x1c\n"}).Output()
	must(t, err)
	if !strings.Contains(string(reply), `# \u0085 \u2028 \u001c\n`) {
		t.Errorf("%q holds something that splitlines() takes for a line end", reply)
	}
}
