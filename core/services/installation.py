"""What the bot remembers about its own set-up."""

from core.runtime.app import reads, writes
from core.storage.facts import get_fact, set_fact
from core.storage.tx import Tx

_GUILD = "command_guild"


@reads
def command_guild(tx: Tx) -> int | None:
    """The test server that holds the commands, if one does."""
    return int(get_fact(tx, _GUILD) or 0) or None


@writes
def set_command_guild(tx: Tx, guild_id: int | None) -> None:
    set_fact(tx, _GUILD, str(guild_id or 0))
