package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// mistakes are all found by validate, where variables are unknown. Each is in its last line.
var mistakes = []struct{ job, arguments, want string }{
	{"config", `config_type = "csv"`, "config_type"},
	{"config", "content = var.text\nconfig_type = \"csv\"", "config_type"},
	{"config", "config_type = \"yaml\"\nconfig_overrides = var.any\ncontent = \"a: 1\\nb: [hunter2\"", "content, line 2: not valid YAML"},
	{"config", "config_type = \"yaml\"\nvars = { a = var.text }\ncontent = \"a: {{ a }}\\nb: {{ b }}\"", "content, line 2"},
	{"config", "config_type = \"toml\"\ncontent = var.text\nlayers = [var.any, \"a = $hunter2\"]", "layers[1], line 1: not valid TOML"},
	{"config", "config_type = \"toml\"\ncontent = var.text\nconfig_overrides = { a = null, b = var.text }", "$delete"},
	{"config", "config_type = \"yaml\"\nconfig_overrides = { a = { \"$apend\" = [\"hunter2\"] } }", "$append"},
	{"config", "config_type = \"yaml\"\nconfig_overrides = \"hunter2\"", "config_overrides"},
	{"config", "config_type = \"yaml\"\nconfig_overrides = { a = [1 / 0] }", "config_overrides.a[0]: a number must be finite"},
	{"config", "config_type = \"yaml\"\nlayers = { a = \"hunter2\" }", "layers: this must be a list"},
	{"config", "config_type = \"yaml\"\nvars = [\"hunter2\"]", "vars"},
	{"config", "config_type = \"sshd\"\nconfig_overrides = { Banner = \"hunter2\\n\" }", "config_overrides, at Banner"},
	{"config", "config_type = \"yaml\"\nschema = { properties = { a = { type = \"integer\" } } }\ncontent = \"a: hunter2\"", "breaks the schema: a, on line 1"},
	{"config", "config_type = \"yaml\"\nconfig_overrides = { a = \"hunter2\", b = var.text }\nschema = \"properties: {a: {type: integer}}\"", "a must be of type integer"},
	{"config", "config_type = \"yaml\"\ncontent = var.text\nschema = { \"$ref\" = \"other.json\" }", "schema"},
	{"config", "config_type = \"toml\"\ncontent = { a = \"hunter2\" }\nmax_bytes = 5", "and the limit is 5"},
	{"userdata", "content = \"hostname: hunter2\"\nschema = { required = [\"users\"] }", "must have users"},
	{"userdata", "strict = true\nconfig_overrides = { ntp = { server = [var.text] } }", "did you mean servers?"},
	{"userdata", "content = \"## template: jinja\"\nconfig_overrides = { runcmd = [var.text, \"echo {{.hunter2}}\"] }", "config_overrides.runcmd[1]: these braces"},
	{"userdata", `files = { "/a" = { config_type = "yaml", content = "a: {{ b }}", vars = { a = var.any } } }`, `files."/a": content, line 1: vars has no b`},
	{"userdata", `files = { "/a" = { content = var.text, permissions = 0644 } }`, `files."/a".permissions: HCL reads the number`},
	{"userdata", `files = { "/a" = { content = "hunter2", permissions = var.number } }`, `files."/a".permissions: HCL reads the number`},
	{"userdata", `files = { "/a" = { content = var.text, permissions = "hunter2" } }`, "octal digits"},
	{"userdata", `files = { "/a" = { content = var.text, permision = "0644" } }`, "did you mean permissions?"},
	{"userdata", `files = { "/a" = { content = "hunter2", content_base64 = "" } }`, "either content or content_base64"},
	{"userdata", `files = { "/a" = { owner = "hunter2" } }`, "either content or content_base64"},
	{"userdata", `files = { "/a" = { content_base64 = "hunter2!" } }`, "not base64"},
	{"userdata", `files = { "/a" = { content = ["hunter2"] } }`, `files."/a".content: this must be a string`},
	{"userdata", `files = { "/a" = { content = "", append = "hunter2" } }`, "must be true or false"},
	{"userdata", `files = { "/a" = "hunter2" }`, "must be an object with content"},
	{"userdata", `files = ["hunter2"]`, "files: this must be an object"},
	{"userdata", `config_overrides = { write_files = [{ path = "/a", content = var.text, permissions = 0644 }] }`, "write_files[0].permissions"},
	{"userdata", "script = [var.text]\nscript_env = { \"A-B\" = var.text }", "script_env.A-B"},
	{"userdata", "content = var.text\nparts = [{ content = var.text }, { content = \"hunter2\" }]", "parts[1]: its first line"},
	{"userdata", `parts = [{ content = var.text, type = "hunter2" }]`, "parts[0].type: there is no such argument"},
	{"userdata", `parts = [{ filename = "hunter2" }]`, "a part needs content"},
	{"userdata", "script = [var.text]\ncloud = \"hunter2\"", "cloud: not one of"},
	{"userdata", "script = [var.text]\nboundary = \"hunter2\\n\"", "boundary"},
	{"userdata", "script = [var.text]\nmax_bytes = 0", "a whole number above 0"},
	{"userdata", "script = [\"hunter2\"]\nmax_bytes = 10", "is 18 bytes, and the limit is 10"},
	{"userdata", "script = [\"hunter2\", var.text]\nscript_env = { A = var.text }\nmax_bytes = 10", "leave out what is not yet known"},
}

