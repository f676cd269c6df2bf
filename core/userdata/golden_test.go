package userdata_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/core/value"
)

// The bytes in this file are a promise: if they change, an upgrade replaces
// users' machines. Mend the code, or hold the dependency back; never edit them.

var goldenDocument = request{
	Content: "# The base.\nhostname: {{ name }} # short\nusers:\n- default\n- name: a\npackages: [git]\n",
	Vars:    data(`{"name": "web"}`),
	Parts:   parts{{Content: "#cloud-config\nusers:\n  - {name: a, shell: /bin/sh}\nswap: {size: 0x10}\n"}},
	Layers: []value.Value{data(`{"packages": ["a b", ["c", "1.10"]], "apt": {"sources": {}, "conf": "a\nb", "proxy": null},
		"runcmd": ["no", "0644", "", " a", "a: b", "a #b", "it's", "\"a\"", "é", "a\tb", "-", "*", 1.10, true, ["a", "-b"], []]}`)},
	Overrides: data(`{"bootcmd": ["a\n", "a\n\n", " a\nb\n", "a\r\nb", "a \nb\n"]}`),
	Files: files{
		"/b": {Content: "\xff", Owner: "a:b", Append: true},
		"/a": {Content: "a\n  b\n", Permissions: "0644", Defer: new(true)},
		"/c": {},
	},
}

func TestGoldenDocument(t *testing.T) {
	equal(t, render(t, goldenDocument).Content, `#cloud-config
# The base.
hostname: web # short
users:
- default
- name: a
  shell: /bin/sh
packages: [git, a b, [c, "1.10"]]
swap:
  size: 0x10
apt:
  sources: {}
  conf: |-
    a
    b
  proxy: null
runcmd:
- "no"
- "0644"
- ""
- " a"
- "a: b"
- "a #b"
- it's
- "\"a\""
- é
- "a\tb"
- "-"
- "*"
- 1.10
- true
- - a
  - -b
- []
bootcmd:
- |
  a
- |+
  a

- |2
   a
  b
- "a\r\nb"
- |
  a `+"\n"+`  b
write_files:
- path: /a
  permissions: "0644"
  defer: true
  content: |
    a
      b
- path: /b
  owner: a:b
  append: true
  encoding: b64
  content: /w==
- path: /c
  content: ""
`)
}

// Plain YAML quotes these for Ruby's sake, and takes a bare y for disputed.
func TestGoldenPlainScalars(t *testing.T) {
	got := render(t, request{Content: "a: y\n", Overrides: data(`{"a": "y", "b": ["80,443", ":8080", "yEs"]}`)})
	equal(t, got.Content, "#cloud-config\na: y\nb:\n  - 80,443\n  - :8080\n  - yEs\n")
}

var goldenMultipart = request{
	Content:   "packages: [git]",
	Script:    []string{"\na", "b"},
	ScriptEnv: env{"B": "it's", "A": "1\n2"},
	Parts: parts{
		{Content: "#!/bin/sh\necho " + strings.Repeat("é", 30), Filename: "é.sh"},
		{Content: "#cloud-config\nfqdn: a\n", MergeType: "dict(replace)", Filename: "a.yaml"},
		{Content: "## template: jinja\n#cloud-config\n", ContentType: "text/cloud-config; charset=us-ascii"},
	},
}

