"""Making a backup by hand, and restoring one. A backup is always a SQLite file."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import gettempdir

import sqlalchemy as sa

from core.errors import Refusal, SetupError
from core.operator.existing import Contents, contents_of, existing, outdated
from core.operator.renewal import renew_secrets
from core.reminders.records import stop_reminders
from core.runtime.app import Progress, silent
from core.storage.damage import damage_in, refuse_stray_log
from core.storage.engine import (
    cause_of,
    create_engine,
    describe,
    file_url,
    parse_url,
    run_once,
    sqlite_file,
)
from core.storage.lock import sole_use
from core.storage.migrate import ROOM_TO_MIGRATE, ForeignDatabase, migrate
from core.storage.rows import State
from core.storage.schema import all_tables, games, players
from core.storage.snapshots import (
    copy_size,
    draft_in,
    new_file,
    remove_dead_drafts,
    room_for_play,
    snapshot,
)
from core.storage.space import MB, DiskFull, is_full, needing_space

ROWS_AT_A_TIME = 2000


@dataclass(frozen=True, slots=True)
class Restored:
    players: int
    open_games: int  # They keep their cards, which their players may have seen since.


async def backup(database_url: str, file: Path, progress: Progress = silent) -> int:
    """Write one snapshot to a new `file`, and return how many players it holds."""
    url = parse_url(database_url)
    contents, source = await existing(url), sqlite_file(url)
    if not source and not contents.is_current:
        raise outdated(url, contents)
    if os.path.lexists(file):
        raise Refusal(f"{file} exists, and a backup never replaces anything. Choose another name.")
    with _failing_as(f"No backup was written to {file}"):
        remove_dead_drafts(file.parent)
        if source:
            progress("Copying the file", 0, None)
            await asyncio.to_thread(_copy_file, source, file)
        else:
            with new_file(file) as draft:
                await _copy_database(url, file_url(draft), progress, keep_secrets=True)
        return (await contents_of(file_url(file))).players


async def restore(
    database_url: str, file: Path, progress: Progress = silent, *, keep_secrets: bool = False
) -> Restored:
    """Fill an empty database from a backup, in one transaction."""
    url = parse_url(database_url)
    saved = await _backup_contents(file)
    with _failing_as("Nothing was restored"), sole_use(url):
        target = await contents_of(url)
        is_itself = (own := sqlite_file(url)) and own.exists() and own.samefile(file)
        if target.players or (target.tables and not target.schema) or is_itself:
            raise _not_empty(url)
        try:
            async with _up_to_date(file, saved, progress) as source:
                open_games = await run_once(file_url(source), _count_open_games, writes=False)
                with _place_to_restore(url, copy_size(source)) as place:
                    await _copy_database(file_url(source), place, progress, keep_secrets)
        except Exception as error:
            if damage_in(error):
                raise Refusal(f"Nothing was restored: {file} is damaged. Try another.") from None
            raise
    return Restored(saved.players, open_games)


def _copy_file(source: Path, file: Path) -> None:
    size = copy_size(source)
    spare = room_for_play(size) if source.stat().st_dev == file.parent.stat().st_dev else 0
    with needing_space(file.parent, size + spare), new_file(file) as draft:
        snapshot(source, draft, spare=spare)


@asynccontextmanager
async def _up_to_date(file: Path, saved: Contents, progress: Progress) -> AsyncIterator[Path]:
    """The backup or, if it is from an older release, a migrated copy."""
    if saved.is_current:
        yield file
        return
    progress("Migrating a copy of the backup", 0, None)
    folder = Path(gettempdir())
    remove_dead_drafts(folder)
    with draft_in(folder) as copy:
        with needing_space(folder, ROOM_TO_MIGRATE * copy_size(file)):
            await asyncio.to_thread(snapshot, file, copy)
            await migrate(file_url(copy), is_backed_up=True)
        yield copy


@contextmanager
def _place_to_restore(url: sa.URL, size: int) -> Iterator[sa.URL]:
    """A new SQLite file gets its name only once it is whole, or a bot might start on it empty."""
    if not (file := sqlite_file(url)):
        yield url
        return
    file = file.resolve()
    remove_dead_drafts(file.parent)
    with needing_space(file.parent, 2 * size + size // 2 + MB):  # It passes through the log.
        if file.exists():
            yield url
            return
        with new_file(file) as draft:
            yield file_url(draft)
            for ending in ("-wal", "-shm", "-journal"):  # An earlier file's would damage this one.
                Path(f"{file}{ending}").unlink(missing_ok=True)


def _count_open_games(connection: sa.Connection) -> int:
    count = sa.select(sa.func.count()).where(games.c.state == State.OPEN)
    return connection.execute(count).scalar_one()


def _not_empty(url: sa.URL) -> Refusal:
    return Refusal(
        f"The database {describe(url)} is not empty, so nothing was restored. "
        "Point DATABASE_URL at a new file or database."
    )


async def _backup_contents(file: Path) -> Contents:
    if not file.is_file():
        raise Refusal(f"There is no file {file}.")
    not_ours = Refusal(f"{file} is not a backup of this bot.")
    refuse_stray_log(file_url(file))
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
    except (DiskFull, OSError, sqlite3.Error, sa.exc.SQLAlchemyError) as error:
        if is_full(error):
            full = error if isinstance(error, DiskFull) else DiskFull()
            raise SetupError(f"{outcome}. {full}") from error
        cause = getattr(error, "strerror", None) or cause_of(error)
        raise SetupError(f"{outcome}: {cause}.") from error


async def _copy_database(
    source: sa.URL, target: sa.URL, progress: Progress, keep_secrets: bool
) -> None:
    await migrate(target)
    reader = create_engine(source, writes=False)
    try:
        async with reader.begin() as connection:
            assert connection.sync_connection
            copy = partial(_copy_rows, connection.sync_connection, progress, keep_secrets)
            await run_once(target, copy, writes=True)
    finally:
        await reader.dispose()


def _copy_rows(
    source: sa.Connection, progress: Progress, keep_secrets: bool, target: sa.Connection
) -> None:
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
    if not keep_secrets:
        progress("Renewing the secrets", 0, None)
        renew_secrets(target)
        stop_reminders(target)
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
