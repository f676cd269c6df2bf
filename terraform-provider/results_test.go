package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/cloudinittest"
	"github.com/inlay-config/inlay/internal/testtool"
)

// threeWays returns HCL that runs a job as a data source, an ephemeral resource
// and a function, checks that they agree, and outputs the function's result.
func threeWays(name, job, arguments string) string {
	const outputs = "rendered, base64, size, sha256, warnings"
	pick := func(from string) string {
		return "[" + from + "." + strings.ReplaceAll(outputs, ", ", ", "+from+".") + "]"
	}
	return fmt.Sprintf(`
locals {
  %[1]s = provider::inlay::%[2]s({
    %[3]s
  })
}
data "inlay_%[2]s" %[1]q {
  %[3]s
}
ephemeral "inlay_%[2]s" %[1]q {
  %[3]s
  lifecycle {
    postcondition {
      condition     = %[4]s == %[5]s && %[4]s == %[6]s
      error_message = "The three ways differ."
    }
  }
}
output %[1]q { value = local.%[1]s }
`, name, job, arguments, pick("local."+name), pick("self"), pick("data.inlay_"+job+"."+name))
}

type result struct {
	Rendered, Sha256 string
	Base64           []byte
	Size             int
	Warnings         []string
}

func (w *workspace) results() map[string]struct{ Value result } {
	return decode[map[string]struct{ Value result }](w.T, w.run("output", "-json"))
}

func TestRendered(t *testing.T) {
	tests := map[string]struct{ job, arguments, want string }{
		"numbers": {
			"config", `config_type = "json"
			content = "{\"a\": []}"
			config_overrides = { a = [1.0, 1.10, 0.1, -0, -2.5e-7, 9007199254740993, 123456789012345678901234567890, 1e25, 1180591620717411303424] }`,
			`{"a": [1, 1.1, 0.1, 0, -0.00000025, 9007199254740993, 123456789012345678901234567890, 10000000000000000000000000, 1180591620717411303424]}`,
		},
		"types": {
			"config", `config_type = "yaml"
			config_overrides = { z = toset(["b", "a"]), m = tomap({ k = "no" }), l = tolist([true]), o = tostring(null), u = null, e = [], t = [null, {}] }`,
			"e: []\nl:\n  - true\nm:\n  k: \"no\"\no: null\nt:\n  - null\n  - {}\nu: null\nz:\n  - a\n  - b\n",
		},
		"layers": {
			"config", `config_type = "yaml"
			content = "# kept\r\nmode: 0600 # kept\r\nl: [a]\r\n"
			layers = ["z: 1.10\nmode: 0644\n", null, false ? { a = 1 } : null, { l = ["b"], z = null }]
			list_extend = true
			ignore_nulls = true`,
			"# kept\r\nmode: 0644 # kept\r\nl: [a, b]\r\nz: 1.10\r\n",
		},
		"data": {"config", `config_type = "toml"
			content = { t = { a = 1 } }`, "[t]\na = 1\n"},
		"floats": {"config", `config_type = "toml"
			content = "a = 0.5\nb = 1.0\n"
			config_overrides = { a = 1.0, b = 1.0 }`, "a = 1.0\nb = 1.0\n"},
		"splits": {
			"config", `config_type = "yaml"
			config_overrides = { a = "x,y", b = "x\ny" }
			split_commas = "true"
			yml_multilines = false`,
			"a:\n  - x\n  - \"y\"\nb:\n  - x\n  - \"y\"\n",
		},
		"ini": {
			"config", `config_type = "ini"
			content = "[main]\ngone = 1\nkept = 1\n"
			config_overrides = { gone = null, lines = "a\nb" }
			default_section = "main"
			ignore_none_type = true
			ini_multilines = true`,
			"[main]\nkept = 1\nlines = a\n    b\n",
		},
		"compat": {"config", `config_type = "ini"
			config_overrides = { s = { a = true } }
			compat = true`, "[s]\na = True\n"},
		"delimiters": {
			"config", `config_type = "yaml"
			content = "a: <% a %>\nb: '{{ a }}'\n"
			vars = { a = 1 }
			variable_start_string = "<%"
			variable_end_string = "%>"`,
			"a: 1\nb: '{{ a }}'\n",
		},
		"script": {
			"userdata", `script = [null, "\n\na", false ? "b" : null, "c"]
			script_env = { N = 1.50, B = true, GONE = null }`,
			"#!/bin/sh\nexport B='true'\nexport N='1.5'\na\nc\n",
		},
		"document": {
			"userdata", `content = "hostname: [[a]]\nruncmd: [a]\n"
			vars = { a = "web" }
			variable_start_string = "[["
			variable_end_string = "]]"
			parts = [null, { content = null }, { content = "#cloud-config\nruncmd: [b]", filename = null }]
			layers = [{ bootcmd = "c\nd", hostname = null }]
			yml_multilines = false
			ignore_nulls = true`,
			"#cloud-config\nhostname: web\nruncmd: [a, b]\nbootcmd:\n  - c\n  - d\n",
		},
		"files": {
			"userdata", `files = { "/a" = { content_base64 = "ZcyB", content = null, append = true, owner = "me" }, "/b" = null }`,
			"#cloud-config\nwrite_files:\n  - path: /a\n    owner: me\n    append: true\n    encoding: b64\n    content: ZcyB\n",
		},
		"nothing": {"userdata", `script = [null]`, ""},
	}
	var hcl []string
	for name, test := range tests {
		hcl = append(hcl, threeWays(name, test.job, test.arguments))
	}
	underBothTools(t, func(w *workspace) {
		w.configure(hcl...)
		w.apply()
		results := w.results()
		for name, test := range tests {
			got := results[name].Value
			w.equal(name, got.Rendered, test.want)
			w.equal(name+"'s sha256", got.Sha256, fmt.Sprintf("%x", sha256.Sum256([]byte(test.want))))
		}
		w.run("plan", "-detailed-exitcode")
	})
}

