package main

import (
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
)

// Each format is edited while its content is unknown at plan, judged by a schema, and read back.
func TestEveryFormat(t *testing.T) {
	type sample struct{ content, section, key string }
	flat, sectioned := sample{"a=old\n", "", "a"}, sample{"[s]\na = old\n", "s", "a"}
	samples := map[core.Format]sample{
		"yaml": {"a: old\n", "", "a"}, "json": {`{"a": "old"}`, "", "a"}, "toml": {"a = 'old'\n", "", "a"},
		"sshd": {"Banner old\n", "", "Banner"}, "ssh": {"Host s\n  User old\n", "Host s", "User"}, "spaced": {"a old\n", "", "a"},
		"shell": flat, "env": flat, "sysctl": flat, "keyvalue": flat, "postfix": flat, "postgresql": flat, "properties": flat, "php": flat,
		"ini": sectioned, "php-fpm": sectioned, "mysql": sectioned, "samba": sectioned, "git": sectioned,
		"xml":     {"<s a='old'/>\n", "s", "@a"},
		"systemd": {"[Service]\nUser=old\n", "Service", "User"},
	}
	hcl := []string{`resource "terraform_data" "later" { input = { nothing = "", word = "new" } }`}
	var reads []string
	unchanged := map[string]string{}
	for _, format := range core.Formats() {
		name := strings.ReplaceAll(string(format), "-", "_")
		s, found := samples[format]
		if !found { // its test data passes through a plan, and is unchanged
			content, err := os.ReadFile("../core/testdata/dialects/" + string(format))
			if err != nil {
				t.Fatal(err)
			}
			unchanged[name] = string(content)
			hcl = append(hcl, threeWays(name, "config", fmt.Sprintf(`config_type = %q
				content = join("", [base64decode(%q), terraform_data.later.output.nothing])`, format, base64.StdEncoding.EncodeToString(content))))
			continue
		}
		set, schema, read := fmt.Sprintf(`{ %q = terraform_data.later.output.word }`, s.key), fmt.Sprintf(`{ properties = { %q = { const = "new" } } }`, s.key), fmt.Sprintf("[%q]", s.key)
		if s.section != "" {
			set, schema, read = fmt.Sprintf("{ %q = %s }", s.section, set), fmt.Sprintf("{ properties = { %q = %s } }", s.section, schema), fmt.Sprintf("[%q]%s", s.section, read)
		}
		hcl = append(hcl, threeWays(name, "config", fmt.Sprintf(`config_type = %q
			content = join("", [%q, terraform_data.later.output.nothing])
			config_overrides = %s
			schema = %s`, format, s.content, set, schema)))
		reads = append(reads, fmt.Sprintf("provider::inlay::parse({ config_type = %q, content = local.%s.rendered }).data%s", format, name, read))
	}
	hcl = append(hcl, `output "read" { value = { rendered = join(" ", [`+strings.Join(reads, ", ")+`]) } }`)
	underBothTools(t, func(w *workspace) {
		w.configure(hcl...)
		if output := w.apply(); strings.Contains(output, "Warning") {
			w.Error(output)
		}
		results := w.results()
		for format, s := range samples {
			w.equal(string(format), results[strings.ReplaceAll(string(format), "-", "_")].Value.Rendered, strings.Replace(s.content, "old", "new", 1))
		}
		for name, content := range unchanged {
			w.equal(name, results[name].Value.Rendered, content)
		}
		w.equal("what parse reads", results["read"].Value.Rendered, strings.Repeat(" new", len(samples))[1:])
	})
}

func TestParse(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.configure(`
variable "password" {
  default   = "hunter2"
  sensitive = true
}
locals {
  json   = "{\"a\": [1, -0.1, 9007199254740993, true, null, \"é\", [], {}], \"b\": {\"c\": null}}"
  stream = provider::inlay::parse({ config_type = "yaml", content = "a: no\n---\nb: [0x10]\n" })
}
output "all" {
  value = {
    same      = provider::inlay::parse({ config_type = "json", content = local.json }).data == jsondecode(local.json)
    first     = local.stream.data
    documents = local.stream.documents
    empty     = provider::inlay::parse({ config_type = "yaml" })
    shell     = provider::inlay::parse({ config_type = "shell", content = "A='b c'\nP=\"$PATH:/opt\"\n" }).data
    sensitive = issensitive(provider::inlay::parse({ config_type = "env", content = "A=${var.password}" }).data.A)
  }
}`)
		w.showsNoSecret(w.apply())
		w.equal("the data", decode[any](w.T, w.run("output", "-json", "all")), decode[any](w.T, `{
			"same": true, "first": {"a": "no"}, "documents": [{"a": "no"}, {"b": [16]}],
			"empty": {"data": null, "documents": [null], "warnings": []},
			"shell": {"A": "b c", "P": {"$raw": "\"$PATH:/opt\""}}, "sensitive": true}`))
	})
}

// A table's data is a list, where that of the other dialects is a map.
func TestTables(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.configure(`resource "terraform_data" "later" { input = "nodev" }`, threeWays("fstab", "config", `config_type = "fstab"
			content = "/dev/vdb {{ where }} xfs noatime 0 2\n"
			vars = { where = "/a b" }
			layers = ["tmpfs /tmp tmpfs defaults 0 0\n"]
			config_overrides = { "$merge" = [{ path = "/tmp", opts = { "$append" = [terraform_data.later.output] } }] }
			schema = { minItems = 2 }`), threeWays("inner", "config", `config_type = "yaml"
			content = "hosts: |\n  192.0.2.1 a\n"
			config_overrides = { hosts = { "$as" = "hosts", "$merge" = { "$merge" = [{ address = "192.0.2.2", names = ["b"] }] } } }`),
			`output "read" { value = { rendered = provider::inlay::parse({ config_type = "fstab", content = local.fstab.rendered }).data[0].path } }`)
		if output := w.apply(); strings.Contains(output, "Warning") {
			w.Error(output)
		}
		results := w.results()
		w.equal("fstab", results["fstab"].Value.Rendered, "/dev/vdb /a\\040b xfs noatime 0 2\ntmpfs /tmp tmpfs defaults,nodev 0 0\n")
		w.equal("inside a string", results["inner"].Value.Rendered, "hosts: |\n  192.0.2.1 a\n  192.0.2.2 b\n")
		w.equal("what parse reads", results["read"].Value.Rendered, "/a b")
	})
}
