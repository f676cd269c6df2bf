"""Prints, as JSON, what a library reads from each file.

usage: read.py dotenv|EnvironmentFile|pwquality FILE...
"""

import ctypes
import glob
import importlib
import itertools
import json
import sys


def dotenv(path: str) -> dict[str, str]:
    return dict(importlib.import_module("dotenv").dotenv_values(path))


def environment_file(path: str) -> dict[str, str]:
    # systemd has no command that prints such a file, so this calls the function that its services use.
    library = ctypes.CDLL(glob.glob(f"{sys.prefix}/lib/*/systemd/libsystemd-shared-*.so")[0])
    found = ctypes.POINTER(ctypes.c_char_p)()
    if library.load_env_file(None, path.encode(), ctypes.byref(found)) < 0:
        raise ValueError("load_env_file failed")
    lines = itertools.takewhile(bool, found) if found else []
    return dict(line.decode().split("=", 1) for line in lines)


def pwquality(path: str) -> dict[str, str]:
    settings = importlib.import_module("pwquality").PWQSettings()
    defaults = {"dictpath": settings.dictpath, "badwords": None}
    settings.read_config(path)
    values = {name: getattr(settings, name) for name in dir(settings) if not name.startswith("_")}
    return {name: str(v) for name, v in values.items() if not callable(v) and v != defaults.get(name)}


def reading(path: str) -> dict[str, object]:
    read = {"dotenv": dotenv, "EnvironmentFile": environment_file, "pwquality": pwquality}[sys.argv[1]]
    try:
        return {"Settings": {name: [value] for name, value in read(path).items()}}
    except Exception as error:  # each library has errors of its own
        return {"Complaint": repr(error)}


print(json.dumps([reading(path) for path in sys.argv[2:]]))
