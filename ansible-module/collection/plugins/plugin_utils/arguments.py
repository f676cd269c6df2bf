"""The arguments that the plugins take. The binary checks the values of those that it is given."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ansible.errors import AnsibleError
from ansible.module_utils.parsing.convert_bool import boolean

from .data import plain
from .versions import is_omit, may_be_template

MERGE = (
    "config_type",
    "config_overrides",
    "layers",
    "yml_multilines",
    "split_commas",
    "ignore_nulls",
    "ignore_none_type",
    "ini_multilines",
    "default_section",
    "schema",
)
FILE = (
    "mode",
    "owner",
    "group",
    "seuser",
    "serole",
    "setype",
    "selevel",
    "attributes",
    "attr",
    "backup",
    "validate",
    "follow",
    "directory_mode",
    "unsafe_writes",
)
# These bear on the files around the one that is written.
FAMILY = ("conflicts", "root")
PLACEHOLDERS = ("vars", "variable_start_string", "variable_end_string")


def accept(given: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Return the arguments that are set, as plain data."""
    for name in given:
        if name not in known:
            meant = "path" if name == "dest" and "path" in known else name  # ini_file takes both
            nearest = difflib.get_close_matches(meant, known, n=1)
            remedy = f"did you mean {nearest[0]}?" if nearest else f"the arguments are {', '.join(sorted(known))}"
            raise AnsibleError(f"unknown argument {name}; {remedy}")
    arguments = {name: plain(value, name) for name, value in given.items() if value is not None and not is_omit(value)}
    if "attr" in arguments:
        arguments.setdefault("attributes", arguments.pop("attr"))
    return arguments


def require_files(arguments: Mapping[str, Any]) -> None:
    if "path" not in arguments and "glob" not in arguments:
        raise AnsibleError("path is required, or glob for several files")
    if "path" in arguments and "glob" in arguments:
        raise AnsibleError("path and glob exclude each other: give one of them")


def key_warnings(arguments: Mapping[str, Any]) -> list[str]:
    """Warn of the overrides' keys that were meant as templates."""
    return [
        f"{name} has the key {key}, which is written as it stands, since Ansible does not template keys. "
        'Build the map in one expression, as in "{{ {name: 1} }}", or mark the key !unsafe if the braces are meant'
        for name in ("layers", "config_overrides")
        for key in _keys(arguments.get(name))
        if re.search(r"\{\{.*\}\}", key[:1000]) and may_be_template(key)
    ]


def _keys(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        yield from data
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from _keys(item)


def pop_flag(arguments: dict[str, Any], name: str, *, default: bool) -> bool:
    value = arguments.pop(name, "")
    try:
        return default if value in ("", None) else bool(boolean(value))
    except TypeError:
        raise AnsibleError(f"{name} must be true or false") from None


def pop_text(arguments: dict[str, Any], name: str, default: str = "") -> str:
    value = arguments.pop(name, "")
    if isinstance(value, (bool, list, dict)):
        raise AnsibleError(f"{name} must be a string")
    return str(value) or default
