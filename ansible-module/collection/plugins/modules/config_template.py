"""The documentation of inlay.config.config_template. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: config_template
short_description: A drop-in for OpenStack's config_template
description:
  - Takes the arguments of C(openstack.config_template.config_template) 3.0.0 and gives the same data.
  - Unlike it, keeps the template's comments, order and spelling, and shows a true text diff.
  - This is M(inlay.config.template) with C(compat) on, so strings that hold commas or newlines are split into lists.
  - With neither C(src) nor C(content), the file is built from the overrides.
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.template
  - inlay.config.options.format
  - inlay.config.options.merge
  - inlay.config.options.document
  - inlay.config.options.jinja
  - inlay.config.options.braces
  - inlay.config.options.file
  - inlay.config.options.target
options:
  render_template:
    description: Whether Jinja runs on C(src), also with C(remote_src).
    default: true
  follow:
    default: true
  local_follow:
    description: Accepted as in config_template, and has no effect.
    type: bool
  checksum:
    description: Accepted as in config_template, and ignored with a warning.
    type: str
"""

EXAMPLES = r"""
- name: Write nova.conf, and restart nothing if only its layout would change
  inlay.config.config_template:
    src: nova.conf.j2
    dest: /etc/nova/nova.conf
    mode: "0640"
    config_type: ini
    config_overrides: "{{ nova_conf_overrides }}"
    compare: data
"""

# tools/pack adds the RETURN of template.py.
