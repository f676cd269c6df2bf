"""An empty machine for programs that read only fixed paths."""

import ctypes
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

Reading = dict[str, Any]
Row = dict[str, list[str]]

libc = ctypes.CDLL(None)
# Servers that refuse root, or do more under it, see themselves as alice.
AS_ALICE = ["unshare", "--map-user=1000", "--map-group=1000"]


class File(NamedTuple):
    text: str
    names: list[str]


def furnish() -> None:
    if os.getpid() != 1:
        sys.exit("this needs namespaces of its own")
    libraries = Path("/etc/ld.so.cache").read_bytes()
    for folder in ("/run", "/var/spool", "/etc"):
        subprocess.run(["mount", "-n", "-t", "tmpfs", "-o", "mode=755", "tmpfs", folder], check=True)
    if os.path.exists("/dev/log"):
        subprocess.run(["mount", "-n", "--bind", "/dev/null", "/dev/log"], check=True)
    Path("/etc/ld.so.cache").write_bytes(libraries)
    os.chdir("/run")
    put("/etc/nsswitch.conf", "passwd: files\ngroup: files\nshadow: files\nhosts: files\n")
    put("/etc/hosts", f"127.0.0.1 localhost {os.uname().nodename}\n")
    put("/etc/group", "root:x:0:\nusers:x:1000:\ncrontab:x:101:\n")
    put("/etc/pam.d/other", "")
    add_accounts([])


def add_accounts(names: Iterable[str], shell: str = "/bin/sh") -> None:
    others = [name for name in ["alice", "bob", "carol", *names] if ":" not in name and "\n" not in name]
    put("/etc/passwd", "root:*:0:0::/run:/bin/sh\n" + "".join(f"{name}:*:1000:1000::/run:{shell}\n" for name in others))


def put(path: str, text: str, mode: int = 0o644) -> str:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode())
    os.chmod(path, mode)
    return path


def run(*command: str, stdin: str = "", **env: str) -> tuple[int, str, str]:
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, env=os.environ | env, check=False)
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


def row(**cells: Any) -> Row:
    """Makes a list of texts of each cell."""
    lists = {name: cell if isinstance(cell, list) else [cell] for name, cell in cells.items() if cell is not None}
    return {name: [text_of(item) for item in items] for name, items in lists.items()}


def text_of(item: Any) -> str:
    return item.decode(errors="replace") if isinstance(item, bytes) else str(item)


def in_child(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a function that changes its process for good."""
    source, sink = os.pipe()
    if (child := os.fork()) == 0:
        try:
            with open(sink, "w") as out:
                json.dump(function(*arguments), out)
        finally:
            os._exit(0)
    os.close(sink)
    with open(source) as answer:
        result = json.load(answer)
    os.waitpid(child, 0)
    return result


def structure(**fields: Any) -> Any:
    return type("Structure", (ctypes.Structure,), {"_fields_": list(fields.items())})
