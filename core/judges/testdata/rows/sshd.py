"""Logins to an sshd that runs on a pipe."""

import re
from pathlib import Path

from box import AS_ALICE, File, Reading, add_accounts, put, row, run

CONFIG = "HostKey /run/key\nAuthorizedKeysFile /run/keys\nStrictModes no\nPermitUserEnvironment yes\nLogLevel DEBUG\n"
RECORDER = '#!/bin/sh\nprintf "%s\\0" "$2"; cat /proc/$$/environ\n'
KEY = r"AAAAC3NzaC1lZDI1NTE5[\w+/]{48}"


def new_key(programs: str) -> str:
    run(f"{programs}/ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "/run/key")
    add_accounts([], shell=put("/run/record", RECORDER, 0o755))
    put("/run/config", CONFIG)
    return Path("/run/key.pub").read_text().split()[1]


def log_in(programs: str, text: str) -> tuple[int, str, str]:
    put("/run/keys", text)
    server = f"ProxyCommand={programs}/sshd -i -f /run/config -E /run/log"
    options = [server, "BatchMode=yes", "StrictHostKeyChecking=no", "KexAlgorithms=ecdh-sha2-nistp256"]
    client = [f"{programs}/ssh", "-F", "none", "-i", "/run/key", *(f"-o{option}" for option in options)]
    return run(*AS_ALICE, *client, "alice@pipe", "asked")


def logins(files: list[File], programs: str) -> list[Reading]:
    """Each key of a file in turn gives way to one whose private half is here."""
    real_key, readings = new_key(programs), []
    seen: dict[str, tuple[int, str, str]] = {}
    for file in files:
        rows = []
        for key in set(re.findall(KEY, file.text)):
            text = file.text.replace(key, real_key)
            seen[text] = status, output, _ = seen.get(text) or log_in(programs, text)
            if status == 0:
                command, *variables = output.split("\0")
                options = ["environment=" + variable for variable in variables if variable.startswith("V")]
                if command != "asked":
                    options.append("command=" + command)
                rows.append(row(key="ssh-ed25519 " + key, options=options))
        readings.append({"Rows": rows})
    return readings


def options(files: list[File], programs: str) -> list[Reading]:
    """Each file is one line. sshd reads the options of them all in its search for a key."""
    new_key(programs)
    log_in(programs, "".join(file.text for file in files))
    faults = dict(re.findall(r"/run/keys:(\d+): bad key options: (.*)", Path("/run/log").read_text()))
    return [{"Complaint": faults.get(str(line + 1), "")} for line in range(len(files))]
