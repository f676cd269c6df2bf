"""The documentation of inlay.config.edit. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: edit
short_description: Set values in a config file where it is
description:
  - Merges overrides into a file on the target, and leaves every other byte alone. Jinja never runs on the file.
  - The file is locked meanwhile, so several hosts can edit it through C(delegate_to).
  - There is no C(list_extend), which would grow a list at every run. Use the directive C($append).
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.edit
  - inlay.config.options.glob
  - inlay.config.options.format
  - inlay.config.options.merge
  - inlay.config.options.compat
  - inlay.config.options.file
  - inlay.config.options.target
options:
  path:
    description: The file. Either this or C(glob) is required.
    type: path
  follow:
    default: true
"""

EXAMPLES = r"""
- name: Turn on live restore in Docker
  inlay.config.edit:
    path: /etc/docker/daemon.json
    create: true
    mode: "0644"
    config_overrides:
      live-restore: true

- name: Register each web server with Prometheus
  inlay.config.edit:
    path: /etc/prometheus/targets.yaml
    config_overrides:
      targets:
        $append: ["{{ inventory_hostname }}:9100"]
  delegate_to: monitor

- name: Turn off X11 forwarding
  inlay.config.edit:
    path: /etc/ssh/sshd_config
    validate: /usr/sbin/sshd -t -f %s
    config_overrides:
      X11Forwarding: false

- name: Turn off passwords, whatever the other drop-ins say
  inlay.config.edit:
    path: /etc/ssh/sshd_config.d/60-site.conf
    create: true
    conflicts: resolve
    config_overrides:
      PasswordAuthentication: false

- name: Check signatures in every repository
  inlay.config.edit:
    glob: /etc/yum.repos.d/*.repo
    config_type: ini
    config_overrides:
      $match: {}
      gpgcheck: 1

- name: Remove a setting
  inlay.config.edit:
    path: /etc/nova/nova.conf
    config_type: ini
    config_overrides:
      DEFAULT:
        debug:
          $delete: true
"""

# tools/pack adds the RETURN of template.py.