func TestGoldenMultipart(t *testing.T) {
	equal(t, render(t, goldenMultipart).Content, "Content-Type: multipart/mixed; boundary=\"MIMEBOUNDARY\"\r\nMIME-Version: 1.0\r\n"+
		"\r\n--MIMEBOUNDARY\r\nContent-Type: text/cloud-config\r\nContent-Transfer-Encoding: 7bit\r\n\r\n"+
		"#cloud-config\npackages: [git]"+
		"\r\n--MIMEBOUNDARY\r\nContent-Type: text/x-shellscript\r\nContent-Transfer-Encoding: 7bit\r\n\r\n"+
		"#!/bin/sh\nexport A='1\n2'\nexport B='it'\\''s'\na\nb\n"+
		"\r\n--MIMEBOUNDARY\r\nContent-Type: text/x-shellscript\r\nContent-Transfer-Encoding: base64\r\n"+
		"Content-Disposition: attachment; filename*=utf-8''%C3%A9.sh\r\n\r\n"+
		"IyEvYmluL3NoCmVjaG8gw6nDqcOpw6nDqcOpw6nDqcOpw6nDqcOpw6nDqcOpw6nDqcOpw6nDqcOp\r\nw6nDqcOpw6nDqcOpw6nDqcOp"+
		"\r\n--MIMEBOUNDARY\r\nContent-Type: text/cloud-config\r\nContent-Transfer-Encoding: 7bit\r\n"+
		"Content-Disposition: attachment; filename=\"a.yaml\"\r\nX-Merge-Type: dict(replace)\r\n\r\n"+
		"#cloud-config\nfqdn: a\n"+
		"\r\n--MIMEBOUNDARY\r\nContent-Type: text/jinja2; charset=us-ascii\r\nContent-Transfer-Encoding: 7bit\r\n"+
		"X-Merge-Type: list(append)+dict(no_replace,recurse_list)+str()\r\n\r\n"+
		"## template: jinja\n#cloud-config\n"+
		"\r\n--MIMEBOUNDARY--\r\n")
}

func TestGoldenGzip(t *testing.T) {
	compressed := func(r request) []byte {
		r.Gzip = true
		return render(t, r).Bytes
	}
	equal(t, base64.StdEncoding.EncodeToString(compressed(request{Script: []string{"true"}})), "H4sIAAAAAAAC/1JW1E/KzNMvzuAqKSpN5QIMAD02hKsPAAAA")

	// Long enough to fill the window and span several blocks.
	var long []string
	for i := range 20000 {
		long = append(long, fmt.Sprintf("echo %d %x", i%97, i*i))
	}
	for _, test := range []struct {
		request
		sha256 string
	}{
		{goldenDocument, "2cf0dad7ffac69eb01a6d3cefb04bcc9a9137b3f5fa18f9cdc9c99dd6e23bbbc"},
		{goldenMultipart, "763778d325a3b7244a6f521003322a6373af28bd0973f5b378a905febc329537"},
		{request{Script: long}, "b812888e368e59e612fa8ca0f37becb592c15d20ffaeb0f25c28b897f244ce3d"},
	} {
		equal(t, fmt.Sprintf("%x", sha256.Sum256(compressed(test.request))), test.sha256)
	}
}

func TestGoldenEdits(t *testing.T) {
	everything := userdata.Edit{
		Root: "/mnt", Format: "toml", Layers: []value.Value{{}, value.String("a = 1.0")}, Overrides: data(`{"z": "é😀\u007f\b<\n", "a": 1.10}`),
		Vars: data(`{"a": 1}`), Schema: data(`{}`),
		Options: core.Options{
			Compat: true, YMLMultilines: new(true), SplitCommas: new(false), IgnoreNulls: true, IgnoreNoneType: new(false),
			INIMultilines: new(true), DefaultSection: "s", KeepFloats: true, VariableStart: "<", VariableEnd: ">",
		},
		Create: true, Conflicts: "error", Validate: "a %s", Backup: true, Mode: "0600", DirectoryMode: "0700", Owner: "o", Group: "g",
		SEUser: "u", SERole: "r", SEType: "t", SELevel: "l", Attributes: "+i", Follow: new(false), UnsafeWrites: true,
	}
	r := binary("arm64", "https://a/it's", strings.ToUpper(anySum))
	r.InlayBinary["amd64"] = userdata.Binary{URL: "file:///a", SHA256: anySum}
	r.Edits = map[string]userdata.Edit{"b": {Glob: []string{"/*.ini"}, SkipMissing: true, Options: core.Options{KeepFloats: true}}, "/a": everything}
	want, err := os.ReadFile("testdata/edits.golden")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, render(t, r).Content, string(want))
}
