"""Turns Ansible's values into JSON's, in the same way on every version."""

from __future__ import annotations

import datetime
import json
import math
from collections.abc import Iterable, Mapping
from typing import Any

from ansible.errors import AnsibleError
from jinja2 import Undefined

from .versions import is_omit, is_vaulted


class _Set(list[Any]):
    """The items of a set."""


def mark_sets(data: Any) -> Any:
    """Tell the core which lists in plain data were sets, since those mean something to compat."""
    if isinstance(data, dict):
        return {key: mark_sets(item) for key, item in data.items()}
    return {"!!set": data} if isinstance(data, _Set) else data


def plain(value: Any, name: str) -> Any:
    """Return value in JSON's types. Errors call it name."""
    try:
        return _plain(value, name)
    except RecursionError:
        raise AnsibleError(f"{name} nests deeper than the limit of 200 levels: flatten it") from None


def _plain(value: Any, name: str) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if is_vaulted(value):
        return str(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise AnsibleError(f"{name} holds infinity or NaN, which JSON cannot carry: give it in a layer of text")
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            raise AnsibleError(f"{name} holds bytes that are not UTF-8: encode them with b64encode") from None
    if isinstance(value, Mapping):
        return {_key(key, name): _plain(item, name) for key, item in value.items() if not is_omit(item)}
    if isinstance(value, Iterable):
        items = [_plain(item, name) for item in value if not is_omit(item)]
        # A set's order changes from run to run, and the file must not. A map's keys have their own.
        return _Set(sorted(items, key=json.dumps)) if isinstance(value, (set, frozenset)) else items
    raise AnsibleError(f"{name} holds a {type(value).__name__}, which is not data: convert it with the string filter")


def _key(key: Any, name: str) -> str:
    key = _plain(key, name)
    if isinstance(key, (list, dict)):
        raise AnsibleError(f"{name} has a key that is a list or a map: use a string")
    return key if isinstance(key, str) else json.dumps(key)
