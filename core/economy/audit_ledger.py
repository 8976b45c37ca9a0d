"""Auditing one wallet's ledger: each entry against the one before, and against its seat."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import sqlalchemy as sa

from core.days import DAY
from core.economy.bank import BROKE_BELOW
from core.runtime.findings import Findings, Values
from core.storage.rows import SHARED, EntryKind
from core.storage.schema import games, ledger, seats, wallets

ENTRIES = (
    sa.select(ledger, seats.c.staked, seats.c.payout, seats.c.outcome, games.c.id.label("stored"))
    .join_from(ledger, wallets)
    .outerjoin(seats, (seats.c.game_id == ledger.c.game_id) & (seats.c.user_id == ledger.c.user_id))
    .outerjoin(games, games.c.id == ledger.c.game_id)
    .order_by(*ledger.primary_key)
)


@dataclass
class LedgerTotals:
    entries: int = 0
    bankroll: int = 0
    peak: int = 0
    settled: int = 0
    rebuys: int = 0
    rebought_at: int | None = None
    opened_on: int = 0  # the day of the first entry
    round_day: int = 0
    rounds: int = 0
    staked_on: dict[int, int] = field(default_factory=dict)  # each open game's last stake's day
    season_results: list[int] = field(default_factory=list)  # the wealth at each season's end
    stakes: Counter[int] = field(default_factory=Counter)  # those in play, by game

    @property
    def in_play(self) -> int:
        return self.stakes.total()


def check_ledger(findings: Findings, entries: Iterable[Values], starts: set[int]) -> LedgerTotals:
    """`entries` are one wallet's, from ENTRIES. `starts` are those that its economy has had."""
    totals = LedgerTotals()
    # Each entry is held to the one before, so that one gap is not blamed on all that follow.
    number = bankroll = in_play = 0
    for entry in entries:
        name = f"entry {entry.number}"
        if entry.number != number + 1:
            findings.add(f"entry {number + 1} is missing")
        staked = totals.in_play
        if entry.economy != SHARED:
            _count_rounds(totals, entry)
        _check_kind(findings, totals, entry, name, starts)
        findings.compare(f"{name}'s bankroll", entry.bankroll, bankroll + entry.amount)
        findings.compare(f"{name}'s in_play", entry.in_play, in_play + totals.in_play - staked)
        number, bankroll, in_play = entry.number, entry.bankroll, entry.in_play
        totals.entries += 1
        totals.bankroll += entry.amount
        totals.peak = max(totals.peak, bankroll + in_play)
    findings.require(totals.entries, "the ledger is empty")
    return totals


def _count_rounds(totals: LedgerTotals, entry: Values) -> None:
    """A game's first stake uses one of the day's rounds, and a refund that day returns it."""
    day = entry.at // DAY
    if entry.kind == EntryKind.START:
        totals.opened_on = day
    elif entry.kind == EntryKind.WAGER:
        if entry.game_id not in totals.staked_on:
            totals.rounds = totals.rounds + 1 if day == totals.round_day else 1
            totals.round_day = day
        totals.staked_on[entry.game_id] = day
    else:
        staked_on = totals.staked_on.pop(entry.game_id, None)
        if (
            entry.kind == EntryKind.REFUND
            and totals.rounds
            and staked_on == totals.round_day == day
        ):
            totals.rounds -= 1


def _check_kind(
    findings: Findings, totals: LedgerTotals, entry: Values, name: str, starts: set[int]
) -> None:
    kind, before = EntryKind(entry.kind), entry.bankroll - entry.amount
    is_fresh = entry.bankroll in starts
    is_sound = True
    match kind:
        case EntryKind.START:  # with nothing, for someone who returns during their rebuy wait
            is_sound = is_fresh or not entry.amount
        case EntryKind.WAGER:
            is_sound = entry.amount < 0
            totals.stakes[entry.game_id] -= entry.amount
        case EntryKind.REFUND:  # The seat may be gone, or be a later one in the same lobby.
            staked = totals.stakes.pop(entry.game_id, None)
            is_sound = entry.amount == staked and entry.stored is not None
        case EntryKind.WIN | EntryKind.TIE | EntryKind.LOSE:
            totals.settled += 1
            _check_settlement(findings, entry, name, totals.stakes.pop(entry.game_id, None))
        case EntryKind.REBUY:
            is_sound = is_fresh and not entry.in_play and before < BROKE_BELOW
            totals.rebuys += 1
            totals.rebought_at = entry.at
        case EntryKind.SEASON:  # The stake of a damaged game stays in play.
            is_sound = is_fresh
            totals.season_results.append(before + entry.in_play)
    if not is_sound or (kind is EntryKind.START) != (entry.number == 1):
        findings.add(f"{name}, a {kind} of {entry.amount}, breaks the rules")


def _check_settlement(findings: Findings, entry: Values, name: str, staked: int | None) -> None:
    if entry.outcome is None:
        findings.add(f"{name} settles game {entry.game_id}, where they have no settled seat")
        return
    findings.compare(f"{name}'s kind", entry.kind, entry.outcome)
    findings.compare(f"the wager that {name} settles", staked, entry.staked)
    findings.compare(f"{name}'s amount", entry.amount, entry.payout)
