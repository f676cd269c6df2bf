"""Prints the examples of cloud-init's modules, and copies with one key misspelt that its schema refuses."""

import copy
import importlib
import json
import pkgutil
from collections.abc import Iterator
from typing import Any

import yaml
from cloudinit import config
from cloudinit.config import schema


def examples() -> Iterator[Any]:
    for module in pkgutil.iter_modules(config.__path__):
        if module.name.startswith("cc_"):
            meta = importlib.import_module(f"cloudinit.config.{module.name}").meta
            # JSON cannot carry bytes.
            yield from (yaml.safe_load(example) for example in meta.get("examples", []) if "!!binary" not in example)


def keys(data: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield (*path, key)
            yield from keys(value, (*path, key))
    elif isinstance(data, list):
        for index, item in enumerate(data):
            yield from keys(item, (*path, index))


def misspell(example: Any, path: tuple[Any, ...]) -> Any:
    """Drops the middle letter of the key at the path."""
    changed = parent = copy.deepcopy(example)
    for step in path[:-1]:
        parent = parent[step]
    key, middle = path[-1], len(path[-1]) // 2
    parent[key[:middle] + key[middle + 1 :]] = parent.pop(key)
    return changed


def main() -> None:
    validator = schema.get_jsonschema_validator()[0](schema.get_schema())
    valid = [example for example in examples() if isinstance(example, dict) and validator.is_valid(example)]
    misspelt = {}
    for example in valid:
        for path in keys(example):
            if not isinstance(path[-1], str):
                continue
            changed = misspell(example, path)
            # This release's schema lets any key stand at the top.
            if len(path) == 1 or not validator.is_valid(changed):
                misspelt[tuple(step for step in path if isinstance(step, str))] = changed
    reply = {"Examples": valid, "Misspelt": list(misspelt.values())}
    print(json.dumps({name: [json.dumps(one, default=str) for one in some] for name, some in reply.items()}))


if __name__ == "__main__":
    main()
