"""Auditing each game: what holds for all of them, and then what its mode says."""

from itertools import groupby
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from core.modes.contract import Coached, Mode, Staked, Timed
from core.modes.features import mode_named
from core.runtime.findings import Findings, Report, Values, count_rows, stream
from core.runtime.progress import Progress
from core.shuffle import shuffle
from core.storage.rows import Game, State, game_from
from core.storage.schema import games, seats, timers
from core.storage.transactions import Reader

_IS_DEADLINE = (timers.c.name == games.c.kind + ".deadline") & (timers.c.subject == games.c.id)
_GAMES = (
    sa.select(games, seats, timers.c.due_at)
    .outerjoin_from(games, seats)
    .outerjoin(timers, _IS_DEADLINE)
    .order_by(games.c.id, seats.c.position)
)


def check(tx: Reader, report: Report, progress: Progress) -> None:
    total = count_rows(tx, games)
    with stream(tx, _GAMES) as rows:
        for game_id, seated in groupby(rows, attrgetter("id")):
            with report.about(f"Game {game_id}") as findings:
                _check_game(tx, findings, list(seated))
            report.games += 1
            progress("Replaying games", report.games, total)


def _check_game(tx: Reader, findings: Findings, rows: list[Values]) -> None:
    game, *others = map(game_from, rows)
    game.seats += [other.seat for other in others]
    mode = mode_named(tx, game.kind)
    if mode.is_solo and len(game.seats) != 1:
        findings.add(f"it has {len(game.seats)} seats, not one")
        return
    findings.require(game.is_over == (game.ended_at is not None), "its state and end disagree")
    is_timed = isinstance(mode, Timed) and not game.is_over
    findings.require(is_timed == (rows[0].due_at is not None), "its state and deadline disagree")
    if game.state is State.VOID:
        _check_void(findings, game)
        return
    if game.deck and game.deck != str(shuffle(game.secret, game.phrase)):
        findings.add("its deck does not come from its secret and phrase")
    _check_seats(findings, mode, game)
    mode.audit(tx, findings, game)


def _check_void(findings: Findings, game: Game) -> None:
    """Its cards and moves may be damaged. The wallets' audit sees that its stakes came back."""
    for seat in game.seats:
        has_result = (seat.outcome, seat.payout, seat.score) != (None, None, None)
        if has_result or (seat.user_id and (seat.open_as or seat.number is None)):
            findings.add(f"it is void, but seat {seat.position} is open or has a result")


def _check_seats(findings: Findings, mode: Mode[Any], game: Game) -> None:
    for seat in game.seats:
        name = f"seat {seat.position}"
        if seat.user_id is None and (mode.is_solo or not game.is_over):
            findings.add(f"{name} has no player")
        if game.is_over != (seat.open_as is None):
            findings.add(f"its state and {name}'s open_as disagree")
        if game.is_over != (seat.number is not None):
            findings.add(f"its state and {name}'s place in history disagree")
        if bool(seat.wager) != isinstance(mode, Staked) or seat.staked < seat.wager:
            findings.add(f"{name} has a wager of {seat.wager}, and has staked {seat.staked}")
        hints = seat.hinted_plies
        if hints and not (hints[0] == seat.hinted_at and 0 <= hints[0] <= hints[-1] <= game.ply):
            findings.add(f"{name}'s hints do not fit its moves")
        if seat.ungraded and not (game.is_over and isinstance(mode, Coached)):
            findings.add(f"{name} waits for a grade that it cannot get")
