"""A SQLite file that is damaged, or is about to be, and the way back from it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from core.errors import SetupError
from core.storage.engine import cause_of, describe, sqlite_file

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_JOURNAL_MODE = slice(18, 20)  # in the file's header
_NOT_WAL = b"\x01\x01"


class DamagedFile(SetupError):
    def __init__(self, url: sa.URL, cause: object) -> None:
        super().__init__(
            f"The database {describe(url)} is damaged: {cause}. Stop the bot, move that file away "
            "with its -wal and -shm files, or point DATABASE_URL at a new one, and run: "
            "twentyone restore BACKUP_FILE"
        )


def damage_in(error: BaseException | None) -> BaseException | None:
    """SQLite's report of a damaged file, if that is what led to this error."""
    if error is None:
        return None
    cause = cause_of(error)
    if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES:
        return cause
    return damage_in(error.__cause__)


@contextmanager
def explaining_damage(url: sa.URL) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if damage := damage_in(error):
            raise DamagedFile(url, damage) from error
        raise


def refuse_stray_log(url: sa.URL) -> None:
    """A backup keeps no log, so one beside it is another file's, and SQLite would mix the two.

    Call this before connecting: closing a file drops every lock that this process has on it.
    """
    if not (file := sqlite_file(url)):
        return
    with suppress(OSError):  # There is no log, or opening the database will say what is wrong.
        log = Path(f"{file.resolve()}-wal")
        if log.stat().st_size:
            with file.open("rb") as opened:
                if opened.read(_JOURNAL_MODE.stop)[_JOURNAL_MODE] == _NOT_WAL:
                    cause = f"it was copied over another database, which left {log.name} behind"
                    raise DamagedFile(url, cause)
