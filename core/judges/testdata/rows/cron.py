"""Debian's cron. It starts each @reboot job at once, here in a shell that only writes the job down."""

import os
import subprocess
import time
from pathlib import Path

from box import File, Reading, Row, add_accounts, put, row, run

RECORDER = '#!/bin/sh\n{ printf "%s\\0" "$2"; cat /proc/$$/environ -; } >/run/jobs/$$\n'
OWN_VARIABLES = {"SHELL", "FILE", "HOME", "PATH", "LOGNAME", "LANG", "LC_ALL"}


def system_tables(files: list[File], cron: str) -> list[Reading]:
    add_accounts(name for file in files for name in file.names)
    for index, file in enumerate(files):
        put(f"/etc/cron.d/{index}", f"SHELL=/run/record\nFILE={index}\n{file.text}")
    return start_jobs(len(files), cron, has_users=True)


def user_tables(files: list[File], cron: str) -> list[Reading]:
    add_accounts(f"user{index}" for index in range(len(files)))
    for index, file in enumerate(files):
        table = put(f"/var/spool/cron/crontabs/user{index}", f"SHELL=/run/record\nFILE={index}\n{file.text}", 0o600)
        os.chown(table, 1000, 101)
    return start_jobs(len(files), cron, has_users=False)


def start_jobs(files: int, cron: str, has_users: bool) -> list[Reading]:
    put("/run/record", RECORDER, 0o755)
    put("/etc/pam.d/cron", "".join(f"{kind} required pam_permit.so\n" for kind in ("auth", "account", "session")))
    for folder in ("/run/jobs", "/var/spool/cron/crontabs"):
        os.makedirs(folder, exist_ok=True)
    os.chmod("/run/jobs", 0o777)
    daemon = subprocess.Popen([cron, "-f"])
    while not is_idle(daemon):
        time.sleep(0.02)
    tables: list[list[Row]] = [[] for _ in range(files)]
    for record in Path("/run/jobs").iterdir():
        command, *assignments, given = record.read_bytes().decode(errors="replace").split("\0")
        variables = dict(assignment.split("=", 1) for assignment in assignments)
        rows, user = tables[int(variables["FILE"])], variables["LOGNAME"] if has_users else None
        rows.append(row(schedule="@reboot", user=user, command=command, input=given))
        own = [row(variable=name, value=value) for name, value in variables.items() if name not in OWN_VARIABLES]
        rows += [variable for variable in own if variable not in rows]
    return [{"Rows": rows} for rows in tables]


def is_idle(daemon: "subprocess.Popen[bytes]") -> bool:
    """Reports whether cron has begun its wait for the next minute, and all its jobs have ended."""
    if daemon.poll() is not None:
        raise RuntimeError("cron ended")
    try:
        is_waiting = "nanosleep" in Path(f"/proc/{daemon.pid}/wchan").read_text()
        states = [stat.read_text().rpartition(") ")[2][0] for stat in Path("/proc").glob("[0-9]*/stat")]
    except (FileNotFoundError, ProcessLookupError):
        return False
    return is_waiting and len(states) - states.count("Z") == 2


def syntax(files: list[File], crontab: str) -> list[Reading]:
    os.makedirs("/var/spool/cron/crontabs")
    checks = [run(crontab, "-n", put("/run/table", file.text)) for file in files]
    return [{"Complaint": said if status else ""} for status, _, said in checks]
