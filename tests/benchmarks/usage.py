"""The processor time and memory that processes use, from Linux's /proc."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

PROC = Path("/proc")
TRACKER = "resource tracker"  # multiprocessing starts it with the first worker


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


def rss(pid):
    return _megabytes(pid, "smaps_rollup", "Rss")


def peak_rss(pid):
    return _megabytes(pid, "status", "VmHWM")


def _descendants(pid):
    children = []
    for thread in (PROC / str(pid) / "task").iterdir():
        with suppress(OSError):  # The thread has just ended.
            children += map(int, (thread / "children").read_text().split())
    return children + [each for child in children for each in _descendants(child)]


def _started_at(pid):
    return int(_stat(pid)[19])


def processes(pid):
    """The ids of all a bot's processes, by role. Workers are numbered in order of starting."""
    roles, numbers = {"bot": pid}, itertools.count(1)
    for child in sorted(_descendants(pid), key=_started_at):
        is_tracker = b"resource_tracker" in (PROC / str(child) / "cmdline").read_bytes()
        roles[TRACKER if is_tracker else f"worker {next(numbers)}"] = child
    return roles


def family(pid):
    """The bot and its workers, by role."""
    return {role: each for role, each in processes(pid).items() if role != TRACKER}


def processor():
    lines = (PROC / "cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, os.uname().machine)
