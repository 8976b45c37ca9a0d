"""Auditing one player's ledger: each entry against the one before, and against its seat."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import sqlalchemy as sa

from core.money import STARTING_BANKROLL
from core.services.bank import BROKE_BELOW
from core.services.operator.findings import Findings, Row
from core.storage.rows import EntryKind
from core.storage.schema import ledger, players, seats, tables
from core.twentyone import Outcome

ENTRIES = (
    sa.select(ledger, seats.c.wager, seats.c.outcome, tables.c.game_id.label("table_id"))
    .join_from(ledger, players)
    .outerjoin(seats, (seats.c.game_id == ledger.c.game_id) & (seats.c.user_id == ledger.c.user_id))
    .outerjoin(tables, tables.c.game_id == ledger.c.game_id)
    .order_by(ledger.c.user_id, ledger.c.number)
)


@dataclass
class Books:
    """What a ledger adds up to."""

    entries: int = 0
    bankroll: int = 0
    peak: int = 0
    settled: int = 0
    rebuys: int = 0
    rebought_at: int | None = None
    last_season: int | None = None  # the bankroll with which it ended
    wagers: dict[int, int] = field(default_factory=dict)  # those in play, by game

    @property
    def in_play(self) -> int:
        return sum(self.wagers.values())


def check_ledger(findings: Findings, entries: Iterable[Row]) -> Books:
    """`entries` are one player's, from ENTRIES."""
    books = Books()
    # Each entry is held to the one before, so that one gap is not blamed on all that follow.
    number = bankroll = in_play = 0
    for entry in entries:
        name = f"entry {entry.number}"
        if entry.number != number + 1:
            findings.add(f"entry {number + 1} is missing")
        staked = books.in_play
        _check_kind(findings, books, entry, name)
        findings.compare(f"{name}'s bankroll", entry.bankroll, bankroll + entry.amount)
        findings.compare(f"{name}'s in_play", entry.in_play, in_play + books.in_play - staked)
        number, bankroll, in_play = entry.number, entry.bankroll, entry.in_play
        books.entries += 1
        books.bankroll += entry.amount
        books.peak = max(books.peak, bankroll + in_play)
    findings.require(books.entries, "the ledger is empty")
    return books


def _check_kind(findings: Findings, books: Books, entry: Row, name: str) -> None:
    kind, before = EntryKind(entry.kind), entry.bankroll - entry.amount
    is_fresh = (entry.bankroll, entry.in_play) == (STARTING_BANKROLL, 0)
    is_sound = True
    match kind:
        case EntryKind.START:  # with nothing, for someone who returns during their rebuy wait
            is_sound = entry.amount in (0, STARTING_BANKROLL)
        case EntryKind.WAGER:
            is_sound = entry.amount < 0 and entry.game_id not in books.wagers
            books.wagers[entry.game_id] = -entry.amount
        case EntryKind.REFUND:  # The seat is gone, or is a later one in the same lobby.
            wager = books.wagers.pop(entry.game_id, None)
            is_sound = entry.amount == wager and entry.table_id is not None
        case EntryKind.WIN | EntryKind.TIE | EntryKind.LOSE:
            books.settled += 1
            _check_settlement(findings, entry, name, books.wagers.pop(entry.game_id, None))
        case EntryKind.REBUY:
            is_sound = is_fresh and before < BROKE_BELOW
            books.rebuys += 1
            books.rebought_at = entry.at
        case EntryKind.SEASON:
            is_sound = is_fresh
            books.last_season = before
    if not is_sound or (kind is EntryKind.START) != (entry.number == 1):
        findings.add(f"{name}, a {kind} of {entry.amount}, breaks the rules")


def _check_settlement(findings: Findings, entry: Row, name: str, wager: int | None) -> None:
    if entry.outcome is None:
        findings.add(f"{name} settles game {entry.game_id}, where they have no settled seat")
        return
    findings.compare(f"{name}'s kind", entry.kind, entry.outcome)
    findings.compare(f"the wager that {name} settles", wager, entry.wager)
    findings.compare(f"{name}'s amount", entry.amount, Outcome(entry.outcome).payout(entry.wager))
