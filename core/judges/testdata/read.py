"""Prints, as JSON, what a library reads from each file.

usage: read.py dotenv|EnvironmentFile|oslo|pwquality FILE...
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


def oslo(path: str) -> dict[str, str]:
    cfg = importlib.import_module("oslo_config.cfg")
    sections: dict[str, dict[str, object]] = {}
    cfg.ConfigParser(path, sections).parse()
    keys = {(name if name == "DEFAULT" else name.lower(), key) for name in sections for key in sections[name]}
    options = cfg.ConfigOpts()
    for group, key in keys:
        options.register_opt(cfg.StrOpt(key), None if group == "DEFAULT" else group)
    options([], default_config_files=[path], default_config_dirs=[])
    return {f"{group} {key}": (options if group == "DEFAULT" else options[group])[key] for group, key in keys}


def pwquality(path: str) -> dict[str, str]:
    settings = importlib.import_module("pwquality").PWQSettings()
    defaults = {"dictpath": settings.dictpath, "badwords": None}
    settings.read_config(path)
    values = {name: getattr(settings, name) for name in dir(settings) if not name.startswith("_")}
    return {name: str(v) for name, v in values.items() if not callable(v) and v != defaults.get(name)}


def reading(path: str) -> dict[str, object]:
    readers = {"dotenv": dotenv, "EnvironmentFile": environment_file, "oslo": oslo, "pwquality": pwquality}
    try:
        return {"Settings": {name: [value] for name, value in readers[sys.argv[1]](path).items()}}
    except Exception as error:  # each library has errors of its own
        return {"Complaint": repr(error)}


print(json.dumps([reading(path) for path in sys.argv[2:]]))
