"""An economy is a set of wallets under the same rules. No money passes between two."""

from dataclasses import dataclass

from core.money import STARTING_BANKROLL
from core.servers.settings import settings_of
from core.storage.rows import SHARED
from core.storage.transactions import Reader


@dataclass(frozen=True, slots=True)
class Economy:
    id: int
    start: int  # the bankroll of a new wallet, and after a rebuy or a season
    table_limit: int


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
