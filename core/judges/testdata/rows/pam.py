"""libpam, and its modules that read tables."""

import ctypes
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, c_char_p, c_int, c_void_p
from glob import glob
from typing import Any

from box import File, Reading, add_accounts, in_child, libc, put, row, structure

libpam = ctypes.CDLL("libpam.so.0", ctypes.RTLD_GLOBAL)
TTY, REMOTE_HOST, CONVERSATION_FAILED, LOG_TO_STDERR = 3, 4, 19, 0x20
silence = ctypes.CFUNCTYPE(c_int)(lambda: CONVERSATION_FAILED)
conversation = (c_void_p * 2)(ctypes.cast(silence, c_void_p))


@contextmanager
def service(text: str, user: str = "alice") -> Iterator[tuple[c_void_p, list[str]]]:
    """Gives a handle for a service's file, and a list that afterwards holds what was logged."""
    put("/etc/pam.d/judged", text)
    handle, said, stderr, log = c_void_p(), [], os.dup(2), os.memfd_create("log")
    libc.openlog(b"\x01", LOG_TO_STDERR, 0)
    os.dup2(log, 2)
    try:
        if libpam.pam_start(b"judged", user.encode(), conversation, ctypes.byref(handle)):
            said.append("pam_start failed")
        yield handle, said
        libpam.pam_end(handle, 0)
    finally:
        os.dup2(stderr, 2)
        lines = os.pread(log, 1 << 24, 0).decode(errors="replace").split("\n")[:-1]
        said += [line.partition(": ")[2] for line in lines]
        os.close(log)
        os.close(stderr)


# No call lists a stack, so this follows pam_private.h of Linux-PAM 1.5.
Handler = structure(
    kind=c_int,
    function=c_void_p,
    actions=c_int * 32,
    cached=c_int,
    cache=c_void_p,
    argc=c_int,
    argv=POINTER(c_char_p),
    next=c_void_p,
    module=c_char_p,
)
STACKS = {"auth": 192, "account": 208, "session": 216, "password": 232}
SUCCESS, AUTH_ERR = 0, 7
ACTIONS = ["ignore", "ok", "done", "bad", "die", "reset", "none"]
CONTROLS = {"ok bad": "required", "ok die": "requisite", "done ignore": "sufficient", "ok ignore": "optional"}


def control_of(handler: Any) -> str:
    good, bad = (str(n) if n > 0 else ACTIONS[-n] for n in (handler.actions[SUCCESS], handler.actions[AUTH_ERR]))
    return CONTROLS.get(f"{good} {bad}", f"[success={good} default={bad}]")


def stacks(files: list[File]) -> list[Reading]:
    readings = []
    for file in files:
        rows = []
        with service(file.text) as (handle, said):
            for name, offset in STACKS.items():
                at = handle.value and c_void_p.from_address(handle.value + offset).value
                while at:
                    h = Handler.from_address(at)
                    rows.append(row(type=name, control=control_of(h), module=h.module + b".so", args=h.argv[: h.argc]))
                    at = h.next
        faults = [line for line in said if not re.search("unable to dlopen|adding faulty module", line)]
        readings.append({"Rows": rows, "Complaint": "\n".join(faults)})
    return readings


def logins(files: list[File]) -> list[Reading]:
    """Gives each user the modules that ran, and then the verdict. Each /run/NAME.so is pam_succeed_if."""
    readings = []
    shared = "auth optional /run/shared1.so user = bob\nauth optional /run/shared2.so user = carol\n"
    put("/etc/pam.d/shared", shared)
    for file in files:
        for link in re.findall(r"/run/\w+\.so", shared + file.text):
            if not os.path.exists(link):
                os.symlink(glob("/lib/*/security/pam_succeed_if.so")[0], link)
        found = {}
        for user in file.names:
            with service(file.text, user) as (handle, said):
                verdict = "refused" if libpam.pam_authenticate(handle, 0) else "let in"
            found[user] = [*re.findall(r"^(\w+)\(judged:auth\): requirement", "\n".join(said), re.M), verdict]
        readings.append({"Settings": found})
    return readings


def account(user: str, origin: str) -> tuple[bool, list[str]]:
    with service("account required pam_access.so debug\n", user) as (handle, said):
        libpam.pam_set_item(handle, TTY if origin.startswith("tty") else REMOTE_HOST, origin.encode())
        is_allowed = libpam.pam_acct_mgmt(handle, 0) == 0
    return is_allowed, said


def access_rows(files: list[File]) -> list[Reading]:
    """pam_access logs each row up to the first that matches, and none is for carol."""
    readings = []
    for file in files:
        put("/etc/security/access.conf", file.text)
        said, rows = account("carol", "tty63")[1], []
        for line in said:
            if cells := re.search(r"\): line \d+: (.*?) : (.*?) : (.*)", line):
                permission, users, origins = (re.findall(r"[^ \t,]+", cell) for cell in cells.groups())
                rows.append(row(permission=permission, users=users, origins=origins))
        readings.append({"Rows": rows, "Complaint": "\n".join(line for line in said if "access.conf: line" in line)})
    return readings


def access_verdicts(files: list[File]) -> list[Reading]:
    """Each name is a user and an origin."""
    readings = []
    for file in files:
        put("/etc/security/access.conf", file.text)
        verdicts = {name: ["let in" if account(*name.split())[0] else "refused"] for name in file.names}
        readings.append({"Settings": verdicts})
    return readings


def session(user: str) -> list[str]:
    with service("session required pam_limits.so debug\n", user) as (handle, said):
        libpam.pam_open_session(handle, 0)
    return said


def limits_rows(files: list[File]) -> list[Reading]:
    readings = []
    for file in files:
        put("/etc/security/limits.conf", file.text)
        add_accounts(file.names)
        rows, faults = [], []
        for user in {"alice", "bob", *file.names}:
            for line in in_child(session, user):
                if cells := re.search(r"processing (\S+) (\S+) (.+) for USER", line):
                    rows.append(row(domain=user, type=cells[1], item=cells[2], value=cells[3]))
                elif re.search("unknown limit|wrong limit|invalid line", line):
                    faults.append(line)
        readings.append({"Rows": rows, "Complaint": "\n".join(faults)})
    return readings
