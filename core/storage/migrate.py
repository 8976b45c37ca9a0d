"""Bringing a database up to this release's schema."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from core.errors import SetupError
from core.storage import postgres
from core.storage.damage import DamagedFile, damage_in
from core.storage.engine import cause_of, describe, run_once, sqlite_file
from core.storage.snapshots import new_file, remove_dead_drafts, snapshot
from core.storage.space import MB, DiskFull, is_full, needing_space

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."
ROOM_TO_MIGRATE = 4  # at most, times the file's size: its copy, the rebuilt tables, and their log
_OWN_TABLES = {"players", "ledger", "standings"}  # in every release


class ForeignDatabase(SetupError):
    """Another application keeps its schema version here."""


async def migrate(url: sa.URL, scripts: str = SCRIPTS, *, is_backed_up: bool = False) -> None:
    """Create or upgrade the database in one transaction, or raise SetupError.

    A SQLite file is first copied beside itself, unless it `is_backed_up`.
    """
    log.info("Opening the database %s", describe(url))
    await _run(url, partial(_upgrade, scripts=scripts, is_backed_up=is_backed_up))


async def check_server(url: sa.URL) -> None:
    """Raise the SetupError that a PostgreSQL unfit for the bot would raise at the next start."""
    if not sqlite_file(url):
        await _run(url, _check_server)


@contextmanager
def explaining_failure(url: sa.URL) -> Iterator[None]:
    try:
        yield
    except SetupError:
        raise
    except Exception as error:  # Each driver has its own errors for a bad address or login.
        cause = cause_of(error)
        if is_full(error):
            raise DiskFull(f"Free some space for the database {describe(url)}.") from error
        if damage_in(error):
            raise DamagedFile(url, cause) from error
        raise SetupError(
            f"Cannot open the database {describe(url)}: {str(cause) or type(cause).__name__}. "
            "Check DATABASE_URL, and that the database is running and may be written to."
        ) from error


def latest_version() -> str | None:
    """This release's schema version."""
    return ScriptDirectory.from_config(_config(SCRIPTS)).get_current_head()


def versions(connection: sa.Connection, scripts: str = SCRIPTS) -> tuple[str | None, str | None]:
    """The database's schema version and this release's. SetupError if the first is newer."""
    known = ScriptDirectory.from_config(_config(scripts))
    context = MigrationContext.configure(connection)
    if (
        context.get_current_heads()
        and not {*sa.inspect(connection).get_table_names()} >= _OWN_TABLES
    ):
        raise ForeignDatabase(
            f"The database {describe(connection.engine.url)} belongs to another application. "
            "Point DATABASE_URL at a database for Twenty-One alone."
        )
    current = context.get_current_revision()
    if current and current not in {script.revision for script in known.walk_revisions()}:
        raise SetupError(
            f"The database {describe(connection.engine.url)} is from a newer release (schema "
            f"{current}). Upgrade Twenty-One, or restore a backup made by this release."
        )
    return current, known.get_current_head()


def upgrade(connection: sa.Connection, scripts: str, revision: str = "head") -> None:
    config = _config(scripts)
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _config(scripts: str) -> Config:
    config = Config()
    config.set_main_option("script_location", scripts)
    return config


async def _run(url: sa.URL, work: Callable[[sa.Connection], None]) -> None:
    with explaining_failure(url):
        if not (file := sqlite_file(url)):
            await run_once(url, work, writes=True)
            return
        file.parent.mkdir(0o700, parents=True, exist_ok=True)  # It will hold undealt cards.
        # If aiosqlite is the one to fail at this, its thread outlives the loop and logs a fault.
        sqlite3.connect(file).close()
        size = file.stat().st_size
        with needing_space(file.parent, size + MB, up_to=ROOM_TO_MIGRATE * size + MB):
            # With foreign keys on, rebuilding a table would delete the rows that point to it.
            await run_once(url, work, writes=True, foreign_keys=False)


def _is_current(connection: sa.Connection) -> bool:
    if not sa.inspect(connection).has_table("alembic_version"):
        return False
    stored = connection.scalars(sa.text("SELECT version_num FROM alembic_version"))
    return list(stored) == [latest_version()]


def _check_server(connection: sa.Connection) -> None:
    postgres.require_unicode(connection)
    if not _is_current(connection):
        postgres.require_right_to_create(connection)


def _upgrade(connection: sa.Connection, scripts: str, is_backed_up: bool) -> None:
    file = sqlite_file(connection.engine.url)
    if not file:
        postgres.take_advisory_lock(connection)
        _check_server(connection)
    current, head = versions(connection, scripts)
    if current == head:
        return
    if not current:
        log.info(
            "This database is new and empty. If you expected your players, stop the bot, "
            "and check DATABASE_URL and the folder that it was started from."
        )
    elif file and not is_backed_up:
        _back_up(file, current)
    upgrade(connection, scripts)
    if file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise SetupError(
            "The migration would have left broken rows, so it was undone. Report this."
        )


def _back_up(file: Path, schema: str) -> None:
    """The copy of an earlier attempt is replaced: the bot may have been played on since."""
    copy = file.with_name(f"{file.name}.schema-{schema}.bak")
    remove_dead_drafts(file.parent)
    with new_file(copy, may_replace=True) as draft:
        snapshot(file, draft)
    log.info("Backed the database up to %s before migrating it", copy)