func TestCompressedMultipart(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.configure(threeWays("all", "userdata", `
			gzip = true
			cloud = "aws"
			max_bytes = 2000
			boundary = "//"
			files = { "/a" = { content = "if a:\n  é\n", permissions = "0640", defer = true } }
			script = ["\n#!/bin/sh\necho é"]
			parts = [
				{ content = "#cloud-config\nwrite_files: [{path: /b, content: b}]" },
				{ content = "write_files: [{path: /c, content: c}]", content_type = "text/cloud-config", merge_type = "list(append)+dict(no_replace,recurse_list)" },
				{ content = "#!/bin/sh\necho last", filename = "z.sh" },
			]`))
		w.apply()
		got := w.results()["all"].Value
		w.equal("size", got.Size, len(got.Base64))
		w.equal("sha256", got.Sha256, fmt.Sprintf("%x", sha256.Sum256(got.Base64)))
		unzipped, err := gzip.NewReader(bytes.NewReader(got.Base64))
		if err != nil {
			w.Fatal(err)
		}
		text, err := io.ReadAll(unzipped)
		w.equal("the error of gzip", err, nil)
		w.equal("rendered", got.Rendered, string(text))

		boot := cloudinittest.Read(w.T, got.Base64)
		w.equal("files", boot.Files, map[string]cloudinittest.File{
			"/a": {Content: []byte("if a:\n  é\n"), Mode: 0o640}, "/b": {Content: []byte("b"), Mode: 0o644}, "/c": {Content: []byte("c"), Mode: 0o644},
		})
		w.equal("the scripts' output", cloudinittest.Execute(w.T, boot.Scripts[0])+cloudinittest.Execute(w.T, boot.Scripts[1]), "é\nlast\n")
	})
}

// Each case has an unknown in whose absence something else would be wrong.
func TestUnknownValuesWaitForApply(t *testing.T) {
	later := map[string]string{
		"format": `"ini"`, "kind": `"kind: A\n"`, "lines": `"[s]\na = 1\n  2\n"`, "open": `"<"`, "yes": "true", "name": `"x"`, "object": `{ b = "x" }`,
		"bash": `"#!/bin/bash"`, "script": `["a"]`, "nothing": "null", "type": `"text/x-shellscript"`, "boundary": `"B"`, "list": `["b"]`,
		"shrink": `{ final_message = { "$delete" = true } }`, "file": `{ content = "x" }`, "layers": `["kind: A"]`,
	}
	tests := map[string]struct{ job, arguments, want string }{
		"format":  {"config", "config_type = ?format\ncontent = \"[s]\\na = [\\n\"", "[s]\na = [\n"},
		"content": {"config", "config_type = \"yaml\"\ncontent = ?kind\nlayers = [\"$match: {kind: A}\\nb: 1\"]", "kind: A\nb: 1\n"},
		"layers":  {"config", "config_type = \"yaml\"\nlayers = ?layers\nconfig_overrides = { \"$match\" = { kind = \"A\" }, b = 1 }", "kind: A\nb: 1\n"},
		"lines":   {"config", "config_type = \"ini\"\ncontent = ?lines\nconfig_overrides = { s = { a = \"3\\n4\" } }", "[s]\na = 3\n  4\n"},
		"option":  {"config", "config_type = \"toml\"\nignore_nulls = ?yes\nconfig_overrides = { a = null, b = ?name }", "b = \"x\"\n"},
		"open":    {"config", "config_type = \"yaml\"\ncontent = \"a: <a}} {{ b }}\"\nvars = { a = 1 }\nvariable_start_string = ?open", "a: 1 {{ b }}"},
		"vars":    {"config", "config_type = \"json\"\ncontent = \"[{{ a.b }}]\"\nvars = { a = ?object }", `["x"]`},
		"text":    {"config", "config_type = \"toml\"\ncontent = \"a = {{ a }}\"\nvars = { a = \"${?name}!\" }", `a = "x!"`},
		"shebang": {"userdata", "script = [?bash, \"#!/bin/sh\", \"#!/bin/bash\"]", "#!/bin/bash\n#!/bin/sh\n#!/bin/bash\n"},
		"script":  {"userdata", "script = ?script\nscript_env = { A = ?name }", "#!/bin/sh\nexport A='x'\na\n"},
		"list":    {"userdata", "content = \"runcmd: [a]\"\nconfig_overrides = { runcmd = ?list }", "#cloud-config\nruncmd: [a, b]"},
		"part":    {"userdata", "parts = [{ content = \"a\", content_type = ?type }, ?nothing]", "#!/bin/sh\na"},
		"file":    {"userdata", "files = { \"/a\" = ?file, \"/b\" = { content = \"x\", content_base64 = ?nothing } }", "#cloud-config\nwrite_files:\n  - path: /a\n    content: x\n  - path: /b\n    content: x\n"},
		"size":    {"userdata", "content = \"final_message: more than will fit\\nfqdn: a\\n\"\nmax_bytes = 25\nconfig_overrides = ?shrink", "#cloud-config\nfqdn: a\n"},
		"boundary": {"userdata", "script = [\"--MIMEBOUNDARY\"]\nparts = [{ content = \"#!\" }]\nboundary = ?boundary", "Content-Type: multipart/mixed; boundary=\"B\"\r\nMIME-Version: 1.0\r\n" +
			"\r\n--B\r\nContent-Type: text/x-shellscript\r\nContent-Transfer-Encoding: 7bit\r\n\r\n#!/bin/sh\n--MIMEBOUNDARY\n" +
			"\r\n--B\r\nContent-Type: text/x-shellscript\r\nContent-Transfer-Encoding: 7bit\r\n\r\n#!\r\n--B--\r\n"},
	}
	hcl := []string{`resource "terraform_data" "later" {`, "input = {"}
	for name, expression := range later {
		hcl = append(hcl, name+" = "+expression)
	}
	hcl = append(hcl, "}", "}")
	for name, test := range tests {
		hcl = append(hcl, threeWays(name, test.job, strings.ReplaceAll(test.arguments, "?", "terraform_data.later.output.")))
	}
	underBothTools(t, func(w *workspace) {
		w.configure(hcl...)
		plan := w.run("plan", "-out=plan")
		w.equal("reads that wait", strings.Count(plan, "will be read during apply"), len(tests))
		_, outputs, _ := strings.Cut(plan, "Changes to Outputs:")
		w.equal("unknown results", strings.Count(outputs, "= (known after apply)"), len(tests))
		if output := plan + w.run("apply", "plan"); strings.Contains(output, "Warning") {
			w.Error(output)
		}
		results := w.results()
		for name, test := range tests {
			w.equal(name, results[name].Value.Rendered, test.want)
		}
	})
}

