# The two state files beside this one were written by the first release, 7d53d42.
# Never write them again: every later release must open them.

data "inlay_config" "service" {
  config_type      = "yaml"
  content          = "name: {{ name }} # kept\nworkers: 2\n"
  vars             = { name = "billing" }
  layers           = ["mode: 0640", { plugins = ["auth"] }]
  config_overrides = { workers = 8 }
}

data "inlay_userdata" "web" {
  cloud            = "aws"
  gzip             = true
  content          = "packages: [git]\n"
  config_overrides = { packages = ["nginx"] }
  files            = { "/etc/motd" = { content = "Héllo\n", permissions = "0644" } }
  script           = ["echo \"$NAME\""]
  script_env       = { NAME = "web" }
  parts            = [{ content = "#!/bin/sh\ntrue\n", filename = "last.sh" }]
}

# A change in any of these bytes would replace the machine.
resource "terraform_data" "machine" {
  triggers_replace = [
    data.inlay_config.service.rendered,
    data.inlay_config.service.sha256,
    data.inlay_userdata.web.base64,
    data.inlay_userdata.web.size,
    provider::inlay::userdata({ config_overrides = { runcmd = ["no", "80,443"] } }).rendered,
  ]
}
