"""A server's settings, and the economy that it plays in.

An economy is a set of wallets under the same rules. No money passes between two.
"""

from dataclasses import dataclass

from core.errors import Refusal
from core.money import STARTING_BANKROLL
from core.runtime.app import read
from core.servers.schema import Server
from core.storage.rows import SHARED
from core.storage.transactions import Reader, Writer
from core.translation import N_


class NotOwnEconomy(Refusal):
    _sentence = N_("This server plays in the shared economy. To run its own, use /server economy.")


@dataclass(frozen=True, slots=True)
class Economy:
    id: int
    start: int  # the bankroll of a new wallet, and after a rebuy or a season
    table_limit: int


def settings_of(tx: Reader, guild_id: int) -> Server:
    """The server's settings, or the defaults if it has changed nothing."""

    def look_up() -> Server:
        return tx.get(Server, guild_id) or tx.default(Server(guild_id))

    return tx.remember((Server, guild_id), look_up)


settings = read(settings_of)


def lock_settings(tx: Writer, guild_id: int) -> Server:
    """Lock the settings in order to change them. Do this before locking any player."""
    server = tx.get(Server, guild_id, lock=True)
    if not server:
        tx.add(server := settings_of(tx, guild_id))
        tx.flush()  # If another process has just added it, the use case is run again.
    return server


def require_own(server: Server) -> Server:
    if not server.is_own:
        raise NotOwnEconomy
    return server


def economy_by_id(tx: Reader, economy_id: int) -> Economy:
    highest = tx.rules.table_limit
    if economy_id == SHARED:
        return Economy(SHARED, STARTING_BANKROLL, highest)
    server = settings_of(tx, economy_id)
    return Economy(economy_id, server.start, min(server.table_limit or highest, highest))


def economy_in(tx: Reader, guild_id: int | None) -> Economy:
    """The economy in which a round that starts in this server is played."""
    if guild_id and settings_of(tx, guild_id).is_own:
        return economy_by_id(tx, guild_id)
    return economy_by_id(tx, SHARED)
