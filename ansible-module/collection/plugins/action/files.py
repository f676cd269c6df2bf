"""The action behind inlay.config.files."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleError

from ..plugin_utils.action import Job
from ..plugin_utils.arguments import accept, key_warnings
from . import edit, template

TEMPLATE, EDIT = template.ActionModule.ARGUMENTS, edit.ActionModule.ARGUMENTS

# The defaults that an item's own argument excludes, besides those that its kind does not take.
EXCLUDES = {
    "src": ("content",),
    "content": ("src", "remote_src", "autoescape"),
    "path": ("list_extend", "glob"),
    "glob": ("list_extend", "path", "create"),
    "create": ("skip_missing",),
    "skip_missing": ("create",),
}


class ActionModule(template.ActionModule):
    ARGUMENTS = ("files", *dict.fromkeys((*TEMPLATE, *EDIT)))

    def perform(self, arguments: dict[str, Any]) -> dict[str, Any]:
        items = arguments.pop("files", None)
        if not isinstance(items, list):
            raise AnsibleError("files must be a list, in which each item has the arguments of template or of edit")
        jobs = []
        for number, item in enumerate(items):
            try:
                jobs.append(self._prepare_item(item, arguments))
            except AnsibleError as error:
                if type(error) is not AnsibleError:
                    raise
                raise AnsibleError(f"files[{number}]: {error}") from None

        reply = self.send({"files": [job.request for job in jobs]})
        if reply.get("failed"):
            for job in jobs:
                reply = job.finish(reply)
            return reply
        files = [job.finish(own) for job, own in zip(jobs, reply["files"])]
        # Ansible shows only the task's own diff.
        diff = [entry for own in files for entry in own.get("diff", [])]
        return {**reply, "files": files, **({"diff": diff} if diff else {})}

    def _prepare_item(self, item: Any, defaults: dict[str, Any]) -> Job:
        if not isinstance(item, dict):
            raise AnsibleError("an item must be a map, with dest or path")
        edits = _names_files_to_edit(item) or (_names_files_to_edit(defaults) and item.get("dest") is None)
        known = EDIT if edits else TEMPLATE
        dropped = {excluded for name in item if item[name] not in (None, False) for excluded in EXCLUDES.get(name, ())}
        inherited = {name: value for name, value in defaults.items() if name in known and name not in dropped}
        own = {"attributes" if name == "attr" else name: value for name, value in item.items()}
        arguments = accept({name: value for name, value in {**inherited, **own}.items() if value is not None}, known)
        self.warnings += key_warnings(arguments)
        return edit.prepare(self, arguments) if edits else self.prepare(arguments)


def _names_files_to_edit(arguments: dict[str, Any]) -> bool:
    return arguments.get("path") is not None or arguments.get("glob") is not None
