"""A player's money: looking at it, and starting over."""

from dataclasses import dataclass

from core.economy.refusals import MoneyInPlay, NotBroke, RebuyTooSoon
from core.money import STARTING_BANKROLL
from core.runtime.app import Caller, moves, reads
from core.services.accounts import account_for, rebuy_wait
from core.storage.ledger import load_entries, post
from core.storage.rows import Account, Entry, EntryKind, Kind
from core.storage.tx import Tx

BROKE_BELOW = 100
LATEST_ENTRIES = 6


@dataclass(frozen=True, slots=True)
class Funds:
    user_id: int
    bankroll: int
    in_play: int
    table_limit: int
    rebuy_wait: int  # seconds from now
    last_round: int

    @property
    def is_broke(self) -> bool:
        return self.bankroll < BROKE_BELOW and not self.in_play


@dataclass(frozen=True, slots=True)
class Statement:
    funds: Funds
    wagers: dict[Kind, int]
    latest: list[Entry]


def funds_of(tx: Tx, account: Account) -> Funds:
    return Funds(
        account.user_id,
        account.bankroll,
        account.in_play,
        tx.rules.table_limit,
        rebuy_wait(tx, account),
        account.last_round,
    )


def wait_text(seconds: int) -> str:
    """`now`, `in 5 minutes` or `in 1 hour 30 minutes`, rounded up."""
    hours, minutes = divmod(-(-seconds // 60), 60)
    units = {"hour": hours, "minute": minutes}
    parts = [f"{count} {unit}{'s' * (count != 1)}" for unit, count in units.items() if count]
    return f"in {' '.join(parts)}" if parts else "now"


@reads
def funds(tx: Tx, caller: Caller) -> Funds:
    return funds_of(tx, account_for(tx, caller.id))


@reads
def statement(tx: Tx, caller: Caller) -> Statement:
    account = account_for(tx, caller.id)
    games = tx.open_games(caller.id).values()
    numbers = range(account.entries, account.entries - LATEST_ENTRIES, -1)
    return Statement(
        funds_of(tx, account),
        {game.kind: game.seat.wager for game in games if game.seat.wager},
        load_entries(tx, caller.id, numbers)[::-1],
    )


@moves
def rebuy(tx: Tx, caller: Caller) -> Funds:
    account = account_for(tx, caller.id)
    wait = rebuy_wait(tx, account)
    if account.in_play:
        raise MoneyInPlay(account.in_play, wait)
    if account.bankroll >= BROKE_BELOW:
        raise NotBroke(account.bankroll, BROKE_BELOW, wait)
    if wait:
        raise RebuyTooSoon(wait)
    post(tx, account, EntryKind.REBUY, STARTING_BANKROLL - account.bankroll)
    account.rebuys += 1
    account.rebought_at = tx.now
    return funds_of(tx, account)
