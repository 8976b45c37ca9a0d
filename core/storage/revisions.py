"""The calls to Alembic."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from core.errors import SetupError
from core.storage.engine import describe

SCRIPTS = "migrations:."
_OWN_TABLES = {"players", "ledger", "standings"}  # in every release


class ForeignDatabase(SetupError):
    """Another application keeps its schema version here."""


def latest() -> str | None:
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
