"""Bringing a database up to this release's schema."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from core.errors import SetupError
from core.storage.database import take_turn
from core.storage.engine import cause_of, create_engine, describe, sqlite_file

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."


async def migrate(url: sa.URL, scripts: str = SCRIPTS) -> None:
    """Create or upgrade the database in one transaction, or raise SetupError."""
    # With foreign keys on, rebuilding a SQLite table would delete the rows that point to it.
    engine = create_engine(url, writes=True, foreign_keys=False)
    try:
        if file := sqlite_file(url):
            file.parent.mkdir(parents=True, exist_ok=True)
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade, scripts)
    except SetupError:
        raise
    except Exception as error:  # Each driver has its own errors for a bad address or login.
        raise cannot_open(url, error) from error
    finally:
        await engine.dispose()


def cannot_open(url: sa.URL, error: Exception) -> SetupError:
    cause = cause_of(error)
    return SetupError(
        f"Cannot open the database {describe(url)}: {str(cause) or type(cause).__name__}. "
        "Check DATABASE_URL, and that the database is running and may be written to."
    )


def versions(connection: sa.Connection, scripts: str = SCRIPTS) -> tuple[str | None, str | None]:
    """The database's schema version and this release's. SetupError if the first is newer."""
    known = ScriptDirectory.from_config(_config(scripts))
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in {script.revision for script in known.walk_revisions()}:
        raise SetupError(
            f"The database {describe(connection.engine.url)} is from a newer release (schema "
            f"{current}). Upgrade Twenty-One, or restore a backup made by this release."
        )
    return current, known.get_current_head()


def snapshot(source: Path, target: Path) -> None:
    """Copy a SQLite file that may be in use. Copying its bytes would miss recent commits."""
    with closing(sqlite3.connect(source)) as connection:
        connection.execute("VACUUM INTO ?", (str(target),))


def _config(scripts: str) -> Config:
    config = Config()
    config.set_main_option("script_location", scripts)
    return config


def _upgrade(connection: sa.Connection, scripts: str) -> None:
    file = sqlite_file(connection.engine.url)
    if not file:
        take_turn(connection)
    current, head = versions(connection, scripts)
    if current == head:
        return
    if file and current:
        copy = file.with_name(f"{file.name}.schema-{current}.{time.time_ns() // 10**6}.bak")
        snapshot(file, copy)
        log.info("Backed the database up to %s before migrating it", copy)
    config = _config(scripts)
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise SetupError(
            "The migration would have left broken rows, so it was undone. Report this."
        )
