"""Copying a SQLite database into a new file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

DRAFT_PREFIX = ".twentyone-backup-"


def snapshot(source: Path, target: Path) -> None:
    """Copy a SQLite file that may be in use. Copying its bytes would miss recent commits."""
    with closing(sqlite3.connect(source)) as connection:
        connection.execute("VACUUM INTO ?", (str(target),))


@contextmanager
def new_file(file: Path) -> Iterator[Path]:
    """A private place to write, which becomes `file` only once it is whole and on the disk."""
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=file.parent) as folder:
        draft = Path(folder, "draft.db")
        yield draft
        draft.chmod(0o600)  # It holds the secrets of games still to be played.
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        file.touch(0o600, exist_ok=False)  # Claims the name, or fails if another just has.
        draft.replace(file)
