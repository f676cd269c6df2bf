"""The filter inlay.config.merge."""

from __future__ import annotations

from typing import Any

from ..plugin_utils import binaries
from ..plugin_utils.arguments import MERGE, PLACEHOLDERS, accept, key_warnings
from ..plugin_utils.versions import as_result

DOCUMENTATION = """
name: merge
short_description: Set values into the text of a config file
description:
  - Merges overrides into a document on the controller, and returns the text. Every other byte stays as it is.
  - C(config_type) is required.
author: The Inlay authors
positional: config_overrides
extends_documentation_fragment:
  - inlay.config.options.format
  - inlay.config.options.merge
  - inlay.config.options.compat
  - inlay.config.options.document
  - inlay.config.options.braces
options:
  _input:
    description: The document, as text or as data to be written in the format.
    type: raw
    required: true
"""

EXAMPLES = """
- name: Put a tuned config file into a ConfigMap
  ansible.builtin.set_fact:
    config_map_data:
      app.toml: "{{ original | inlay.config.merge({'server': {'port': 8443}}, config_type='toml') }}"
  vars:
    original: "{{ lookup('ansible.builtin.file', 'app.toml', rstrip=false) }}"
"""

RETURN = """
_value:
  description: The merged document.
  type: str
"""

ARGUMENTS = ("content", "compat", "list_extend", *MERGE, *PLACEHOLDERS)


def merge(document: Any, config_overrides: Any = None, **options: Any) -> Any:
    request = accept({**options, "content": document, "config_overrides": config_overrides}, ARGUMENTS)
    binaries.show_warnings(key_warnings(request))
    return as_result(binaries.succeeded(binaries.run_here(request))["content"])


class FilterModule:
    def filters(self) -> dict[str, Any]:
        return {"merge": merge}
