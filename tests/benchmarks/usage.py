"""The processor time and memory that processes use, from Linux's /proc."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

PROC = Path("/proc")


class Memory(NamedTuple):
    """In MB. RSS counts a shared page in every process, and PSS splits it among them."""

    rss: float
    pss: float


def _stat(pid):
    """The fields after the command's name, which may hold spaces."""
    return (PROC / str(pid) / "stat").read_text().rpartition(")")[2].split()


def cpu_seconds(pid):
    user, system = _stat(pid)[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _megabytes(pid, file, field):
    lines = (PROC / str(pid) / file).read_text().splitlines()
    (kibibytes,) = (int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))
    return kibibytes * 1024 / 1e6


def memory(pid):
    return Memory(*(_megabytes(pid, "smaps_rollup", field) for field in ("Rss", "Pss")))


def peak_rss(pid):
    return _megabytes(pid, "status", "VmHWM")


def family(pid):
    """The ids of a bot's processes, by their roles."""
    children = []
    for thread in (PROC / str(pid) / "task").iterdir():
        with suppress(OSError):  # The thread has just ended.
            children += map(int, (thread / "children").read_text().split())
    roles = ("coach worker", "second coach worker")
    return {"bot": pid} | dict(zip(roles, sorted(children), strict=False))


def processor():
    lines = (PROC / "cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, os.uname().machine)