const variables = `
variable "text" { type = string }
variable "number" { type = number }
variable "any" {}
`

type diagnostic struct {
	Severity, Summary, Detail string
	Range                     struct {
		Filename string
		Start    struct{ Line int }
	}
}

// validate returns the diagnostics for each file.
func (w *workspace) validate() map[string][]diagnostic {
	output, _ := w.try("validate", "-json")
	byFile := map[string][]diagnostic{}
	for _, d := range decode[struct{ Diagnostics []diagnostic }](w.T, output).Diagnostics {
		w.showsNoSecret(d.Summary + d.Detail)
		byFile[d.Range.Filename] = append(byFile[d.Range.Filename], d)
	}
	return byFile
}

func TestValidatePointsAtTheMistake(t *testing.T) {
	forms := map[string]string{
		"data":      "data \"inlay_%s\" \"m%d\" {\n%s\n}",
		"ephemeral": "ephemeral \"inlay_%s\" \"m%d\" {\n%s\n}",
		"function":  "output \"m%[2]d\" { value = provider::inlay::%[1]s({\n%[3]s\n}) }",
	}
	underBothTools(t, func(w *workspace) {
		for i, mistake := range mistakes {
			for form, hcl := range forms {
				w.write(fmt.Sprint(form, i, ".tf"), fmt.Sprintf(hcl, mistake.job, i, mistake.arguments))
			}
		}
		w.configure(variables)
		found := w.validate()
		for i, mistake := range mistakes {
			for form := range forms {
				line := 2 + strings.Count(mistake.arguments, "\n")
				got := found[fmt.Sprint(form, i, ".tf")]
				if len(got) != 1 || got[0].Severity != "error" || !strings.Contains(got[0].Detail, mistake.want) || (form != "function" && got[0].Range.Start.Line != line) {
					w.Errorf("%s with\n%s\ngot %+v\nwant one error with %q on line %d", form, mistake.arguments, got, mistake.want, line)
				}
			}
		}
	})
}

