package userdata_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/cloudinittest"
)

// naive packs bodies as cloudinit_config does. Each of the four tests that
// follow first shows that cloud-init's reader detects the failure.
func naive(t *testing.T, bodies ...string) cloudinittest.Boot {
	t.Helper()
	const next = "\r\n--B\r\nContent-Transfer-Encoding: 7bit\r\nContent-Type: text/plain\r\n\r\n"
	mime := "Content-Type: multipart/mixed; boundary=\"B\"\nMIME-Version: 1.0\r\n" + next + strings.Join(bodies, next)
	return cloudinittest.ReadAll(t, [][]byte{[]byte(mime + "\r\n--B--\r\n")})[0]
}

func TestAScriptKeepsItsIndentation(t *testing.T) {
	const script = "#!/usr/bin/env python3\nif True:\n    print('yes')\n\n\tlast = 1\n"
	const template = "#cloud-config\nwrite_files:\n  - path: /a\n    content: |\n      {{ script }}\n"
	if got := naive(t, strings.Replace(template, "{{ script }}", script, 1)).Files["/a"]; string(got.Content) == script {
		t.Fatal("pasting was expected to damage the script")
	}
	got := boot(t, request{
		Content: template,
		Vars:    value.Map(value.Entry{Key: "script", Value: value.String(script)}),
		Files:   files{"/b": {Content: script}},
	})
	equal(t, string(got.Files["/a"].Content), script)
	equal(t, string(got.Files["/b"].Content), script)
}

func TestALaterPartKeepsEarlierFiles(t *testing.T) {
	const first, second = "#cloud-config\nwrite_files: [{path: /a}]\n", "#cloud-config\nwrite_files: [{path: /b}]\n"
	equal(t, slices.Sorted(maps.Keys(naive(t, first, second).Files)), []string{"/b"})
	got := boot(t, request{Parts: parts{{Content: first}, {Content: second}}})
	equal(t, slices.Sorted(maps.Keys(got.Files)), []string{"/a", "/b"})
}

func TestNonASCIIDropsNothing(t *testing.T) {
	const config, script = "#cloud-config\n# café\nfinal_message: prêt\n", "#!/bin/sh\necho '5 €'\n"
	equal(t, naive(t, config, script).Config, map[string]any{})
	got := boot(t, request{Parts: parts{{Content: config}, {Content: script}}})
	equal(t, got.Config, map[string]any{"final_message": "prêt"})
	equal(t, cloudinittest.Execute(t, got.Scripts[0]), "5 €\n")
}

func TestABlankLineBeforeTheShebangStopsNothing(t *testing.T) {
	const script = "\n  \n#!/bin/sh\necho ran\n"
	equal(t, string(naive(t, script).Scripts[0]), script)
	got := boot(t, request{Script: []string{script}, Parts: parts{{Content: script}, {Content: "\uFEFF" + script}}})
	equal(t, len(got.Scripts), 3)
	for _, stored := range got.Scripts {
		equal(t, cloudinittest.Execute(t, stored), "ran\n")
	}
}

