"""PostgreSQL as hosts hand it out: libpq's URL parameters, and perhaps a pooler in between."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from core.errors import SetupError

ADVISORY_LOCK = 0x2100  # for migrating and for syncing commands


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


def create_engine(
    url: sa.URL, *, writes: bool, timeout: float, row_wait: float, **pool: Any
) -> AsyncEngine:
    """An engine that keeps nothing in a session, which a pooler may swap between transactions."""
    query = {_SYNONYMS.get(name, name): value for name, value in url.query.items()}
    address = url.set(query={name: query.pop(name) for name in _ADDRESS if name in query})
    others = {name: v if isinstance(v, str) else v[-1] for name, v in query.items()}
    driver_options = _driver_options(others, timeout)
    # A statement without a name is sent along with its values, in one round trip.
    driver_options |= {"statement_cache_size": 0, "prepared_statement_name_func": lambda: ""}
    try:
        engine = create_async_engine(
            address,
            pool_pre_ping=True,
            isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
            execution_options={"postgresql_readonly": not writes},
            connect_args=driver_options,
            **pool,
        )
    except sa.exc.ArgumentError as error:  # A host or port among the parameters is wrong.
        raise SetupError(f"DATABASE_URL cannot be used: {error}") from None
    if writes:
        # The second keeps a process that freezes from holding its locks against the others.
        limits = (
            f"SELECT set_config('lock_timeout', '{round(row_wait * 1000)}', true),"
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


def take_advisory_lock(connection: sa.Connection) -> None:
    """Hold the installation's lock until this transaction ends, however long the wait."""
    connection.execute(sa.text("SET LOCAL lock_timeout = 0"))
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(ADVISORY_LOCK)))


def require_unicode(connection: sa.Connection) -> None:
    encoding = connection.scalar(sa.text("SHOW server_encoding"))
    if encoding not in ("UTF8", "SQL_ASCII"):  # The second stores any bytes as they come.
        raise SetupError(
            f"The database's encoding is {encoding}, which cannot hold every player's name. "
            "Make another, and name it in DATABASE_URL: "
            "CREATE DATABASE twentyone ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0; "
            "To bring players along, use twentyone backup before and twentyone restore after."
        )


def require_right_to_create(connection: sa.Connection) -> None:
    """Since PostgreSQL 15, only a database's owner has it from the start."""
    user, schema, may_create = connection.exec_driver_sql(
        "SELECT quote_ident(current_user), quote_ident(current_schema()),"
        " has_schema_privilege(current_schema(), 'CREATE')"
    ).one()
    if not may_create:
        schema = schema or "public"
        raise SetupError(
            f"The user {user} of DATABASE_URL may not create tables in the schema {schema}. "
            f"In that database, have its owner run: GRANT ALL ON SCHEMA {schema} TO {user};"
        )