// In a block, Terraform makes these checks itself.
func TestFunctionsCheckTheirArgument(t *testing.T) {
	calls := [][2]string{
		{`config("hunter2")`, "must be an object"},
		{`config({})`, "config_type: this argument is required"},
		{`config({ config_type = "yaml", overrides = {} })`, "did you mean config_overrides?"},
		{`parse({ config_type = "toml", content = "hunter2" })`, "not valid TOML"},
		{`parse({ config_type = "env", content = "A=hunter2", schema = { required = ["B"] } })`, "must have B"},
		{`userdata({ scripts = ["hunter2"] })`, "did you mean script?"},
		{`userdata({ script = "hunter2" })`, "script: this must be a list"},
		{`userdata({ script = [["hunter2"]] })`, "script[0]: this must be a string"},
		{`userdata({ gzip = 2 })`, "gzip: this must be true or false"},
		{`userdata({ max_bytes = 1.5 })`, "max_bytes: this must be a whole number"},
	}
	underBothTools(t, func(w *workspace) {
		for i, call := range calls {
			w.write(fmt.Sprint(i, ".tf"), fmt.Sprintf(`output "o%d" { value = provider::inlay::%s }`, i, call[0]))
		}
		w.configure(variables + `output "unknown" { value = provider::inlay::config(var.any).sha256 }`)
		found := w.validate()
		w.equal("files with a diagnostic", len(found), len(calls))
		for i, call := range calls {
			if got := found[fmt.Sprint(i, ".tf")]; !slices.ContainsFunc(got, func(d diagnostic) bool { return strings.Contains(d.Detail, call[1]) }) {
				w.Errorf("%s: got %+v, want %q", call[0], got, call[1])
			}
		}
	})
}

func TestANearMissIsAWarning(t *testing.T) {
	const want = "config_overrides.runcmds: cloud-init ignores this key; did you mean runcmd?"
	underBothTools(t, func(w *workspace) {
		w.configure(`
variable "text" { default = "reboot" }
data "inlay_userdata" "typo" {
  config_overrides = { runcmds = [var.text] }
}
output "function" { value = provider::inlay::userdata({ config_overrides = { runcmds = [] } }) }`)
		got := w.validate()["main.tf"]
		if len(got) != 1 || got[0].Severity != "warning" || got[0].Detail != want || got[0].Range.Start.Line != 4 {
			w.Errorf("got %+v, want one warning on line 4", got)
		}
		w.apply()
		w.equal("the function's warnings", w.results()["function"].Value.Warnings, []string{want})
	})
}

// A data source that refers to a resource is read only at apply, after that resource is made.
func TestPlanChecksWhatIsKnownBesideAResource(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.configure(`
resource "terraform_data" "later" { input = { name = "a" } }
data "inlay_userdata" "web" {
  content = "hostname: {{ id }}\nfqdn: {{ all.name }}.example\nusers: [{name: app}]\nntp: {server: [a]}\n"
  vars    = { id = terraform_data.later.id, all = terraform_data.later.output }
  files   = { "/a" = { content = terraform_data.later.id, owner = "app" } }
}`)
		plan := w.run("plan", "-json")
		w.write("broken.tf", `
data "inlay_userdata" "broken" {
  content = "hostname: {{ id }}\nfqdn: {{ di }}\n"
  vars    = { id = terraform_data.later.id }
}`)
		refusal, err := w.try("plan", "-json")
		for _, want := range []string{"did you mean servers?", "set defer to true"} {
			if !strings.Contains(plan, want) {
				w.Errorf("the plan lacks %q:\n%s", want, plan)
			}
		}
		if err == nil || !strings.Contains(refusal, "content, line 2: vars has no di") {
			w.Errorf("got %v:\n%s", err, refusal)
		}
	})
}

func TestWhatOnlyApplyRevealsIsStillReported(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.configure(`
resource "terraform_data" "later" { input = "runcmds: [a]" }
data "inlay_userdata" "typo" { content = terraform_data.later.output }
ephemeral "inlay_userdata" "typo" { layers = [terraform_data.later.output] }
data "inlay_userdata" "large" {
  script    = [terraform_data.later.output]
  max_bytes = 10
}`)
		w.run("plan", "-out=plan")
		output, err := w.try("apply", "-json", "plan")
		for _, want := range []string{"content.runcmds: cloud-init ignores", "layers[0].runcmds: cloud-init ignores", "and the limit is 10"} {
			if err == nil || strings.Count(output, want) != 1 {
				w.Errorf("want a failure that says %q once, got %v:\n%s", want, err, output)
			}
		}
	})
}
