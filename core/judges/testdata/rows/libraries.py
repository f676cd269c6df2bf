"""The readers in glibc and libmount."""

import ctypes
import json
import re
import socket
from ctypes import POINTER, byref, c_char, c_char_p, c_int, c_ubyte, c_ulong, c_ushort, c_void_p

from box import File, Reading, in_child, libc, put, row, run, structure


def libmount(files: list[File]) -> list[Reading]:
    library = ctypes.CDLL("libmount.so.1")
    library.mnt_new_table_from_file.restype = library.mnt_new_iter.restype = c_void_p
    getters = {
        "src": "source",
        "path": "target",
        "fstype": "fstype",
        "opts": "options",
        "dump": "freq",
        "passno": "passno",
    }
    functions = {column: getattr(library, "mnt_fs_get_" + getter) for column, getter in getters.items()}
    for column in ("src", "path", "fstype", "opts"):
        functions[column].restype = c_char_p
    readings = []
    for file in files:
        table = c_void_p(library.mnt_new_table_from_file(put("/etc/fstab", file.text).encode()))
        place, entry, rows = c_void_p(library.mnt_new_iter(0)), c_void_p(), []
        while library.mnt_table_next_fs(table, place, byref(entry)) == 0:
            rows.append(row(**{column: get(entry) for column, get in functions.items()}))
        readings.append({"Rows": rows})
    return readings


def getmntent(files: list[File]) -> list[Reading]:
    columns = {"src": c_char_p, "path": c_char_p, "fstype": c_char_p, "opts": c_char_p, "dump": c_int, "passno": c_int}
    libc.setmntent.restype, libc.getmntent.restype = c_void_p, POINTER(structure(**columns))
    readings = []
    for file in files:
        stream, rows = c_void_p(libc.setmntent(put("/etc/fstab", file.text).encode(), b"r")), []
        while entry := libc.getmntent(stream):
            rows.append(row(**{column: getattr(entry.contents, column) for column in columns}))
        libc.endmntent(stream)
        readings.append({"Rows": rows})
    return readings


def shells(files: list[File]) -> list[Reading]:
    libc.getusershell.restype = c_char_p
    readings = []
    for file in files:
        put("/etc/shells", file.text)
        libc.setusershell()
        readings.append({"Rows": [row(line=shell) for shell in iter(libc.getusershell, None)]})
    return readings


def services(files: list[File]) -> list[Reading]:
    """No service of the sample exists, so a lookup asks the loader for each in turn."""
    readings = []
    for file in files:
        put("/etc/nsswitch.conf", file.text)
        logs = {name: run("getent", name, "nobody", LD_DEBUG="libs")[2] for name in {"group", *file.names}}
        found = {name: re.findall(r"find library=libnss_(.*)\.so\.2 ", log) for name, log in logs.items()}
        readings.append({"Settings": found})
    return readings


# The start of struct __res_state in resolv.h, and room for the rest.
Resolver = structure(
    timeout=c_int,
    attempts=c_int,
    options=c_ulong,
    count=c_int,
    servers=c_ubyte * 16 * 3,
    id=c_ushort,
    search=c_char_p * 7,
    rest=c_char * 1024,
)
FLAGS = {"use-vc": 0x8, "rotate": 0x4000, "edns0": 0x100000, "trust-ad": 0x4000000}


def resolver_state() -> Reading:
    state = Resolver()
    getattr(libc, "__res_ninit")(byref(state))
    servers = [socket.inet_ntoa(bytes(server[4:8])) for server in state.servers[: state.count]]
    servers = [server for server in servers if server != "127.0.0.1"]  # which stands in for none
    flags = [name for name, bit in FLAGS.items() if state.options & bit]
    domains = [name for name in state.search if name]
    return {"Settings": row(nameserver=servers, search=domains, options=flags, timeout=state.timeout)}


def resolver(files: list[File]) -> list[Reading]:
    libc.sethostname(b"plain", 5)  # whose domain would be searched
    readings = []
    for file in files:
        put("/etc/resolv.conf", file.text)
        try:
            readings.append(in_child(resolver_state))
        except json.JSONDecodeError:
            readings.append({"Complaint": "the resolver ended its process"})
    return readings
