"""An economy is a set of wallets under the same rules. No money passes between two."""

from dataclasses import dataclass

from core.money import STARTING_BANKROLL
from core.storage.rows import SHARED
from core.storage.transactions import Reader


@dataclass(frozen=True, slots=True)
class Economy:
    id: int
    start: int  # the bankroll of a new wallet, and after a rebuy or a season
    table_limit: int


def economy_by_id(tx: Reader, economy_id: int) -> Economy:
    return Economy(economy_id, STARTING_BANKROLL, tx.rules.table_limit)


def economy_in(tx: Reader, guild_id: int | None) -> Economy:
    """The economy in which a round that starts in this server is played."""
    return economy_by_id(tx, SHARED)
