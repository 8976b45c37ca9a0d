"""Copying a SQLite database into a new file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from core.storage.space import MB, DiskFull, free_space

DRAFT_PREFIX = ".twentyone-backup-"
STEPS_BETWEEN_LOOKS = 10_000  # SQLite takes a few for each row that it copies


def copy_size(source: Path) -> int:
    """About how many bytes a snapshot takes."""
    with closing(sqlite3.connect(source)) as connection:
        pages, unused, page_size = (
            int(connection.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - unused) * page_size


def room_for_play(size: int) -> int:
    """The bytes to leave free beside a database of this size, for its log and its growth."""
    return 20 * MB + size // 10


def snapshot(source: Path, target: Path, *, spare: int = 0) -> None:
    """Copy a SQLite file that may be in use. Copying its bytes would miss recent commits.

    Raises DiskFull rather than leave less than `spare` bytes free.
    """
    if free_space(target.parent) < copy_size(source) + spare:
        raise DiskFull
    with closing(sqlite3.connect(source)) as connection:
        connection.set_progress_handler(
            lambda: free_space(target.parent) < spare, STEPS_BETWEEN_LOOKS
        )
        try:
            connection.execute("VACUUM INTO ?", (str(target),))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise DiskFull from error
            raise


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A private place to write a file, which is gone afterwards."""
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as own, _in_use(Path(own)):
        yield Path(own, "draft.db")


@contextmanager
def new_file(file: Path, *, may_replace: bool = False) -> Iterator[Path]:
    """A draft of a database, which becomes `file` only once it is whole and on the disk."""
    with draft_in(file.parent) as draft:
        yield draft
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")  # One file, readable on any disk.
        draft.chmod(0o600)  # It holds the secrets of games still to be played.
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if os.path.lexists(file) and not may_replace:
            raise FileExistsError(f"{file} has appeared meanwhile")
        draft.replace(file)


def remove_dead_drafts(folder: Path) -> None:
    """Remove those that killed processes left."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):  # It is in use, or is another user's.
            with _in_use(draft):
                pass
            shutil.rmtree(draft)


def _in_use(draft_folder: Path) -> FileLock:
    return FileLock(draft_folder / "lock", blocking=False)
