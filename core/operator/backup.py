"""Backups, made by hand or daily, and restoring one. A backup is always a SQLite file."""

import asyncio
import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from core.days import DAY, date_of
from core.errors import Refusal, SetupError
from core.operator.existing import Contents, contents_of, existing, outdated
from core.runtime.app import App, Progress, silent
from core.storage.engine import (
    cause_of,
    create_engine,
    describe,
    file_url,
    parse_url,
    run_once,
    sqlite_file,
)
from core.storage.migrate import ForeignDatabase, migrate
from core.storage.schema import all_tables, players
from core.storage.snapshots import DRAFT_PREFIX, new_file, snapshot

log = logging.getLogger(__name__)

ROWS_AT_A_TIME = 2000

DAILY_JOB = "backups"
TIME_OF_DAY = 4 * 3600  # UTC, clear of the seasons and daily deals that end around midnight
RETRY_AFTER = 3600


async def backup(database_url: str, file: Path, progress: Progress = silent) -> int:
    """Write one snapshot to a new `file`, and return how many players it holds."""
    url = parse_url(database_url)
    contents, source = await existing(url), sqlite_file(url)
    if not source and not contents.is_current:
        raise outdated(url, contents)
    if os.path.lexists(file):
        raise Refusal(f"{file} exists, and a backup never replaces anything. Choose another name.")
    with _failing_as(f"No backup was written to {file}"), new_file(file) as draft:
        if source:
            progress("Copying the file", 0, None)
            await asyncio.to_thread(snapshot, source, draft)
        else:
            await migrate(file_url(draft))
            await _copy_database(url, file_url(draft), progress)
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")  # One file, readable on any disk.
        return (await contents_of(file_url(draft))).players


async def restore(database_url: str, file: Path, progress: Progress = silent) -> int:
    """Fill an empty database from a backup in one transaction, and return how many players."""
    url = parse_url(database_url)
    with _failing_as("Nothing was restored"):
        saved, target = await _backup_contents(file), await contents_of(url)
        is_itself = (own := sqlite_file(url)) and own.exists() and own.samefile(file)
        if target.players or (target.tables and not target.schema) or is_itself:
            raise _not_empty(url)
        with TemporaryDirectory() as folder:
            if not saved.is_current:
                progress("Migrating a copy of the backup", 0, None)
                original, file = file, Path(folder, "migrated.db")
                await asyncio.to_thread(snapshot, original, file)
                await migrate(file_url(file))
            await migrate(url)
            await _copy_database(file_url(file), url, progress)
    return saved.players


async def keep_backups(app: App, kept: int) -> float | None:
    """Make today's backup if it is missing, and return when the next is due."""
    source, now = sqlite_file(app.database.url), app.database.clock()
    if not source or not kept:
        return None
    day = int(now - TIME_OF_DAY) // DAY
    folder = source.with_name(f"{source.name}.backups")
    file = folder / f"{date_of(day)}.db"
    try:
        await asyncio.to_thread(_back_up_and_prune, source, file, kept)
    except (OSError, sqlite3.Error) as error:
        log.warning("The daily backup to %s failed, and will be tried again: %s", file, error)
        return now + RETRY_AFTER
    return (day + 1) * DAY + TIME_OF_DAY


def _not_empty(url: sa.URL) -> Refusal:
    return Refusal(
        f"The database {describe(url)} is not empty, so nothing was restored. "
        "Point DATABASE_URL at a new file or database."
    )


async def _backup_contents(file: Path) -> Contents:
    if not file.is_file():
        raise Refusal(f"There is no file {file}.")
    not_ours = Refusal(f"{file} is not a backup of this bot.")
    try:
        contents = await contents_of(file_url(file))
    except ForeignDatabase:
        raise not_ours from None
    except SetupError as error:
        if not error.__cause__:  # It is from a newer release.
            raise
        raise Refusal(f"Cannot read {file} as a backup: {cause_of(error.__cause__)}.") from None
    if not contents.schema:
        raise not_ours
    return contents


@contextmanager
def _failing_as(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, sa.exc.SQLAlchemyError) as error:
        cause = getattr(error, "strerror", None) or cause_of(error)
        raise SetupError(f"{outcome}: {cause}.") from error


async def _copy_database(source: sa.URL, target: sa.URL, progress: Progress) -> None:
    reader = create_engine(source, writes=False)
    try:
        async with reader.begin() as connection:
            assert connection.sync_connection
            copy = partial(_copy_rows, connection.sync_connection, progress)
            await run_once(target, copy, writes=True)
    finally:
        await reader.dispose()


def _copy_rows(source: sa.Connection, progress: Progress, target: sa.Connection) -> None:
    """Every row of one snapshot, into a database that has the schema and no players."""
    _clear(target)
    done = total = 0
    for table in all_tables():
        total += source.scalar(sa.select(sa.func.count()).select_from(table)) or 0
    for table in all_tables():
        with source.execute(table.select().execution_options(yield_per=ROWS_AT_A_TIME)) as result:
            for rows in result.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in rows])
                done += len(rows)
                progress("Copying rows", done, total)
    if target.dialect.name == "postgresql":  # Otherwise it plans queries for empty tables.
        target.execute(sa.text(f"ANALYZE {_table_names()}"))


def _table_names() -> str:
    return ", ".join(table.name for table in all_tables())


def _clear(target: sa.Connection) -> None:
    """Delete the rows that a bot writes on starting. It may be running, so recheck for players."""
    if target.dialect.name == "postgresql":
        target.execute(sa.text(f"LOCK TABLE {_table_names()} IN EXCLUSIVE MODE"))
    if target.scalar(sa.select(players.c.user_id).limit(1)) is not None:
        raise _not_empty(target.engine.url)
    for table in reversed(all_tables()):
        target.execute(table.delete())


def _back_up_and_prune(source: Path, file: Path, kept: int) -> None:
    folder = file.parent
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # left by a process that was killed
        if draft.stat().st_mtime < time.time() - RETRY_AFTER:
            shutil.rmtree(draft)
    if not file.exists():
        with new_file(file) as draft:
            snapshot(source, draft)
        log.info("Backed the database up to %s", file)
    older = sorted((each for each in folder.glob("????-??-??.db") if each != file), reverse=True)
    for old in older[kept - 1 :]:
        old.unlink()
