"""The documentation of inlay.config.template. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: template
short_description: Render a template, set values into it, and write the file
description:
  - Does what M(ansible.builtin.template) does, and merges overrides into the config file that it gives.
  - Comments, order, quoting and every other byte of the template stay as they are.
  - With nothing to merge, a file whose extension names no format is written as it is rendered.
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.template
  - inlay.config.options.format
  - inlay.config.options.merge
  - inlay.config.options.compat
  - inlay.config.options.document
  - inlay.config.options.jinja
  - inlay.config.options.braces
  - inlay.config.options.file
  - inlay.config.options.target
options:
  follow:
    default: false
"""

EXAMPLES = r"""
- name: Write a config file with the operator's overrides
  inlay.config.template:
    src: app.yaml.j2
    dest: /etc/app/app.yaml
    mode: "0640"
    config_overrides:
      server:
        port: 8443
      plugins:
        $append: [audit]

- name: Place a multi-line script and a list with no filters
  inlay.config.template:
    src: vm.yaml.j2
    dest: /srv/deploy/vm.yaml
    mode: "0644"
    autoescape: true

- name: Start from the file that the package ships
  inlay.config.template:
    src: /usr/share/app/config.toml
    remote_src: true
    dest: /etc/app/config.toml
    mode: preserve
    config_overrides:
      log:
        level: debug
"""

RETURN = r"""
changes:
  description: What the overrides did to the document. Each has C(path), C(action) and C(layer), and no value.
  returned: success
  type: list
  elements: dict
dest:
  description: The file, by its path inside C(root).
  returned: success
  type: str
checksum:
  description: The SHA-1 of the content. The other values of C(ansible.builtin.copy) are returned too.
  returned: success
  type: str
backup_file:
  description: The copy of the old content.
  returned: when a backup was made
  type: str
other_files:
  description: The other files that changed to resolve a conflict.
  returned: when there are any
  type: list
  elements: str
other_backups:
  description: The copies of their old content.
  returned: when backups of them were made
  type: list
  elements: str
files:
  description: For each file that was found, in order, these same values.
  returned: when M(inlay.config.edit) is given C(glob)
  type: list
  elements: dict
"""
