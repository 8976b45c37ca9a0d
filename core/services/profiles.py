"""A player's record, as anyone may see it."""

import asyncio
from dataclasses import dataclass, replace

from core.runtime.app import App, browses, reads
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


async def profile(app: App, user_id: int, guild_id: int | None) -> Profile | None:
    record = await _record(app, user_id)
    if not record:
        return None
    account, wealth = record
    return Profile(
        account=replace(account, next_secret=b"", phrase="", last_seen=""),
        accuracy=accuracy(account.grades),
        ranks=await _ranks(app, user_id, guild_id or GLOBAL),
        is_global=not guild_id,
        wealth=wealth,
    )


async def _ranks(app: App, user_id: int, scope: int) -> dict[Board, int]:
    """Side by side: among a million players, counting each takes tens of milliseconds."""
    counting = (_rank(app, user_id, board, scope) for board in Board)
    found = await asyncio.gather(*counting, return_exceptions=True)  # so that all have ended
    ranks = {}
    for board, rank in zip(Board, found, strict=True):
        if isinstance(rank, BaseException):
            raise rank
        if rank:
            ranks[board] = rank
    return ranks


@reads
def _record(tx: Tx, user_id: int) -> tuple[Account, list[int]] | None:
    account = tx.account(user_id)
    if not account or not account.last_seen:
        return None
    numbers = {1 + step * (account.entries - 1) // (SAMPLES - 1) for step in range(SAMPLES)}
    return account, [each.bankroll + each.in_play for each in load_entries(tx, user_id, numbers)]


@browses
def _rank(tx: Tx, user_id: int, board: Board, scope: int) -> int | None:
    standing = ranking(tx, board, scope).standing(user_id)
    return standing.rank if standing else None
