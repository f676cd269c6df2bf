"""The lookup inlay.config.template."""

from __future__ import annotations

import os
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.lookup import LookupBase

from ..plugin_utils import binaries
from ..plugin_utils.arguments import accept, pop_flag
from ..plugin_utils.autoescape import Autoescaper
from ..plugin_utils.rendering import SYNTAX, Source, Template, pop_syntax, with_templates
from ..plugin_utils.versions import as_result

DOCUMENTATION = """
name: template
short_description: Render a template with each value placed as data
description:
  - Renders a template as M(inlay.config.template) does with C(autoescape), and returns the text.
  - Without C(config_type), the template's name decides the format, after dropping C(.j2).
  - A list, a map or a multi-line string needs no C(to_yaml), C(indent) or loop.
author: The Inlay authors
extends_documentation_fragment:
  - inlay.config.options.format
  - inlay.config.options.jinja
  - inlay.config.options.braces
options:
  _terms:
    description: The templates, found as C(ansible.builtin.template) finds them.
    type: list
    elements: str
    required: true
  autoescape:
    description: Whether each expression's value is placed as data. If false, it is printed as plain Jinja would.
    type: bool
    default: true
  ini_multilines:
    description: Whether an INI value may have several lines, written as indented lines.
    type: bool
    default: false
  template_vars:
    description: More variables for the template.
    type: dict
"""

EXAMPLES = """
- name: Install a chart with values from a template
  kubernetes.core.helm:
    name: monitoring
    chart_ref: charts/monitoring
    release_namespace: monitoring
    values: "{{ lookup('inlay.config.template', 'values.yaml.j2') | from_yaml }}"
"""

RETURN = """
_raw:
  description: The text of each template.
  type: list
  elements: str
"""

ARGUMENTS = ("config_type", "autoescape", "ini_multilines", "schema", *SYNTAX)


class LookupModule(LookupBase):
    def run(self, terms: list[str], variables: Any = None, **options: Any) -> list[Any]:
        # These go to Jinja as they are, so they need not be data, nor defined until they are used.
        extra = options.pop("template_vars", None) or {}
        if not isinstance(extra, dict):
            raise AnsibleError("template_vars must be a map")
        request = accept(options, (*ARGUMENTS, "template_vars"))
        autoescape = pop_flag(request, "autoescape", default=True)
        syntax = pop_syntax(request)
        variables = {**(variables or {}), **extra}
        texts = []
        for name in terms:
            template = self._find(name, variables, syntax)
            request["_inlay_source"] = template.source.path
            if autoescape:
                escaper = Autoescaper(template)
                reply = escaper.explain(binaries.run_here({**request, **escaper.render()}))
            else:
                reply = binaries.run_here({**request, "content": template.render(), "_inlay_any_text": True})
            texts.append(as_result(binaries.succeeded(reply)["content"]))
        return texts

    def _find(self, name: str, variables: dict[str, Any], syntax: dict[str, Any]) -> Template:
        path = self.find_file_in_search_path(variables, "templates", name, ignore_missing=True)
        if not path:
            raise AnsibleError(f"the template {name} was not found in the search path")
        search_path = [os.path.dirname(path), *with_templates(variables.get("ansible_search_path", []))]
        return Template(self._templar, Source.read(self._loader, name, path), variables, search_path, syntax)
