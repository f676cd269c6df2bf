"""The shell commands that keep the binary on a target and run it from there.

The binary is PARENT/inlay-UID/DIGEST-SYSTEM-MACHINE. It runs only if nobody but
root and the running user can write to it or to any directory above it. Where a
command cannot do its job, it prints a Miss.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from typing import NamedTuple

# Each script becomes one line, without "!", to get through a csh login shell. Every process costs a
# millisecond of each task, so there are few. "closed" checks a path and all above it. It reads ls,
# since not every target has find or the same stat.
_LOCATE = """
export PATH="/usr/bin:/bin:$PATH" LC_ALL=C; platform=$(uname -sm); parent=$2;
if [ -O / ]; then uid=0; else uid=$(id -u); fi;
miss() { echo "INLAY-MISS $1 $platform $cache"; exit 1; };
closed() {
  while [ -n "$1" ]; do set -- "${1%/*}" "$@"; done; shift;
  if [ -k "$cache" ]; then return 1; fi;
  ls -ldn / "$@" 2>/dev/null | {
    count=-1;
    while read -r mode links owner rest; do
      [ "$owner" = 0 ] || [ "$owner" = "$uid" ] || exit 1;
      case $mode in ([d-]????-??-?*|d????????[tT]*) count=$((count + 1));; (*) exit 1;; esac;
    done;
    [ "$count" = $# ];
  };
};
if [ -t 0 ]; then miss terminal; fi;
[ -n "$parent" ] || { [ "$uid" = 0 ] && [ -d /var/cache ] && parent=/var/cache; } || parent=/var/tmp;
cache=$parent; cd -P "$parent" 2>/dev/null || miss unsafe;
cache=${PWD%/}/inlay-$uid; binary=$cache/$1-${platform% *}-${platform##* };
"""

_FIND = """
[ -e "$cache" ] || [ -h "$cache" ] || { closed "${PWD%/}" && [ -w . ] && miss cold; miss unsafe; };
[ -s "$binary" ] || { closed "$cache" && [ -w "$cache" ] && miss cold; miss unsafe; };
closed "$binary" || miss unsafe;
[ -x "$binary" ] || miss noexec;
echo "$binary"
"""

# The size shows an upload that broke off. The rename lets several race.
_STORE = """
umask 077; mkdir "$cache" 2>/dev/null; closed "$cache" || miss unsafe;
draft=$(mktemp "$binary.XXXXXX") || miss full;
cat >"$draft" && [ $(wc -c <"$draft") -eq "$3" ] && chmod 700 "$draft" && mv -f "$draft" "$binary"
  || { rm -f "$draft"; miss full; }
"""

# What a command prints first, to tell its own failure from a refusal of sudo's.
STARTED = "INLAY-STARTED"

# The subshell keeps these variables from the binary. Input is drained, since ssh takes a closed pipe for a failure.
_WRAPPER = f'echo {STARTED}; inlay_found=$( %s ) && %s; echo "$inlay_found"; [ -t 0 ] || cat >/dev/null'


class Miss(NamedTuple):
    """Why the cached binary did not run: cold, unsafe, full, noexec or terminal."""

    reason: str
    system: str
    machine: str
    directory: str


def run_command(digest: str, parent: str, environment: Mapping[str, object]) -> str:
    """Return the command that gives its input to the cached binary."""
    command = _command(_WRAPPER % (_LOCATE + _FIND, 'exec "$inlay_found"'), digest, parent)
    settings = shlex.join(f"{name}={value}" for name, value in environment.items())
    return f"env {settings} {command}" if settings else command


def store_command(digest: str, parent: str, size: int) -> str:
    """Return the command that stores its input, a binary of that size."""
    return _command(_WRAPPER % (_LOCATE + _STORE, "exit 0"), digest, parent, str(size))


def find_miss(output: str) -> Miss | None:
    found = re.search(r"INLAY-MISS (\w+) (\S+) (\S+) ([^\r\n]*)", output)
    return Miss(*found.groups()) if found else None


def _command(script: str, *arguments: str) -> str:
    # sudo -i passes the command through a login shell, and shields ${name} from that, but not $name.
    script = re.sub(r"\$(\w+)", r"${\1}", script)
    return shlex.join(["/bin/sh", "-c", " ".join(script.split()), "inlay", *arguments])
