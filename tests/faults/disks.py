"""A small disk under a test's folder. `leave(n)` fills all but n bytes of it."""

import errno
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import sqlalchemy as sa

MB = 10**6
PAGE = 4096
SIZE = 100 * MB


class RealDisk:
    def __init__(self, folder):
        self.folder = folder

    def leave(self, free):
        with (self.folder / "filler").open("wb") as filler:
            if (size := shutil.disk_usage(self.folder).free - free) > 0:
                os.posix_fallocate(filler.fileno(), 0, size)


class ImitatedDisk:
    """It reports its free space, and SQLite and fsync fail as they do on a full one."""

    def __init__(self, folder):
        self.folder, self.size = folder, SIZE

    def leave(self, free):
        self.size = self._used() + free

    def usage(self, _path):
        return SimpleNamespace(free=max(0, self.size - self._used()))

    def fsync(self, _descriptor):
        if self._used() > self.size:
            raise OSError(errno.ENOSPC, "No space left on device")

    def limit(self, connection, cursor, statement, *_):
        file = Path(connection.engine.url.database)
        if file.is_relative_to(self.folder) and statement.lstrip().startswith(("CREATE", "INSERT")):
            most = self.usage(self.folder).free // PAGE  # as if every page went through the log
            cursor.execute(f"PRAGMA max_page_count = {max(most, 1)}")

    def _used(self):
        return sum(file.stat().st_size for file in self.folder.rglob("*") if file.is_file())


@contextmanager
def real_disk(folder):
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={SIZE}", "tmpfs", folder], check=True)
    try:
        yield RealDisk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def imitated_disk(folder, monkeypatch):
    disk = ImitatedDisk(folder)
    monkeypatch.setattr(shutil, "disk_usage", disk.usage)
    monkeypatch.setattr(os, "fsync", disk.fsync)
    limit = disk.limit
    sa.event.listen(sa.Engine, "before_cursor_execute", limit)
    try:
        yield disk
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", limit)
