"""What differs under Mitogen, which keeps a Python running on the target as the user of the task."""

from __future__ import annotations

import importlib
from typing import Any


def drives(connection: object) -> bool:
    """Report a connection of Mitogen's. Under its strategies a host may still have one of Ansible's own."""
    return any(base.__module__ == "ansible_mitogen.connection" for base in type(connection).__mro__)


def run(connection: Any, command: str, data: bytes) -> dict[str, Any]:
    """Run a shell command. The connection's own way takes the user's login shell, which may be nologin."""
    target = importlib.import_module("ansible_mitogen.target")
    # Mitogen sends only the built-in types, and not Ansible's kinds of string.
    plain = importlib.import_module("mitogen.utils").cast
    arguments = plain({"args": ["/bin/sh", "-c", command], "in_data": data, "chdir": connection.get_default_cwd()})
    status, stdout, stderr = connection.get_chain().call(target.exec_args, **arguments)
    return {"rc": status, "stdout": stdout.decode(errors="replace"), "stderr": stderr.decode(errors="replace")}
