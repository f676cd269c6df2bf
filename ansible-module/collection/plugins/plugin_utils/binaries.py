"""Finds the binaries that the collection ships, reads their replies, and runs the controller's own."""

from __future__ import annotations

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleError
from ansible.utils.display import Display

from .replies import malformed

PLUGINS = Path(__file__).parent.parent

# Go's names for what uname -m prints, where they differ.
ARCHITECTURES = {
    "x86_64": "amd64",
    "aarch64": "arm64",
    "armv6l": "arm",
    "armv7l": "arm",
    "armv8l": "arm",
    "i686": "386",
}


def digest() -> str:
    """Return the content hash of the binaries."""
    try:
        return (PLUGINS / "plugin_utils" / "binaries.digest").read_text().strip()
    except FileNotFoundError:
        raise AnsibleError(
            "this copy of inlay.config has no binaries, since it was installed from Inlay's source. "
            "Install it from the git branch `collection` instead, or in a clone of Inlay run `make collection` "
            "and then `ansible-galaxy collection install --force dist/inlay-config-*.tar.gz`"
        ) from None


def binary_for(system: str, machine: str) -> Path:
    """Return the binary for the platform that uname describes."""
    digest()
    platform = f"{system.lower()}_{ARCHITECTURES.get(machine, machine)}"
    shipped = {path.name.removeprefix("__inlay_"): path for path in (PLUGINS / "modules").glob("__inlay_*")}
    if platform not in shipped:
        raise AnsibleError(
            f"this copy of inlay.config has no binary for {system} {machine}, only for {', '.join(sorted(shipped))}. "
            "Inlay runs on Linux, macOS and FreeBSD: install a release's inlay-config-all-VERSION.tar.gz or the git "
            "branch `collection`, which have more platforms, or build the collection with "
            f"`PLATFORMS={platform.replace('_', '/', 1)} make collection` and install it again"
        )
    return shipped[platform]


def encode(request: dict[str, Any]) -> bytes:
    return json.dumps(request, separators=(",", ":")).encode()


def find_reply(output: str) -> dict[str, Any] | None:
    """Return the binary's reply from among what a login shell or sudo may print."""
    found = re.search(r'^\{"(changed|failed)":', output, re.MULTILINE)
    try:
        return dict(json.JSONDecoder(parse_int=_integer).raw_decode(output, found.start())[0]) if found else None
    except ValueError:
        return None
    except RecursionError:
        raise malformed("it is nested too deeply") from None


def _integer(digits: str) -> int | str:
    # By default Python neither reads nor prints a longer one.
    return int(digits) if len(digits.lstrip("-")) <= 4300 else digits


def run_here(request: dict[str, Any]) -> dict[str, Any]:
    """Run a request on the controller, and return the reply, which may be a failure."""
    uname = os.uname()
    binary = binary_for(uname.sysname, uname.machine)
    try:
        process = subprocess.run([binary], input=encode(request), capture_output=True, check=False)
    except OSError as error:
        raise AnsibleError(
            f"cannot run {binary}: {error.strerror}. Install the collection on a file system without noexec"
        ) from None
    reply = find_reply(process.stdout.decode())
    if reply is None:
        raise AnsibleError(f"{binary} ended with status {process.returncode} and no reply")
    return reply


def succeeded(reply: dict[str, Any]) -> dict[str, Any]:
    """Return a reply, for a plugin that has no result to put a failure or warnings in."""
    if reply.get("failed"):
        raise AnsibleError(reply["msg"])
    show_warnings(reply.get("warnings", []))
    return reply


def show_warnings(warnings: list[str]) -> None:
    for warning in warnings:
        Display().warning(warning)
