"""Limits what a target can say. Ansible obeys some keys of a result, such as add_host and ansible_facts."""

from __future__ import annotations

from typing import Any

# Each key of a reply, with its type. A list holds the shape of its items, and a map those of its keys.
_DIFF = {
    **dict.fromkeys(("before", "after"), (str, dict)),
    **dict.fromkeys(("before_header", "after_header"), str),
    **dict.fromkeys(("dst_larger", "src_larger", "dst_binary", "src_binary"), int),
}
_FILE = {
    **dict.fromkeys(("changed", "skipped"), bool),
    **dict.fromkeys(("dest", "path", "src", "checksum", "md5sum", "backup_file"), str),
    **dict.fromkeys(("state", "mode", "owner", "group", "secontext"), str),
    **dict.fromkeys(("size", "uid", "gid"), int),
    "changes": [{"path": [(str, int)], "action": str, "layer": int}],
    "diff": [_DIFF],
    **{key: [str] for key in ("warnings", "other_files", "other_backups")},
    "exists": bool,
    "data": object,
    "documents": list,
    "sources": [{"path": [(str, int)], "file": str, "line": int}],
}
_REPLY = {
    **_FILE,
    # An item of a batch has files of its own if it is a glob.
    "files": [{**_FILE, "files": [_FILE]}],
    "content": str,
    "mtime": int,
    "failed": bool,
    "msg": str,
    "exit_status": int,
    "stdout": str,
    "stderr": str,
    "rc": int,
    "module_stdout": str,
    "module_stderr": str,
}


def documented(reply: dict[str, Any]) -> dict[str, Any]:
    """Return the part of a reply that the binary could have given."""
    result: dict[str, Any] = _pruned(reply, _REPLY)
    for stream in ("stdout", "stderr"):
        if stream in result:
            result[f"{stream}_lines"] = result[stream].splitlines()
    return result


def _fits(value: Any, shape: Any) -> bool:
    return isinstance(value, type(shape) if isinstance(shape, (dict, list)) else shape)


def _pruned(value: Any, shape: Any) -> Any:
    if isinstance(shape, dict):
        return {
            key: _pruned(item, shape[key]) for key, item in value.items() if key in shape and _fits(item, shape[key])
        }
    if isinstance(shape, list):
        return [_pruned(item, shape[0]) for item in value if _fits(item, shape[0])]
    return value
