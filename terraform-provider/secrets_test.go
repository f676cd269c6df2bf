package main

import (
	"archive/zip"
	"encoding/base64"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

const secret = "hunter2"

// showsNoSecret looks for the secret as text, and in base64 at each alignment.
func (w *workspace) showsNoSecret(text string) {
	w.Helper()
	forms := []string{secret}
	for skip := range 3 {
		tail := secret[skip:]
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(tail[:len(tail)/3*3])))
	}
	for _, form := range forms {
		if strings.Contains(text, form) {
			w.Errorf("the secret shows as %q in:\n%s", form, text)
		}
	}
}

func TestPlansShowNoSecret(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.configure(`
variable "password" { sensitive = true }
resource "terraform_data" "first" {}

data "inlay_config" "now" {
  config_type      = "yaml"
  config_overrides = { a = { password = var.password } }
}
data "inlay_userdata" "now" {
  script     = ["true"]
  script_env = { PASSWORD = var.password }
}
# A read that waits has its arguments printed in the plan.
data "inlay_userdata" "later" {
  files = { "/a" = { content = var.password }, "/b" = { content = terraform_data.first.id } }
  parts = [{ content = "#!/bin/sh\n: ${var.password}" }]
}
data "inlay_userdata" "edits" {
  strict       = true
  inlay_binary = { amd64 = { url = "https://example.com/inlay?${var.password}", sha256 = sha256(terraform_data.first.id) } }
  edits = {
    "/etc/ssh/sshd_config" = { config_overrides = { Banner = var.password, AllowUsers = { "$append" = [terraform_data.first.id] } } }
  }
}
locals {
  results = [
    data.inlay_config.now.rendered,
    data.inlay_userdata.now.rendered,
    data.inlay_userdata.now.base64,
    data.inlay_userdata.later.rendered,
    data.inlay_userdata.edits.rendered,
    provider::inlay::config({ config_type = "toml", layers = [{ a = [var.password] }] }).rendered,
    provider::inlay::userdata({ content = "password: {{ p }}", vars = { p = var.password } }).base64,
    provider::inlay::userdata({ script = [terraform_data.first.id], script_env = { P = var.password } }).rendered,
  ]
}
resource "terraform_data" "machine" {
  count            = length(local.results)
  triggers_replace = local.results[count.index]
}
resource "terraform_data" "public" {
  triggers_replace = provider::inlay::userdata({ config_overrides = { hostname = "readable" } }).rendered
}
output "all" {
  value     = join("", local.results)
  sensitive = true
}`)
		w.setVariable("password", secret)
		plan := w.run("plan", "-out=plan")
		if !strings.Contains(plan, "hostname: readable") {
			w.Errorf("a function's result with no secret is hidden:\n%s", plan)
		}
		w.showsNoSecret(plan + w.run("apply", "plan"))
		w.equal("secrets in the results", strings.Count(w.output("all"), secret), 8)

		w.setVariable("password", secret+secret) // the plan now has old values to show
		w.showsNoSecret(w.run("plan"))
	})
}

func TestEphemeralResultsAreNotStored(t *testing.T) {
	underBothTools(t, func(w *workspace) {
		w.configure(`
variable "password" { ephemeral = true }
resource "terraform_data" "first" {}

ephemeral "inlay_config" "client" {
  config_type      = "ini"
  config_overrides = { client = { password = var.password } }
}
ephemeral "inlay_userdata" "node" {
  script     = [": ${terraform_data.first.id}"]
  script_env = { PASSWORD = var.password }
}
resource "terraform_data" "consumer" {
  provisioner "local-exec" {
    command = "printf %s \"$RESULTS\" >results"
    environment = {
      RESULTS = join("", [
        ephemeral.inlay_config.client.rendered,
        ephemeral.inlay_userdata.node.rendered,
        provider::inlay::userdata({ config_overrides = { password = var.password } }).rendered,
      ])
    }
  }
}`)
		w.setVariable("password", secret)
		w.showsNoSecret(w.run("plan", "-out=plan") + w.run("apply", "plan"))
		w.equal("secrets in the results", strings.Count(readFile(w.T, w.dir, "results"), secret), 3)
		w.showsNoSecret(readFile(w.T, w.dir, "terraform.tfstate"))

		plan, err := zip.OpenReader(filepath.Join(w.dir, "plan"))
		if err != nil {
			w.Fatal(err)
		}
		defer plan.Close()
		for _, file := range plan.File {
			text, err := fs.ReadFile(plan, file.Name)
			if err != nil {
				w.Fatal(err)
			}
			w.showsNoSecret(string(text))
		}
	})
}
