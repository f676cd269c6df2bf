"""The bases of the action plugins."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from ansible.errors import AnsibleError, AnsibleFileNotFound

from . import binaries
from .arguments import accept, key_warnings
from .autoescape import Autoescaper
from .rendering import Source, Template, with_templates
from .transport import Transport
from .versions import as_result


class InlayAction(Transport):
    ARGUMENTS: tuple[str, ...] = ()

    _supports_check_mode = True
    _supports_async = False

    def perform(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Do the task, and return its result."""
        raise NotImplementedError

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> Any:
        super().run(tmp, task_vars)
        self.variables = task_vars or {}
        self.warnings = []
        try:
            result = self.perform(accept(self._task.args, self.ARGUMENTS))
        except AnsibleError as error:
            if type(error) is not AnsibleError:
                raise  # such as an unreachable host, which Ansible tells by the type
            result = {"failed": True, "msg": str(error)}
        if self.warnings:
            result["warnings"] = list(dict.fromkeys(self.warnings + result.get("warnings", [])))
        return as_result(result)


@dataclass
class Job:
    """The request for one file, and what only the controller knows about its reply."""

    request: dict[str, Any]
    escaper: Autoescaper | None = None
    # Those of a merge that ran on the controller.
    changes: list[Any] | None = None

    def finish(self, reply: dict[str, Any]) -> dict[str, Any]:
        if self.escaper:
            reply = self.escaper.explain(reply)
        return reply if self.changes is None or reply.get("failed") else {**reply, "changes": self.changes}


class FileAction(InlayAction):
    """An action that writes a file, and may render templates for it."""

    def prepare(self, arguments: dict[str, Any]) -> Job:
        """Do the controller's part for one file."""
        raise NotImplementedError

    def perform(self, arguments: dict[str, Any]) -> dict[str, Any]:
        self.warnings += key_warnings(arguments)
        job = self.prepare(arguments)
        return job.finish(self.send(job.request))

    def find(self, name: str) -> Source:
        """Read a template on the controller."""
        try:
            path = self._find_needle("templates", name)
        except AnsibleFileNotFound as error:
            raise AnsibleError(str(error)) from None
        return Source.read(self._loader, name, os.path.abspath(path))

    def search_path(self, source: Source) -> list[str]:
        """Return where includes are looked for."""
        directories = [*self.variables.get("ansible_search_path", []), self._loader.get_basedir()]
        return with_templates([*directories, os.path.dirname(source.path)])

    def template(self, source: Source, syntax: dict[str, Any], dest: str) -> Template:
        return Template(self._templar, source, self.variables, self.search_path(source), syntax, dest)

    def add_layer_files(
        self, request: dict[str, Any], syntax: dict[str, Any], dest: str, *, autoescape: bool = False
    ) -> None:
        """Turn the request's layer_files into its first layers. One that is absent keeps its place, as null."""
        names = request.pop("layer_files", None) or []
        layers = request.get("layers") or []
        if not isinstance(names, list) or not all(name is None or isinstance(name, str) for name in names):
            raise AnsibleError("layer_files must be a list of the names of templates")
        if not names or not isinstance(layers, list):  # the binary refuses such layers
            return
        sources = [self._find_optional(name) for name in names]
        templates = [source and self.template(source, syntax, dest) for source in sources]
        rendered = [
            template and (_escaped(template, request) if autoescape else template.render()) for template in templates
        ]
        request["layers"] = [*rendered, *layers]
        request["_inlay_layer_files"] = [source and source.path for source in sources]

    def _find_optional(self, name: str | None) -> Source | None:
        if not name:
            return None
        try:
            return self.find(self._find_needle("templates", name))
        except AnsibleFileNotFound:
            return None


def _escaped(layer: Template, request: dict[str, Any]) -> str:
    """Return a layer's text with each value placed as data, in the format of the request."""
    escaper = Autoescaper(layer)
    shared = {name: request.get(name) for name in ("config_type", "compat", "ini_multilines")}
    names = {"_inlay_format_of": request["dest"], "_inlay_source": layer.source.path}
    return binaries.succeeded(escaper.explain(binaries.run_here({**shared, **names, **escaper.render()})))["content"]
