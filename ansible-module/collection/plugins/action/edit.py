"""The action behind inlay.config.edit."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.action import FileAction, Job
from ..plugin_utils.arguments import FAMILY, FILE, MERGE, require_files
from ..plugin_utils.rendering import pop_syntax


class ActionModule(FileAction):
    # list_extend is let through so that the binary can say what to use instead.
    ARGUMENTS = (
        *("path", "glob", "create", "skip_missing", "layer_files", "compat", "list_extend"),
        *(*MERGE, *FILE, *FAMILY),
    )

    def prepare(self, arguments: dict[str, Any]) -> Job:
        return prepare(self, arguments)


def prepare(action: FileAction, arguments: dict[str, Any]) -> Job:
    require_files(arguments)
    action.add_layer_files(arguments, pop_syntax({}), arguments.get("path", ""))
    return Job(arguments)
