"""The action behind inlay.config.read."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleError

from ..plugin_utils.action import InlayAction


class ActionModule(InlayAction):
    ARGUMENTS = ("path", "config_type", "schema")

    def perform(self, arguments: dict[str, Any]) -> dict[str, Any]:
        path = arguments.pop("path", "")
        if path == "":
            raise AnsibleError("path is required")
        reply = self.send({**arguments, "src": path, "_inlay_inspect": True})
        reply.pop("changes", None)
        return reply
