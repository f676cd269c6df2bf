"""The filter inlay.config.userdata."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleError

from ..plugin_utils import binaries
from ..plugin_utils.arguments import key_warnings
from ..plugin_utils.data import plain
from ..plugin_utils.versions import as_result

DOCUMENTATION = """
name: userdata
short_description: Build and check cloud-init userdata
description:
  - Gives the same bytes, errors and warnings as C(inlay_userdata) in Terraform. See C(docs/userdata.md).
  - The arguments are the keys of the input. Those that are given to the filter by name replace them.
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.braces
options:
  _input:
    description: A map of the other arguments.
    type: dict
    required: true
  content:
    description:
      - The cloud-config document, as text with or without its header, or as a map.
      - MIME multipart is taken apart.
    type: raw
  vars:
    description: Values for the placeholders in C(content). Each is placed as data.
    type: dict
  layers:
    description: Overrides that are merged in order, as data or as YAML text. Lists add up.
    type: list
    elements: raw
  config_overrides:
    description: Data to merge after C(layers).
    type: raw
  yml_multilines:
    description: True keeps a multi-line string whole. False splits it into a list of lines.
    type: bool
    default: true
  ignore_nulls:
    description: Whether to skip the null values in the overrides' maps.
    type: bool
    default: false
  files:
    description:
      - Maps each path to C(content) or C(content_base64), with C(permissions), C(owner), C(append) and C(defer).
      - An entry with C(config_type) is built from the arguments of the filter C(inlay.config.merge).
    type: dict
  edits:
    description:
      - Maps each path to the arguments of M(inlay.config.edit), such as C(config_overrides) and C(validate).
      - They change the image's own files at boot, as one batch after C(packages) and before C(script).
    type: dict
  inlay_binary:
    description:
      - Maps an architecture, such as C(amd64), to the C(url) and C(sha256) of the bare binary.
      - The machine installs it for C(edits) and C(script). Without one, the image needs its own.
    type: dict
  script:
    description: Fragments that are joined in order into one boot script.
    type: list
    elements: str
  script_env:
    description: Variables to export at the top of C(script), quoted so that the shell interprets nothing in them.
    type: dict
  parts:
    description: More parts, each with C(content), and optionally C(content_type), C(filename) and C(merge_type).
    type: list
    elements: dict
  boundary:
    description: The MIME boundary. Setting it asks for MIME even where there is only one piece.
    type: str
  schema:
    description: A JSON Schema for the cloud-config document, in place of Inlay's own table of its keys.
    type: raw
  strict:
    description: Whether each warning is an error.
    type: bool
    default: false
  gzip:
    description: Whether to compress what C(base64) holds.
    type: bool
    default: false
  cloud:
    description: The cloud whose size limit must not be exceeded, such as C(aws).
    type: str
  max_bytes:
    description: A limit on C(size).
    type: int
"""

EXAMPLES = """
- name: Create a web server
  amazon.aws.ec2_instance:
    name: web
    image_id: "{{ web_image }}"
    user_data: "{{ (web_boot | inlay.config.userdata(cloud='aws')).rendered }}"
  vars:
    web_boot:
      config_overrides:
        packages: [nginx]
      script:
        - systemctl enable --now nginx
"""

RETURN = """
_value:
  description: The userdata.
  type: dict
  contains:
    rendered:
      description: The result as text, never compressed.
      type: str
    base64:
      description: The result in base64, compressed first if C(gzip) is set.
      type: str
    size:
      description: The number of bytes that C(base64) decodes to.
      type: int
    sha256:
      description: The SHA-256 of those bytes.
      type: str
    warnings:
      description: Likely mistakes, which are shown too.
      type: list
      elements: str
"""


def userdata(arguments: Any, **more: Any) -> Any:
    arguments = plain(arguments, "the input of inlay.config.userdata")
    if not isinstance(arguments, Mapping):
        raise AnsibleError("inlay.config.userdata takes a map of arguments: give a cloud-config text as its content")
    arguments = {**arguments, **plain(more, "an argument of inlay.config.userdata")}
    edits = arguments.get("edits")
    for overrides in [arguments, *(edits.values() if isinstance(edits, Mapping) else ())]:
        if isinstance(overrides, Mapping):
            binaries.show_warnings(key_warnings(overrides))
    reply = binaries.succeeded(binaries.run_here({"userdata": arguments}))
    del reply["changed"]
    return as_result(reply)


class FilterModule:
    def filters(self) -> dict[str, Any]:
        return {"userdata": userdata}
