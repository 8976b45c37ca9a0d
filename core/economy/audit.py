"""Auditing each wallet and its scorecards against its ledger and its seats."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field

import sqlalchemy as sa

from core.economy.audit_ledger import ENTRIES, LedgerTotals, check_ledger
from core.economy.resetting import season_end
from core.economy.schema import season_leaders
from core.modes.contract import Staked
from core.modes.features import mode_named
from core.money import STARTING_BANKROLL
from core.runtime.findings import Findings, Groups, Report, Values, count_rows, stream
from core.runtime.progress import Progress
from core.servers.record import starts_used
from core.servers.settings import settings_of
from core.storage.rows import SHARED
from core.storage.schema import games, scorecards, seats, wallets
from core.storage.transactions import Reader
from core.twentyone import Outcome

_WALLETS = wallets.select().order_by(*wallets.primary_key)
_SEATS = (
    sa.select(seats, games.c.kind)
    .join_from(seats, games)
    .join(wallets, (wallets.c.user_id == seats.c.user_id) & (wallets.c.economy == seats.c.economy))
    .order_by(seats.c.user_id, seats.c.economy, seats.c.number.nulls_last())
)
_SCORECARDS = sa.select(scorecards).join(wallets).order_by(*scorecards.primary_key)
_LEADERS = (
    sa.select(season_leaders)
    .join(wallets, sa.and_(*(key == season_leaders.c[key.name] for key in wallets.primary_key)))
    .order_by(season_leaders.c.user_id, season_leaders.c.economy)
)
_FIGURES = [column.name for column in scorecards.c if not column.primary_key]
_COUNTED_AS = {Outcome.WIN: "wins", Outcome.TIE: "ties", Outcome.LOSE: "losses"}


@dataclass
class _SeatTotals:
    settled: int = 0
    stakes: dict[int, int] = field(default_factory=dict)  # those in play, by game
    scorecards: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def check(tx: Reader, report: Report, progress: Progress) -> None:
    """Walk several tables side by side, all in order of wallet."""
    total = count_rows(tx, wallets)
    with ExitStack() as stack:
        groups = [
            Groups(stack.enter_context(stream(tx, query)), "user_id", "economy")
            for query in (ENTRIES, _SEATS, _SCORECARDS, _LEADERS)
        ]
        for done, wallet in enumerate(stack.enter_context(stream(tx, _WALLETS)), start=1):
            entries, own_seats, cards, leaders = (group.of(wallet) for group in groups)
            where = "" if wallet.economy == SHARED else f" in server {wallet.economy}"
            with report.about(f"Player {wallet.user_id}{where}") as findings:
                ledger = check_ledger(findings, entries, _starts(tx, wallet.economy))
                seated = _add_up(tx, own_seats)
                report.entries += ledger.entries
                _check_wallet(findings, wallet, ledger, seated)
                _check_rounds(findings, wallet, ledger)
                _check_scorecards(findings, cards, seated)
                _check_season(tx, findings, wallet, ledger)
                _check_results(findings, wallet, leaders, ledger)
            progress("Recounting wallets", done, total)


def _starts(tx: Reader, economy: int) -> set[int]:
    if economy == SHARED:
        return {STARTING_BANKROLL}
    return tx.remember(
        (_starts, economy), lambda: starts_used(tx, economy) | {settings_of(tx, economy).start}
    )


def _add_up(tx: Reader, own_seats: Iterable[Values]) -> _SeatTotals:
    totals = _SeatTotals()
    for seat in own_seats:
        mode = mode_named(tx, seat.kind)
        card = totals.scorecards[mode.scorecard if isinstance(mode, Staked) else ""]
        if mode.is_solo:
            card["last_round"] = seat.game_id
        if seat.number is None:
            totals.stakes[seat.game_id] = seat.staked
        elif seat.outcome:
            totals.settled += 1
            _add_round(card, Outcome(seat.outcome), seat.payout - seat.staked)
    return totals


def _add_round(card: Counter[str], outcome: Outcome, gain: int) -> None:
    card[_COUNTED_AS[outcome]] += 1
    card["net"] += gain
    card["biggest_win"] = max(card["biggest_win"], gain)
    if outcome is not Outcome.TIE:
        card["streak"] = card["streak"] + 1 if outcome is Outcome.WIN else 0
    card["best_streak"] = max(card["best_streak"], card["streak"])


def _check_wallet(
    findings: Findings, wallet: Values, ledger: LedgerTotals, seated: _SeatTotals
) -> None:
    for game_id in ledger.stakes.keys() | seated.stakes.keys():
        taken, staked = ledger.stakes[game_id], seated.stakes.get(game_id, 0)
        findings.compare(f"the ledger's unsettled wager on game {game_id}", taken, staked)
    findings.compare("the count of entries that settle a round", ledger.settled, seated.settled)
    for name in ("bankroll", "in_play", "peak", "entries", "rebuys"):
        findings.compare(name, getattr(wallet, name), getattr(ledger, name))
    # With no rebuy in the ledger, it may date from before a deletion.
    findings.compare("rebought_at", wallet.rebought_at, ledger.rebought_at or wallet.rebought_at)


def _check_rounds(findings: Findings, wallet: Values, ledger: LedgerTotals) -> None:
    # Someone who returns after a deletion has a `rebought_at`, and brings that day's rounds along.
    if wallet.economy != SHARED and wallet.rebought_at and ledger.round_day <= ledger.opened_on:
        findings.compare("rounds", wallet.rounds, max(wallet.rounds, ledger.rounds))
        return
    findings.compare("round_day", wallet.round_day, ledger.round_day)
    findings.compare("rounds", wallet.rounds, ledger.rounds)


def _check_season(tx: Reader, findings: Findings, wallet: Values, ledger: LedgerTotals) -> None:
    end = season_end(tx, wallet.economy)
    if wallet.economy != SHARED and not end.season and not settings_of(tx, wallet.economy).is_own:
        return  # Deleting a server's data removes its seasons before its wallets.
    # A wallet that was opened just as a season ended may have been passed over.
    may_be_behind = end.is_under_way or not ledger.season_results
    if wallet.season > end.season or not may_be_behind:
        findings.compare("season", wallet.season, end.season)


def _check_results(
    findings: Findings, wallet: Values, leaders: Iterable[Values], ledger: LedgerTotals
) -> None:
    results = ledger.season_results
    if wallet.season_result is not None:  # A season spent idle empties it, and may leave no entry.
        findings.compare("season_result", wallet.season_result, results[-1] if results else None)
    for leader in leaders:
        findings.require(
            leader.value in results,
            f"their season standing in scope {leader.scope} is {leader.value}, "
            "but they ended no season with that",
        )


def _check_scorecards(findings: Findings, cards: Iterable[Values], seated: _SeatTotals) -> None:
    stored = {card.name: card for card in cards}
    for name in stored.keys() | seated.scorecards.keys():
        for figure in _FIGURES:
            value = getattr(stored.get(name), figure, 0)
            findings.compare(figure, value, seated.scorecards[name][figure])
