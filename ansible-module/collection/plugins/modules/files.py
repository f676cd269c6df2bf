"""The documentation of inlay.config.files. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: files
short_description: Write and edit several config files, all of them or none
description:
  - Does what M(inlay.config.template) and M(inlay.config.edit) do, for a list of files, in one SSH call.
  - Every file is rendered, staged and validated before any is replaced. After a failure none has changed.
  - Each argument beside C(files) is a default for the items that take it.
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.template
  - inlay.config.options.edit
  - inlay.config.options.glob
  - inlay.config.options.format
  - inlay.config.options.merge
  - inlay.config.options.compat
  - inlay.config.options.document
  - inlay.config.options.jinja
  - inlay.config.options.braces
  - inlay.config.options.file
  - inlay.config.options.target
options:
  files:
    description:
      - At most 1000 items. One with C(path) or C(glob) takes the arguments of M(inlay.config.edit).
      - One with C(dest) takes the arguments of M(inlay.config.template).
      - Items for one file apply in turn. Conflicts are judged by the final content of all the files.
    type: list
    elements: dict
    required: true
  dest:
    required: false
  path:
    description: The file to edit.
    type: path
  follow:
    description: Whether to write to the file that a symbolic link points to. By default only an edit does.
"""

EXAMPLES = r"""
- name: Configure the service
  inlay.config.files:
    mode: "0640"
    files:
      - src: app.yaml.j2
        dest: /etc/app/app.yaml
        validate: app check-config %s
      - path: /etc/default/app
        config_overrides:
          WORKERS: 8
  register: app_files

- name: Reload only if the first file changed
  ansible.builtin.service:
    name: app
    state: reloaded
  when: app_files.files[0].changed
"""

RETURN = r"""
files:
  description: For each item, in order, what M(inlay.config.template) or M(inlay.config.edit) would return.
  returned: success
  type: list
  elements: dict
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
"""
