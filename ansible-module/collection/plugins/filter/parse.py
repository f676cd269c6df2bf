"""The filter inlay.config.parse."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleError

from ..plugin_utils import binaries
from ..plugin_utils.arguments import accept, pop_flag
from ..plugin_utils.versions import as_result

DOCUMENTATION = """
name: parse
short_description: Read the data in the text of a config file
description:
  - Returns a document's data, as the program that owns such a file reads it. No text in it is run as a template.
  - C(config_type) is required.
author: The Inlay authors
positional: config_type
extends_documentation_fragment:
  - inlay.config.options.format
options:
  _input:
    description: The text.
    type: str
    required: true
  documents:
    description: Whether to return a list with the data of each YAML document, in place of the first one's.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Take the port from a file on the controller
  ansible.builtin.set_fact:
    port: "{{ (lookup('ansible.builtin.file', 'app.toml') | inlay.config.parse('toml')).server.port }}"
"""

RETURN = """
_value:
  description: The data.
  type: raw
"""

ARGUMENTS = ("content", "config_type", "schema", "documents")


def parse(text: Any, config_type: Any = None, **options: Any) -> Any:
    request = accept({**options, "content": text, "config_type": config_type}, ARGUMENTS)
    if not isinstance(request.get("content"), str):
        raise AnsibleError("inlay.config.parse takes text; if a variable has become data already, use it as it is")
    documents = pop_flag(request, "documents", default=False)
    reply = binaries.succeeded(binaries.run_here({**request, "_inlay_inspect": True}))
    return as_result(reply.get("documents", [reply["data"]]) if documents else reply["data"])


class FilterModule:
    def filters(self) -> dict[str, Any]:
        return {"parse": parse}