func TestCloudConfigAsCloudInitReadsIt(t *testing.T) {
	const jinja = "## template: jinja\n#cloud-config\n"
	for name, test := range map[string]struct {
		request
		want string
	}{
		"sources merge in order": {request{
			Content:   "runcmd: [a]\nhostname: a\n",
			Parts:     parts{{Content: "#cloud-config\nruncmd: [b]\nhostname: b\n"}},
			Layers:    []value.Value{value.String("runcmd: [c, a]"), {}, data(`{"runcmd": ["d"]}`)},
			Overrides: data(`{"runcmd": ["e"], "hostname": "e"}`),
		}, `{"runcmd": ["a", "b", "c", "a", "d", "e"], "hostname": "e"}`},
		"users merge by name": {request{
			Content: "users:\n- default\n- name: a\n  ssh_authorized_keys: [k1]\n",
			Layers:  texts("users: [default, {name: a, ssh_authorized_keys: [k2], shell: /bin/sh}, {name: b}]"),
		}, `{"users": ["default", {"name": "a", "ssh_authorized_keys": ["k1", "k2"], "shell": "/bin/sh"}, {"name": "b"}]}`},
		"files merge by path": {request{
			Content: "write_files:\n- {path: /a, content: old, owner: a, defer: true}\n",
			Files:   files{"/a": {Content: "new", Permissions: "0600", Defer: new(false)}},
		}, `{"write_files": [{"path": "/a", "content": "new", "owner": "a", "permissions": "0600", "defer": false}]}`},
		"a file's content sheds the earlier encoding": {request{
			Content: "write_files:\n- {path: /a, content: b2xk, encoding: b64}\n",
			Files:   files{"/a": {Content: "new"}},
		}, `{"write_files": [{"path": "/a", "content": "new"}]}`},
		"appending entries merge with none": {request{
			Content: "write_files:\n- {path: /a, content: a}\n- {path: /a, content: b, append: yes}\n- {path: /b, content: c, append: true}\n",
			Layers:  texts("write_files: [{path: /a, owner: me}, {path: /b, content: d}]"),
			Files:   files{"/a": {Content: "e", Append: true}},
		}, `{"write_files": [{"path": "/a", "content": "a", "owner": "me"}, {"path": "/a", "content": "b", "append": true},
			{"path": "/b", "content": "c", "append": true}, {"path": "/b", "content": "d"}, {"path": "/a", "content": "e", "append": true}]}`},
		"directives": {request{
			Content:   "packages: [a, b]\nruncmd: [a]\nbootcmd: [a]\n",
			Overrides: data(`{"packages": {"$remove": ["a"]}, "runcmd": {"$replace": ["b"]}, "bootcmd": {"$delete": true}}`),
		}, `{"packages": ["b"], "runcmd": ["b"]}`},
		"positional lists replace": {request{
			Content:   "power_state: {mode: reboot, condition: [test, -f, /a]}\nmount_default_fields: [null, null, auto, ro, '0', '2']\n",
			Layers:    texts("mount_default_fields: [null, null, xfs, rw, '0', '0']"),
			Overrides: data(`{"power_state": {"condition": ["test", "-d", "/b"]}}`),
		}, `{"power_state": {"mode": "reboot", "condition": ["test", "-d", "/b"]}, "mount_default_fields": [null, null, "xfs", "rw", "0", "0"]}`},
		"ignored nulls": {
			request{Content: "runcmd: [a]\nhostname: a\n", Layers: texts("runcmd:\nhostname:\n"), IgnoreNulls: true},
			`{"runcmd": ["a"], "hostname": "a"}`,
		},
		"split lines spare the files": {
			request{Overrides: data(`{"runcmd": "a\nb\n"}`), YMLMultilines: new(false), Files: files{"/a": {Content: "a\nb\n"}}},
			`{"runcmd": ["a", "b"], "write_files": [{"path": "/a", "content": "a\nb\n"}]}`,
		},
		"strings that YAML 1.1 would misread": {
			request{Overrides: data(`{"runcmd": ["no", "0644", "22:22", "=", "2024-01-01", "echo a: b"]}`)},
			`{"runcmd": ["no", "0644", "22:22", "=", "2024-01-01", "echo a: b"]}`,
		},
		"tabs and backslashes where they are safe": {
			request{Content: "#\t\nruncmd: # \t\n- 'a\t' # \t\n- \"\\\\'\"\n- |\n  \"\\'\t\n  \t\n- >-\n  &a\n- >-\n  &a\n"},
			`{"runcmd": ["a\t", "\\'", "\"\\'\t\n\t\n", "&a", "&a"]}`,
		},
		"data as content": {
			request{Data: data(`{"packages": ["a"]}`), Overrides: data(`{"packages": ["b"]}`)}, `{"packages": ["a", "b"]}`,
		},
		"other delimiters": {
			request{Content: "runcmd:\n- echo {{ a }} <<a>>\n", Vars: data(`{"a": "b"}`), VariableStart: "<<", VariableEnd: ">>"},
			`{"runcmd": ["echo {{ a }} b"]}`,
		},
		"a byte order mark and CRLF": {
			request{Content: "\uFEFF\r\n#cloud-config\r\npackages:\r\n- a\r\n", Layers: texts("\uFEFFpackages: [b]\r\n")}, `{"packages": ["a", "b"]}`,
		},
		"a header with a space, and a document marker": {request{Content: "# cloud-config\n---\nhostname: a"}, `{"hostname": "a"}`},
		"an indented document":                         {request{Content: "\n  hostname: a\n  fqdn: b\n"}, `{"hostname": "a", "fqdn": "b"}`},
		"only a header, then layers":                   {request{Content: "#cloud-config", Overrides: data(`{"hostname": "a"}`)}, `{"hostname": "a"}`},
		"only a header, beside a script":               {request{Content: "#cloud-config\n", Script: []string{"true"}}, `{}`},
		"text that passes for MIME": {
			request{Content: "final_message: 'MIME-Version: 1.0'\n"}, `{"final_message": "MIME-Version: 1.0"}`,
		},
		"a typed part with no header": {request{Parts: parts{{Content: "hostname: a", ContentType: "text/cloud-config"}}}, `{"hostname": "a"}`},
		"a merge type is left to cloud-init": {request{
			Parts:     parts{{Content: "#cloud-config\nruncmd: [a]\n", MergeType: "list(prepend)+dict(no_replace,recurse_list)+str()"}},
			Overrides: data(`{"runcmd": ["b"]}`),
		}, `{"runcmd": ["a", "b"]}`},
		"so is merge_how": {request{
			Content: "runcmd: [b]",
			Parts:   parts{{Content: "#cloud-config\nmerge_how: list(prepend)+dict(no_replace,recurse_list)\nruncmd: [a]\n"}},
		}, `{"runcmd": ["a", "b"]}`},
		"a template part adds to the document": {request{
			Content: "runcmd: [a]",
			Parts:   parts{{Content: "\n" + jinja + "runcmd:\n- {{ v1.instance_id }}\n", ContentType: "text/cloud-config"}},
		}, `{"runcmd": ["a", "i-123"]}`},
		"a template as content": {request{
			Content: "## template: jinja\nhostname: {{ v1.instance_id }}\nfqdn: '{{ v1.instance_id }}.{{ domain }}'\n",
			Vars:    data(`{"domain": "example.com"}`),
			Files:   files{"/a": {Content: "{{ x }}"}},
		}, `{"hostname": "i-123", "fqdn": "i-123.example.com", "write_files": [{"path": "/a", "encoding": "b64", "content": "e3sgeCB9fQ=="}]}`},
		"a template as content, with no vars": {request{
			Content:   jinja + "hostname: {{ v1.instance_id }}\nfqdn: www.{{ v1.instance_id }}\n",
			Overrides: data(`{"packages": ["a"]}`),
		}, `{"hostname": "i-123", "fqdn": "www.i-123", "packages": ["a"]}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var want map[string]any
			if err := json.Unmarshal([]byte(test.want), &want); err != nil {
				t.Fatal(err)
			}
			equal(t, boot(t, test.request).Config, want)
		})
	}
}

func TestBinaryContentSurvivesAMerge(t *testing.T) {
	const config = "#cloud-config\nwrite_files:\n- path: /%d\n  content: !!binary |\n    /w\n    ==\n"
	got := boot(t, request{Parts: parts{{Content: fmt.Sprintf(config, 1)}, {Content: fmt.Sprintf(config, 2)}}})
	equal(t, string(got.Files["/1"].Content)+string(got.Files["/2"].Content), "\xff\xff")
}

func TestPartsKeepTheirTypesAndNames(t *testing.T) {
	got := boot(t, request{Gzip: true, Boundary: "//", Parts: parts{
		{Content: "echo https://example.com", ContentType: `text/x-shellscript; charset="us-ascii"`, Filename: `é "a"; b\%41+.sh`},
		{},
		{Content: "\n#!/bin/sh\n", ContentType: "text/x-shellscript-per-boot", Filename: "each boot.sh"},
		{Content: "\n#cloud-boothook\n#!/bin/sh\n", ContentType: "text/plain"},
		{Content: "## template: jinja\n\n#!/bin/sh\necho {{ v1.instance_id }}\n"},
		{Content: "\n\x00\xff\r", ContentType: "application/octet-stream"},
		{Content: "\n---\nkind: NodeConfig\r", ContentType: "application/node.eks.aws"},
		{Content: "#ps1_sysnative\r\n", ContentType: "text/x-shellscript"},
	}})
	equal(t, got.Parts, []cloudinittest.Part{
		{Type: "text/x-shellscript", Filename: `é "a"; b\%41+.sh`, Body: []byte("#!/bin/sh\necho https://example.com")},
		{Type: "text/x-shellscript-per-boot", Filename: "each boot.sh", Body: []byte("#!/bin/sh\n")},
		{Type: "text/cloud-boothook", Filename: "part-003", Body: []byte("#cloud-boothook\n#!/bin/sh\n")},
		{Type: "text/jinja2", Filename: "part-004", Body: []byte("## template: jinja\n#!/bin/sh\necho {{ v1.instance_id }}\n")},
		{Type: "application/octet-stream", Filename: "part-005", Body: []byte("\n\x00\xff\r")},
		{Type: "application/node.eks.aws", Filename: "part-006", Body: []byte("\n---\nkind: NodeConfig\r")},
		{Type: "text/x-shellscript", Filename: "part-007", Body: []byte("#ps1_sysnative\r\n")},
	})
}

func TestALoneScriptForWindowsIsBare(t *testing.T) {
	for _, script := range []string{"<powershell>\r\nWrite-Host é\r\n</powershell>\r\n<persist>true</persist>", "\n<Script>\ndir\n</Script>\n"} {
		equal(t, render(t, request{Parts: parts{{Content: script}}}).Content, script)
	}
}

func TestALonePartKeepsATypeThatOnlyMIMECanState(t *testing.T) {
	got := boot(t, request{Parts: parts{{Content: "#!/bin/sh\n", ContentType: "text/x-shellscript-per-boot"}}})
	equal(t, got.Parts[0].Type, "text/x-shellscript-per-boot")
}

// awkwardText is made of what YAML, MIME or a shell might take for syntax.
var awkwardText = rapid.Custom(func(t *rapid.T) string {
	atom := rapid.SampledFrom([]string{
		"\n", "\n", "\r\n", "\r", " ", "  ", "\t", "'", `"`, `\`, "$(echo x)", "`", "$HOME", "!", "#", ": ", "- ", "---", "...", "|", ">", "&", "*",
		"a", "no", "0644", "é", "e\u0301", "€", "😀", "\u0085", "\u00a0", "\u2028", "\uFEFF", "\uFFFF", "\x1b", "\x7f", "\f", "{{ a }}", "%", "=", "From ", "MIME-Version: 1.0",
	})
	return strings.Join(rapid.SliceOfN(atom, 0, 10).Draw(t, "atoms"), "")
})

func TestAnyTextArrivesExactly(t *testing.T) {
	const count = 300
	var blobs [][]byte
	for seed := range count {
		text := awkwardText.Example(seed)
		r := request{
			Content: "write_files:\n  - path: /var\n    content: {{ text }}\n",
			Vars:    value.Map(value.Entry{Key: "text", Value: value.String(text)}),
			Files:   files{"/text": {Content: text}, "/bytes": {Content: text + "\xff\x00"}},
			Gzip:    seed%3 == 0,
		}
		if seed%2 == 0 { // so that half are MIME and half are bare
			r.Script, r.ScriptEnv = []string{`printf %s "$TEXT"`}, env{"TEXT": text}
		}
		blobs = append(blobs, render(t, r).Bytes)
	}
	for seed, got := range cloudinittest.ReadAll(t, blobs) {
		text := awkwardText.Example(seed)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			equal(t, got.Complaints, []string{})
			equal(t, string(got.Files["/var"].Content), text)
			equal(t, string(got.Files["/text"].Content), text)
			equal(t, string(got.Files["/bytes"].Content), text+"\xff\x00")
			if seed%2 == 0 {
				equal(t, cloudinittest.Execute(t, got.Scripts[0]), text)
			}
		})
	}
}
