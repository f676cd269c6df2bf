"""The documentation of inlay.config.read. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: read
short_description: Read the data of a config file on the target
description:
  - Returns a file's data, as the program that owns it reads it. It changes nothing, and runs in check mode too.
  - Text from the file is never run as a template. Set C(no_log) if the file holds secrets.
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.glob
  - inlay.config.options.format
  - inlay.config.options.target
options:
  path:
    description: The file. Either this or C(glob) is required.
    type: path
  effective:
    description:
      - Whether to give the data of all the files that the program reads with this one, such as its drop-ins.
      - C(schema) then judges that data. The program's built-in defaults are no part of it.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Read the settings that sshd uses
  inlay.config.read:
    path: /etc/ssh/sshd_config
    effective: true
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
sources:
  description: Each line that counts, with the C(path) of its key in C(data), its C(file) and its C(line).
  returned: with C(effective)
  type: list
  elements: dict
files:
  description: For each file that was found, in order, its C(path) and these same values.
  returned: with C(glob), in place of the other values
  type: list
  elements: dict
"""
