"""Named values that belong to the whole installation."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.runtime.app import read, write
from core.storage.rows import Row
from core.storage.schema import properties
from core.storage.transactions import Reader, Writer

_COMMAND_GUILD = "command_guild"


@dataclass
class Property(Row):
    table = properties

    name: str
    value: str


def get_property(tx: Reader, name: str) -> str | None:
    value: str | None = tx.query(sa.select(properties.c.value).filter_by(name=name)).scalar()
    return value


@read
def command_guild(tx: Reader) -> int | None:
    """The test server that holds the commands, if one does."""
    return int(get_property(tx, _COMMAND_GUILD) or 0) or None


@write
def set_command_guild(tx: Writer, guild_id: int | None) -> None:
    tx.put(Property(_COMMAND_GUILD, str(guild_id or 0)))


@write
def probe(tx: Writer) -> None:
    """It changes a row, because an empty transaction succeeds even on a full or read-only disk."""
    tx.put(Property("probed_at", str(tx.now)))
