"""Reading a server's settings, and locking them to change them."""

import sqlalchemy as sa

from core.runtime.use_cases import read
from core.servers.refusals import NotOwnEconomy
from core.servers.schema import Server, servers
from core.storage.statements import row_from
from core.storage.transactions import Reader, Writer

_SERVER = servers.select().where(servers.c.guild_id == sa.bindparam("guild_id"))


def settings_of(tx: Reader, guild_id: int) -> Server:
    """The defaults, for a server that has changed nothing."""

    def look_up() -> Server:
        row = tx.query(_SERVER, guild_id=guild_id).first()
        return row_from(Server, row) if row else Server(guild_id)

    return tx.remember((Server, guild_id), look_up)


settings = read(settings_of)


def lock_settings(tx: Writer, guild_id: int) -> Server:
    """The settings, to change and `tx.save`. Lock them before any player."""
    row = tx.execute(_SERVER.with_for_update(), guild_id=guild_id).first()
    server = row_from(Server, row) if row else Server(guild_id)
    if not row:
        tx.add(server)
        tx.flush()  # If another process has just added it, the use case is run again.
    return tx.remember((Server, guild_id), lambda: server)


def require_own(server: Server) -> Server:
    if not server.is_own:
        raise NotOwnEconomy
    return server
