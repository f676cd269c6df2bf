"""The action behind inlay.config.config_template: inlay.config.template with OpenStack's defaults."""

from __future__ import annotations

import dataclasses
import os
from typing import Any

from ..plugin_utils.action import Job
from ..plugin_utils.data import mark_sets
from ..plugin_utils.rendering import Source
from . import template


class ActionModule(template.ActionModule):
    ARGUMENTS = (*template.SHARED, "local_follow", "checksum")
    RENDERS_REMOTE_SRC = True

    def prepare(self, arguments: dict[str, Any]) -> Job:
        arguments.pop("local_follow", None)
        if arguments.pop("checksum", None):
            self.warnings.append("checksum is ignored, since Inlay keeps the layout that config_template rewrote")
        # Roles leave either of the two empty, or both to build the file from the overrides.
        for name in ("src", "content"):
            if arguments.get(name) == "":
                del arguments[name]
        if "src" not in arguments:
            arguments.setdefault("content", "")
        if "config_overrides" in arguments:
            arguments["config_overrides"] = mark_sets(arguments["config_overrides"])
        return super().prepare({**arguments, "compat": True})

    def find(self, name: str) -> Source:
        source = super().find(name)
        return dataclasses.replace(source, name=source.path)

    def search_path(self, source: Source) -> list[str]:
        role = [self.variables["role_path"]] if "role_path" in self.variables else []
        return [self._loader.get_basedir(), os.path.dirname(source.path), *role, *super().search_path(source)]
