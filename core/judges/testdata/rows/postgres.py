"""PostgreSQL, in a cluster of its own."""

import fcntl
import ipaddress
import json
import os
import signal
import socket
import struct
import subprocess
from glob import glob
from pathlib import Path
from typing import Any

from box import AS_ALICE, File, Reading, Row, put, row, run


def new_cluster(root: str) -> list[str]:
    """Returns the command of its server, given the folder of the unpacked packages."""
    programs = glob(f"{root}/usr/lib/postgresql/*/bin")[0]
    os.environ["LD_LIBRARY_PATH"] = glob(f"{root}/usr/lib/*-linux-gnu")[0]
    options = ["--no-sync", "--auth=trust", "--encoding=UTF8", "--locale=C", "--wal-segsize=1"]
    subprocess.run([*AS_ALICE, f"{programs}/initdb", *options, "/run/data"], check=True, stdout=subprocess.DEVNULL)
    return [*AS_ALICE, f"{programs}/postgres"]


def rules(files: list[File], root: str) -> list[Reading]:
    """The view reads the file anew for each query."""
    queries = ""
    for index, file in enumerate(files):
        for name, content in {
            "/run/data/pg_hba.conf": f"'\\x{file.text.encode().hex()}'",
            f"/run/{index}": "(select convert_to(coalesce(json_agg(r), '[]')::text, 'UTF8') from pg_hba_file_rules r)",
        }.items():
            queries += f"select lo_from_bytea(1, {content})\nselect lo_export(1, '{name}')\nselect lo_unlink(1)\n"
    said = run(*new_cluster(root), "--single", "-F", "-D", "/run/data", "-c", "ssl=on", "postgres", stdin=queries)[2]
    if "ERROR" in said or "FATAL" in said:
        raise RuntimeError(said)
    readings = []
    for index in range(len(files)):
        found = json.loads(Path(f"/run/{index}").read_bytes())
        faults = [rule["error"] or "no rule" for rule in found if rule["error"] or not rule["type"]]
        readings.append({"Rows": [row_of(rule) for rule in found], "Complaint": "\n".join(faults)})
    return readings


def row_of(rule: dict[str, Any]) -> Row:
    address = rule["address"]
    if rule["netmask"]:
        address += "/" + str(f"{int(ipaddress.ip_address(rule['netmask'])):b}".count("1"))
    return row(
        type=rule["type"],
        databases=rule["database"],
        users=rule["user_name"],
        address=address,
        method=rule["auth_method"],
        options=rule["options"],
    )


def verdicts(files: list[File], root: str) -> list[Reading]:
    """Each name is a database, a user, and "local" or an address of this namespace's own loopback."""
    with socket.socket() as any_socket:
        set_flags, is_up = 0x8914, 1
        fcntl.ioctl(any_socket, set_flags, struct.pack("16sH22x", b"lo", is_up))
    command = [*new_cluster(root), "-F", "-D", "/run/data", "-k", "/run", "-h", "127.0.0.1"]
    server = subprocess.Popen([*command, "-c", "log_min_messages=log"], stderr=subprocess.PIPE, text=True)

    def wait_for(words: str) -> None:
        if not any(words in line for line in server.stderr or []):
            raise RuntimeError("the server ended")

    wait_for("ready to accept")
    readings = []
    for file in files:
        put("/run/data/pg_hba.conf", file.text)
        server.send_signal(signal.SIGHUP)
        wait_for("received SIGHUP")  # it accepts no connection until it has read the file
        readings.append({"Settings": {name: [connect(*name.split())] for name in file.names}})
    return readings


def connect(database: str, user: str, origin: str) -> str:
    with socket.socket(socket.AF_UNIX if origin == "local" else socket.AF_INET) as client:
        if origin != "local":
            client.bind((origin, 0))
        client.connect("/run/.s.PGSQL.5432" if origin == "local" else ("127.0.0.1", 5432))
        greeting = struct.pack("!HH", 3, 0) + f"user\0{user}\0database\0{database}\0\0".encode()
        client.sendall(struct.pack("!I", 4 + len(greeting)) + greeting)
        return "let in" if client.recv(1) == b"R" else "refused"  # which asks for the password
