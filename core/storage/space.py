"""Knowing whether a disk has room, and saying so when it has not."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path

from core.errors import SetupError
from core.storage.engine import cause_of

MB = 10**6

# The second is what SQLite reports if there is no room even to open a database.
_FULL_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


class DiskFull(SetupError):
    def __init__(self, details: str = "Free some space, and try again.") -> None:
        super().__init__(f"The disk is full. {details}")


def free_space(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def is_full(error: BaseException | None) -> bool:
    """Earlier errors count, as cleaning up after a full disk often fails in some other way."""
    if error is None:
        return False
    cause = cause_of(error)
    return (
        isinstance(error, DiskFull)
        or getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorcode", None) in _FULL_CODES
        or getattr(cause, "sqlstate", None) == "53100"
        or is_full(error.__cause__ or error.__context__)
    )


@contextmanager
def needing_space(folder: Path, size: int, *, up_to: int = 0) -> Iterator[None]:
    """If the disk fills, say how much room the work needs."""
    try:
        yield
    except Exception as error:
        if not is_full(error):
            raise
        least, most = ceil(size / MB), ceil(up_to / MB)
        needed = f"from {least:,} to {most:,}" if most > least else f"about {least:,}"
        raise DiskFull(
            f"This needs {needed} MB free in {folder.absolute()}, "
            f"which has {free_space(folder) // MB:,} MB."
        ) from error
