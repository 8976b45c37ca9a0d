"""Database URLs, and engines set up so that transactions mean what they say."""

import importlib.util
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from core.errors import SetupError
from core.storage import postgres

T = TypeVar("T")

TIMEOUT = 10  # seconds to wait for a lock or a connection
READERS = 4
OLDEST_SQLITE = (3, 30)

_EXAMPLES = "Use sqlite:///data/twentyone.db or postgres://user:password@host/database."
# Connection, read-only standby, out of resources, lock not available, shutdown, system error.
_OUTAGE_STATES = ("08", "25006", "53", "55", "57", "58")
# SQLite raises the same class for these as for "no such column".
_OUTAGE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


def parse_url(text: str) -> sa.URL:
    """The URL with this project's driver, from any of the spellings that hosts hand out."""
    try:
        url = sa.make_url(text.strip())
    except (sa.exc.ArgumentError, ValueError):
        raise SetupError(f"DATABASE_URL is not a database URL. {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.host or url.username or url.query or url.database in (None, "", ":memory:"):
            raise SetupError(f"DATABASE_URL must name a file, after three slashes. {_EXAMPLES}")
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise SetupError(
                "The bot needs SQLite {}.{} or later".format(*OLDEST_SQLITE)
                + f", and this Python has {sqlite3.sqlite_version}. Upgrade it, or use PostgreSQL."
            )
        return url.set(drivername="sqlite+aiosqlite")
    if backend not in ("postgres", "postgresql"):
        raise SetupError(f"DATABASE_URL must be for SQLite or PostgreSQL. {_EXAMPLES}")
    if "@" in (url.host or ""):  # The rest of the password would be shown as the host.
        raise SetupError("Write the @ in DATABASE_URL's password as %40.")
    if not importlib.util.find_spec("asyncpg"):
        raise SetupError('PostgreSQL needs a driver. In the project run: pip install ".[postgres]"')
    return url.set(drivername="postgresql+asyncpg")


def sqlite_file(url: sa.URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: sa.URL) -> str:
    """The database's name for a message: never the password."""
    file = sqlite_file(url)
    return str(file.absolute()) if file else f"{url.host or 'localhost'}/{url.database or ''}"


def file_url(file: Path) -> sa.URL:
    return sa.URL.create("sqlite+aiosqlite", database=str(file.absolute()))


def create_engine(
    url: sa.URL,
    *,
    writes: bool,
    timeout: float = TIMEOUT,
    row_wait: float = TIMEOUT,
    foreign_keys: bool = True,
) -> AsyncEngine:
    """One connection for writing, or a few for reading: a slow read never holds up a write."""
    pool: dict[str, Any] = {
        "pool_size": 1 if writes else READERS,
        "max_overflow": 0,
        "pool_timeout": timeout,
        "hide_parameters": True,  # They hold secrets and undealt cards.
    }
    if sqlite_file(url):
        return _sqlite_engine(
            url, writes=writes, timeout=timeout, foreign_keys=foreign_keys, **pool
        )
    return postgres.create_engine(url, writes=writes, timeout=timeout, row_wait=row_wait, **pool)


def _sqlite_engine(
    url: sa.URL, *, writes: bool, timeout: float, foreign_keys: bool, **pool: Any
) -> AsyncEngine:
    # The driver's own transactions start too late to protect a read that leads to a write.
    options = {"timeout": timeout, "isolation_level": None}
    engine = create_async_engine(url, connect_args=options, **pool)
    pragmas = (
        # The mode is kept in the file, which a reader must leave as it is: it may be a backup.
        "journal_mode=WAL" if writes else "query_only=ON",
        "synchronous=FULL",
        "secure_delete=ON",
        f"foreign_keys={int(foreign_keys)}",
    )

    @sa.event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine.sync_engine, "begin")
    def begin(connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


async def run_once(
    url: sa.URL, work: Callable[[sa.Connection], T], *, writes: bool, foreign_keys: bool = True
) -> T:
    """Connect, run `work` in one transaction, commit it and disconnect."""
    engine = create_engine(url, writes=writes, foreign_keys=foreign_keys)
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    finally:
        await engine.dispose()


@asynccontextmanager
async def exclusive(engine: AsyncEngine) -> AsyncIterator[None]:
    """Wait until no other process is migrating or in such a block."""
    async with engine.connect() as connection:
        if not sqlite_file(engine.url):  # Only one bot runs on a SQLite file.
            await connection.run_sync(postgres.take_advisory_lock)
        yield


def cause_of(error: BaseException) -> BaseException:
    """The driver's own error, which quotes no SQL."""
    return getattr(error, "orig", None) or error


def _sql_state(error: BaseException) -> str:
    return str(getattr(cause_of(error), "sqlstate", ""))


def is_locked_row(error: BaseException) -> bool:
    return _sql_state(error) == "55P03"


def is_outage(error: BaseException) -> bool:
    """Whether the database is locked, full or down, rather than asked for something wrong."""
    cause = cause_of(error)
    if code := getattr(cause, "sqlite_errorcode", None):
        return code & 0xFF in _OUTAGE_CODES  # The higher bits give the details.
    return (
        isinstance(cause, OSError | sa.exc.TimeoutError)
        or getattr(error, "connection_invalidated", False)
        or _sql_state(error).startswith(_OUTAGE_STATES)
    )


def is_clash(error: BaseException) -> bool:
    """Whether another process got there first, so that a second try will see its work."""
    deadlock = _sql_state(error).startswith("40")
    return deadlock or isinstance(error, sa.exc.IntegrityError)
