# tools/pack reads this file too, so each value is JSON on one line. It also sets the version.
# inlay.config is not listed as a dependency, since ansible-galaxy would look for it on a server.
namespace: "openstack"
name: "config_template"
version: "0.0.0"
description: "Runs openstack.config_template.config_template tasks on Inlay; not made by OpenStack"
readme: "README.md"
authors: ["The Inlay authors"]
license: ["Apache-2.0"]
tags: ["system", "tools"]
repository: "https://github.com/inlay-config/inlay"
