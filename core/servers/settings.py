"""Reading a server's settings, and locking them to change them."""

from core.runtime.use_cases import read
from core.servers.refusals import NotOwnEconomy
from core.servers.schema import Server
from core.storage.transactions import Reader, Writer


def settings_of(tx: Reader, guild_id: int) -> Server:
    """The defaults, for a server that has changed nothing."""
    return tx.remember((Server, guild_id), lambda: tx.get(Server, guild_id) or Server(guild_id))


settings = read(settings_of)


def lock_settings(tx: Writer, guild_id: int) -> Server:
    """The settings, to change. Lock them before any player."""
    server = tx.get(Server, guild_id, lock=True)
    if not server:
        tx.add(server := settings_of(tx, guild_id))
        tx.flush()  # If another process has just added it, the use case is run again.
    return server


def require_own(server: Server) -> Server:
    if not server.is_own:
        raise NotOwnEconomy
    return server
