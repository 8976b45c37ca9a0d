"""PostgreSQL as hosts hand it out: libpq's URL parameters, and perhaps a pooler in between."""

import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from core.errors import SetupError
from core.storage.postgres_server import take_advisory_lock

T = TypeVar("T")

# SQLAlchemy reads these parameters of a URL. asyncpg's parser gets the rest: it knows most of
# libpq's, and takes any other for a setting, which the server refuses if it is misspelt.
_ADDRESS = ("host", "port", "user", "password", "database")
_SYNONYMS = {
    "currentSchema": "search_path",
    "dbname": "database",
    "schema": "search_path",
    "ssl": "sslmode",
    "timeout": "connect_timeout",
}
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# These tune other drivers and their pools.
_IGNORED = (
    *("channel_binding", "client_encoding", "fallback_application_name", "load_balance_hosts"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("sslcompression", "sslsni", "tcp_user_timeout", "uselibpqcompat"),
    *("connection_limit", "pgbouncer", "pool_timeout", "supa"),
    *("prepared_statement_cache_size", "statement_cache_size"),
)
# Defaults that are often spelt out, and that a server or a pooler would refuse.
_DEFAULTS = (("search_path", "public"), ("gssencmode", "disable"), ("gssencmode", "prefer"))


class PostgresEngine:
    def __init__(self, url: sa.URL, *, writes: bool, timeout: float, **pool: Any) -> None:
        try:
            self.async_engine = _create_engine(url, writes=writes, timeout=timeout, **pool)
        except sa.exc.ArgumentError as error:  # A host or port among the parameters is wrong.
            raise SetupError(f"DATABASE_URL cannot be used: {error}") from None
        self.sync_engine = self.async_engine.sync_engine

    async def run(self, work: Callable[[sa.Connection], T]) -> T:
        async with self.async_engine.connect() as connection:
            return await connection.run_sync(work)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[None]:
        async with self.async_engine.connect() as connection:
            await connection.run_sync(take_advisory_lock)
            yield

    async def dispose(self) -> None:
        await self.async_engine.dispose()


def _create_engine(url: sa.URL, *, writes: bool, timeout: float, **pool: Any) -> AsyncEngine:
    """An engine that keeps nothing in a session, which a pooler may swap between transactions."""
    query = {_SYNONYMS.get(name, name): value for name, value in url.query.items()}
    address = url.set(query={name: query.pop(name) for name in _ADDRESS if name in query})
    others = {name: v if isinstance(v, str) else v[-1] for name, v in query.items()}
    engine = create_async_engine(
        address,
        pool_pre_ping=True,
        isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
        execution_options={"postgresql_readonly": not writes},
        connect_args={
            **_driver_options(others, timeout),
            # A statement without a name is sent along with its values, in one round trip.
            "statement_cache_size": 0,
            "prepared_statement_name_func": lambda: "",
        },
        **pool,
    )
    if writes:
        # The second keeps a process that freezes from holding its locks against the others.
        limits = (
            f"SELECT set_config('lock_timeout', '{round(timeout * 1000)}', true),"
            " set_config('idle_in_transaction_session_timeout', '60s', true)"
        )

        @sa.event.listens_for(engine.sync_engine, "begin")
        def set_local_limits(connection: sa.Connection) -> None:
            connection.exec_driver_sql(limits)

    return engine


def _driver_options(query: dict[str, str], timeout: float) -> dict[str, Any]:
    query = {k: v for k, v in query.items() if k not in _IGNORED and (k, v) not in _DEFAULTS}
    options: dict[str, Any] = {}
    seconds = query.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise SetupError("connect_timeout in DATABASE_URL must be a whole number of seconds.")
    if mode := query.get("sslmode"):
        query["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    if query.get("sslrootcert") == "system":
        del query["sslrootcert"]
        options["ssl"] = ssl.create_default_context()
    for name in _FILES:
        if name in query and not Path(query[name]).is_file():
            file = Path(query[name]).absolute()
            raise SetupError(f"{name} in DATABASE_URL names {file}, but there is no such file.")
    return options | {
        "dsn": f"postgresql://?{urlencode(query)}",
        "timeout": int(seconds) or timeout,
    }
