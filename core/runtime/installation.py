"""What the bot remembers about its own set-up."""

from core.runtime.use_cases import read, write
from core.storage.properties import Property, get_property
from core.storage.transactions import Reader, Writer

_GUILD = "command_guild"


@read
def command_guild(tx: Reader) -> int | None:
    """The test server that holds the commands, if one does."""
    return int(get_property(tx, _GUILD) or 0) or None


@write
def set_command_guild(tx: Writer, guild_id: int | None) -> None:
    tx.put(Property(_GUILD, str(guild_id or 0)))
