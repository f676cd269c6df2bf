"""The action behind inlay.config.read."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleError

from ..plugin_utils.action import InlayAction
from ..plugin_utils.arguments import require_files


class ActionModule(InlayAction):
    ARGUMENTS = ("path", "glob", "root", "effective", "config_type", "schema")

    def perform(self, arguments: dict[str, Any]) -> dict[str, Any]:
        require_files(arguments)
        path = arguments.pop("path", None)
        if path == "":
            raise AnsibleError("path is empty: name a file")
        reply = self.send({**arguments, "src": path, "_inlay_inspect": True})
        for part in (reply, *reply.get("files", [])):
            part.pop("changes", None)
        return reply
