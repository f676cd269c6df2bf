"""Limits what a target can say. Ansible obeys some keys of a result, such as add_host and ansible_facts."""

from __future__ import annotations

import re
from typing import Any

from ansible.errors import AnsibleError

IF_DAMAGED = (
    "If its cached binary is damaged, remove the directory inlay-UID from /var/cache, /var/tmp or inlay_cache_dir"
)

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
# A document has at most 200 levels, and a reply puts a few around them.
_MAX_DEPTH = 210
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def malformed(problem: str) -> AnsibleError:
    return AnsibleError(
        f"the reply of Inlay on the target is malformed, since {problem}. Files may have changed. {IF_DAMAGED}"
    )


def documented(reply: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    """Return the keys of a reply that the binary could have given. It must be a whole answer to the request."""
    result: dict[str, Any] = _pruned(reply, _REPLY, "the reply")
    _check_portable(result)
    if result.get("failed"):
        result.setdefault("msg", "Inlay failed on the target, and gave no reason")
    else:
        _check_answers(result, request)
    for stream in ("stdout", "stderr"):
        if stream in result:
            result[f"{stream}_lines"] = result[stream].splitlines()
    return result


def _pruned(value: Any, shape: Any, name: str) -> Any:
    if not isinstance(value, type(shape) if isinstance(shape, (dict, list)) else shape):
        raise malformed(f"{name} has the wrong type")
    if isinstance(shape, dict):
        # Null stands for a key that is left out, except as a file's data.
        keys = [key for key in value if key in shape and (value[key] is not None or key == "data")]
        return {key: _pruned(value[key], shape[key], key) for key in keys}
    if isinstance(shape, list):
        return [_pruned(item, shape[0], f"an item of {name}") for item in value]
    return value


def _check_portable(result: dict[str, Any]) -> None:
    """Refuse what would end the whole run, once Ansible's main process came to receive or print it."""
    level: list[Any] = [result]
    for _ in range(_MAX_DEPTH):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                below += [*value, *value.values()]
            elif isinstance(value, list):
                below += value
            elif isinstance(value, str) and _SURROGATE.search(value):
                raise malformed("it holds text that is not Unicode")
        level = below
    if level:
        raise malformed("it is nested too deeply")


def _check_answers(reply: dict[str, Any], request: dict[str, Any]) -> None:
    if "files" in request or "glob" in request:
        needed = ["changed", "files"]
    elif request.get("_inlay_fetch"):
        needed = ["content", "src", "owner", "mode"]
    elif request.get("_inlay_inspect"):
        needed = ["changed", "exists", "data"]
    else:
        needed = ["changed", "changes", "dest"]
    for key in needed:
        if key not in reply:
            raise malformed(f"it lacks {key}")

    if "glob" in request:
        for file in reply["files"]:
            _check_answers(file, {"_inlay_inspect": request.get("_inlay_inspect")})
    elif "files" in request:
        if len(reply["files"]) != len(request["files"]):
            raise malformed(f"it answers {len(reply['files'])} of the {len(request['files'])} items of files")
        for file, item in zip(reply["files"], request["files"]):
            _check_answers(file, item)
