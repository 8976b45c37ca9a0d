"""What the bot asks of a PostgreSQL server before it changes the schema."""

import sqlalchemy as sa

from core.errors import SetupError

ADVISORY_LOCK = 0x2100  # for migrating and for syncing commands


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