func TestTextLayersGiveTheBytesOfTheAnsibleModule(t *testing.T) {
	requests := map[string]string{
		"yaml": `"content": "# é\nb: 1 # c\n", "layers": ["z: 0644\na: |\n  x\n   y\nb: 1.10\n"]`,
		"toml": `"content": "# é\nb = 1 # c\n", "layers": ["z = 0o644\nb = 1.10\n[t]\na = 1979-05-27\n"]`,
		"json": `"content": "{\n\t\"b\": 1 // é\n}", "layers": ["{\"z\": 1e3, \"a\": [1.0]}"]`,
		"ini":  `"content": "; é\r\n[s]\r\nb=1\r\n", "layers": ["[s]\nz = 0644\na = x\n"]`,
	}
	underBothTools(t, func(w *workspace) {
		module := testtool.Build(w.T, "./ansible-module")
		ask := func(request string) string {
			command := exec.Command(module)
			command.Stdin = strings.NewReader(request)
			reply, err := command.Output()
			if err != nil {
				w.Fatalf("%v: %s", err, reply)
			}
			return string(reply)
		}
		var hcl []string
		want := map[string]string{}
		for format, members := range requests {
			request := fmt.Sprintf(`{"config_type": %q, %s}`, format, members)
			hcl = append(hcl, fmt.Sprintf("output %q { value = provider::inlay::config(jsondecode(%q)) }", format, request))
			want[format] = decode[struct{ Content string }](w.T, ask(request)).Content
		}
		const userdata = `{"gzip": true, "layers": ["packages: [é]"], "script": ["ls"], "files": {"/a": {"config_type": "toml", "content": "a = 0.5", "layers": [{"a": 1}]}},
			"parts": [{"content": "Content-Type: multipart/mixed; boundary=B\n\n--B\n\n#!/bin/sh\nls\n--B--\n"}],
			"inlay_binary": {"amd64": {"url": "file:///a", "sha256": "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}},
			"edits": {"/b.toml": {"skip_missing": true, "config_overrides": {"a": 1, "b": "é"}}, "/a.ini": {"mode": null, "layers": ["[s]\nz = 1\na = 2"]}}}`
		hcl = append(hcl, fmt.Sprintf(`output "userdata" { value = provider::inlay::userdata(jsondecode(%q)) }`, userdata))
		w.configure(hcl...)
		w.apply()
		results := w.results()
		for format := range requests {
			w.equal(format, results[format].Value.Rendered, want[format])
		}
		w.equal("userdata", results["userdata"].Value.Base64, decode[result](w.T, ask(`{"userdata": `+userdata+`}`)).Base64)
	})
}
