"""A player's record, as anyone may see it."""

from dataclasses import dataclass, replace

from core.services.house import reads
from core.services.leaderboards import ranking
from core.storage.boards import GLOBAL, Board, accuracy
from core.storage.ledger import load_entries
from core.storage.rows import Account
from core.storage.tx import Tx

SAMPLES = 20


@dataclass(frozen=True, slots=True)
class Profile:
    account: Account  # without its secret and phrase
    accuracy: int | None
    ranks: dict[Board, int]  # in this server, or else globally
    is_global: bool
    wealth: list[int]  # evenly spaced through the ledger, from its first entry to its last


@reads
def profile(tx: Tx, user_id: int, guild_id: int | None) -> Profile | None:
    account = tx.account(user_id)
    if not account or not account.last_seen:
        return None
    standings = {board: ranking(tx, board, guild_id or GLOBAL).standing(user_id) for board in Board}
    numbers = {1 + step * (account.entries - 1) // (SAMPLES - 1) for step in range(SAMPLES)}
    return Profile(
        account=replace(account, next_secret=b"", phrase="", last_seen=""),
        accuracy=accuracy(account.grades),
        ranks={board: standing.rank for board, standing in standings.items() if standing},
        is_global=not guild_id,
        wealth=[entry.bankroll + entry.in_play for entry in load_entries(tx, user_id, numbers)],
    )
