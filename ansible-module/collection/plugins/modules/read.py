"""The documentation of inlay.config.read. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: read
short_description: Read the data of a config file on the target
description:
  - Returns a file's data, as the program that owns it reads it. It changes nothing, and runs in check mode too.
  - Text from the file is never run as a template. Set C(no_log) if the file holds secrets.
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.format
  - inlay.config.options.target
options:
  path:
    description: The file.
    type: path
    required: true
"""

EXAMPLES = r"""
- name: Read sshd's settings
  inlay.config.read:
    path: /etc/ssh/sshd_config
  register: sshd

- name: Check that root cannot log in
  ansible.builtin.assert:
    that: sshd.data.PermitRootLogin == "no"
"""

RETURN = r"""
exists:
  description: Whether the file is there.
  returned: success
  type: bool
data:
  description: The file's data, or that of its first YAML document. It is an empty map if the file is missing.
  returned: success
  type: raw
documents:
  description: The data of each document.
  returned: when a YAML file has several
  type: list
  elements: raw
"""
